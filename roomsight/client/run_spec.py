"""From a benchmark and the user's settings to an evaluation's spec."""

from collections.abc import Sequence
from functools import partial
from typing import Any, TypedDict

from pydantic import ValidationError

from roomsight.benchmarks import Benchmark, open_benchmark, stage_benchmark
from roomsight.benchmarks.sampling import sample
from roomsight.dataset import StrPath
from roomsight.errors import InputError, describe_invalid
from roomsight.inputs import INPUTS_PREFIX
from roomsight.protocol_sets import load_frozen
from roomsight.records.building import ProtocolSet
from roomsight.records.evaluation import EvaluateSpec, RunSettings
from roomsight.records.llm import ModelChoice
from roomsight.store import Store


class Sources(TypedDict, total=False):
    model: ModelChoice | None
    judge: ModelChoice | None
    saved: str | None


def checked_settings(**given: Any) -> RunSettings:
    """The benchmark's own part is filled in as it is staged."""
    try:
        return RunSettings(benchmark="", layout="", data_hash="", **given)
    except ValidationError as error:
        raise InputError(describe_invalid(error)) from None


def names(given: Sequence[str]) -> tuple[str, ...]:
    return (given,) if isinstance(given, str) else tuple(sorted(set(given)))


def open_with(
    source: StrPath, format: str | None, media: StrPath | None, protocols: StrPath | None
) -> tuple[Benchmark, ProtocolSet | None]:
    """A frozen set that has a mapping also says how the benchmark is read."""
    if protocols is None:
        return open_benchmark(source, format, media), None
    frozen = load_frozen(protocols)
    opened = open_benchmark(source, format, media, frozen.mapping)
    if opened.layout != frozen.layout:
        raise InputError(
            f"{protocols}: is for the layout {frozen.layout}, and {opened.name} is {opened.layout}"
        )
    return opened, frozen


def stage_run_spec(
    staged: Store,
    benchmark: Benchmark,
    settings: RunSettings,
    sources: Sources,
    frozen: ProtocolSet | None = None,
) -> EvaluateSpec:
    chosen = sample(
        benchmark,
        limit=settings.limit,
        seed=settings.seed,
        splits=() if settings.is_saved else settings.splits,
        families=settings.families,
    )
    if settings.data_hash not in ("", chosen.data_hash):
        raise InputError(f"{benchmark.name}: has other questions than those that the run was asked")
    # Where no model needs them, pictures are only for the report, and not worth a download.
    are_needed = bool(sources.get("model")) or settings.mode == "visual"
    are_at_hand = not benchmark.repository and not chosen.has_video
    stage = partial(
        stage_benchmark,
        staged,
        benchmark,
        prompts=True,
        keep=chosen.ids,
        frames=settings.frames,
        max_pixels=settings.max_pixels,
        circular=settings.circular,
    )
    try:
        stored = stage(pictures=not settings.blind and (are_needed or are_at_hand))
    except InputError:
        if are_needed:
            raise
        stored = stage(pictures=False)
    # Saved answers choose their splits as they are matched.
    notes = () if settings.is_saved else chosen.notes
    stored = stored.model_copy(update={"notes": (*stored.notes, *notes)})
    judge = sources.get("judge")
    changes: dict[str, Any] = {
        "benchmark": stored.name,
        "layout": stored.layout,
        "data_hash": chosen.data_hash,
        "inputs_hash": stored.key.removeprefix(INPUTS_PREFIX),
        "judge": judge and judge.name,
    }
    if not sources.get("saved"):
        asking, is_text = stored.asking, settings.mode == "text"
        changes |= {"prompt": stored.layout if is_text else "protocols"}
        changes |= {"frames": asking.frames, "max_side": asking.max_side}
        changes |= {"temperature": asking.temperature if is_text else 0}
    frozen = frozen if settings.mode == "visual" else None
    settings = settings.model_copy(update=changes | {"protocol_set": frozen.hash if frozen else ""})
    return EvaluateSpec(benchmark=stored, settings=settings, protocol_set=frozen, **sources)
