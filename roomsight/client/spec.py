"""From a user's options and local files to a job's spec."""

from collections.abc import Callable, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, TypedDict, cast, get_args

from pydantic import ValidationError

from roomsight.client.assets import stage_local_library
from roomsight.client.program_folder import refuse_edited
from roomsight.dataset import StrPath
from roomsight.errors import InputError, describe_invalid
from roomsight.inputs import instruction_of, put_document, put_houses, read_programs
from roomsight.plugins import added_programs
from roomsight.reading.questions import read_exemplars
from roomsight.reading.splits import read_splits
from roomsight.records.generation import Capture, GenerateSpec, Input, ProgramSource
from roomsight.records.meshes import METRES, Axis, Framing
from roomsight.store import Store

Paths = StrPath | Sequence[StrPath]
StageLibrary = Callable[[Store, str], Input]


class TeamOptions(TypedDict, total=False):
    """The flags that choose a model and how it works, under the same names."""

    model: str | None
    model_url: str | None
    agents: int | None
    rounds: int | None
    prompts: str | None


class GenerateOptions(TeamOptions, total=False):
    """The flags of `roomsight generate`, under the same names. None means the default."""

    exemplars: StrPath | None
    programs: Paths | None
    like: str | None
    scenes: Paths | None
    max_scenes: int | None
    scene_up: str | None
    scene_unit: str | None
    asset_sizes: StrPath | None
    assets: str | None
    houses: int | None
    items: int | None
    seed: int | None
    splits: StrPath | None
    renderer: str | None
    camera: str | None
    capture: str | None
    scope: str | None
    frames: int | None
    width: int | None
    height: int | None
    overlap: float | None
    video: bool | None
    focus: StrPath | None
    avoid: Paths | None


def as_paths(given: Paths | None) -> list[Path]:
    return [Path(given)] if isinstance(given, str | PathLike) else [Path(p) for p in given or ()]


def framing_of(up: str | None, unit: str | None) -> Framing | None:
    if unit is not None and unit not in METRES:
        raise InputError(f"scene_unit: should be one of {', '.join(METRES)}")
    if up is not None and up not in get_args(Axis):
        raise InputError(f"scene_up: should be one of {', '.join(get_args(Axis))}")
    return Framing(up=cast(Axis | None, up), metres=METRES[unit or "m"]) if up or unit else None


def stage_spec(
    store: Store,
    options: GenerateOptions,
    stage_library: StageLibrary = stage_local_library,
    notify: Callable[[str], object] = lambda _: None,
) -> GenerateSpec:
    """Read the user's files, put the large ones in the store, and describe the job."""
    if unknown := options.keys() - GenerateOptions.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    given: dict[str, Any] = {name: value for name, value in options.items() if value is not None}
    given = {name: given[name] for name in given if name not in TeamOptions.__annotations__}
    limit = given.pop("max_scenes", None)
    if "scenes" in given and "houses" in given:
        raise InputError("give scenes or a number of houses, not both")
    if limit is not None and limit < 1:
        raise InputError("max_scenes: should be 1 or more")
    if "scenes" not in given and (limit or "asset_sizes" in given):
        raise InputError("max-scenes and asset-sizes apply to imported scenes; give scenes too")
    framing = framing_of(given.pop("scene_up", None), given.pop("scene_unit", None))
    if framing and "scenes" not in given:
        raise InputError("scene-up and scene-unit apply to scenes of meshes; give scenes too")
    refuse_edited(as_paths(given.get("programs")))
    if packaged := added_programs(str(given.get("like"))):
        del given["like"]
    given["programs"] = read_programs([*as_paths(given.get("programs")), *packaged])
    if "capture" in given:
        if "camera" in given:
            raise InputError("give a camera or a capture in words, not both")
        given["instruction"] = _capture_words(str(given.pop("capture")), given["programs"])
    given["capture"] = {name: given.pop(name) for name in Capture.model_fields if name in given}
    for name, read in (("exemplars", read_exemplars), ("splits", read_splits)):
        if name in given:
            given[name] = read(Path(given[name]))
    if "asset_sizes" in given:
        given["asset_sizes"] = put_document(store, Path(given["asset_sizes"]))
    paths = as_paths(given.get("scenes"))
    if "scenes" in given and not paths:
        raise InputError("scenes: the list is empty")
    run, avoided = given.pop("focus", None), as_paths(given.pop("avoid", None))
    if run is not None or avoided:
        from roomsight.client.focusing import Focusing

        focusing = Focusing(run, avoided, notify)
        given |= focusing.fields()
        given |= (
            focusing.scenes(store, paths, limit, framing)
            if paths
            else focusing.seed(given.get("seed"))
        )
    elif paths:
        given["scenes"], given["unreadable"] = put_houses(store, paths, limit, framing)
    library = given.pop("assets", None)
    try:
        spec = GenerateSpec.model_validate(given)
    except ValidationError as error:
        raise InputError(describe_invalid(error).removeprefix("capture.")) from None
    # Last, since a library's first use is slow and any other fault should be told at once.
    if library is None:
        return spec
    return spec.model_copy(update={"assets": stage_library(store, str(library))})


def _capture_words(text: str, programs: list[ProgramSource]) -> str:
    """A camera program's file stands for its own words, and joins `programs`."""
    if not text.strip():
        raise InputError("capture: is empty")
    if not text.endswith(".py"):
        return text.strip()
    refuse_edited([Path(text)])
    (program,) = read_programs([Path(text)])
    if not (words := instruction_of(program)):
        raise InputError(f"{text}: is not a camera program")
    programs[:] = [program, *(other for other in programs if other.name != program.name)]
    return words
