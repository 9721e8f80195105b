"""Making a library file from a user's files."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import IO

from pydantic import ValidationError

from roomsight.errors import InputError, describe_invalid
from roomsight.jobs.runner import OnProgress
from roomsight.records.assets import LibraryModel
from roomsight.records.generation import Skipped
from roomsight.records.job import Progress
from svc_sim.assets.libraries.glb import find_catalogue, read_catalogue
from svc_sim.assets.libraries.library import MAX_LIBRARY_BYTES, encode, write_library
from svc_sim.assets.libraries.preparing import prepare
from svc_sim.assets.libraries.soup import Offer
from svc_sim.assets.libraries.sweethome import read_sweethome


def convert(paths: Sequence[Path], file: IO[bytes], on_progress: OnProgress) -> None:
    """Each path is a `.sh3f` file, a folder of them, or a catalogue of GLB files or its folder."""
    # Reading every catalogue first finds a bad one at once, and gives the total.
    total = sum(isinstance(offer, Offer) for offer in _offers(paths))
    models: dict[str, tuple[LibraryModel, dict[str, bytes]]] = {}
    left_out: list[Skipped] = []
    done = size = 0
    for offer in _offers(paths):
        if isinstance(offer, Skipped):
            left_out.append(offer)
            continue
        try:
            if offer.id in models:
                raise InputError("another model has the same id")
            model, mesh = prepare(offer)
        except (InputError, ValidationError) as error:
            reason = describe_invalid(error) if isinstance(error, ValidationError) else str(error)
            left_out.append(Skipped(what=f"{offer.id} ({offer.title})", reason=reason))
        else:
            models[model.id] = model, encode(mesh)
            size += sum(map(len, models[model.id][1].values()))
        if size > MAX_LIBRARY_BYTES:
            raise InputError(f"the models are over {MAX_LIBRARY_BYTES >> 20} MB; add fewer")
        done += 1
        on_progress(Progress(stage="models", done=done, total=total))
    if not models:
        lines = [f"  {one.what}: {one.reason}" for one in left_out[:10]]
        raise InputError("\n".join([f"{paths[0]}: no model can be used", *lines]))
    write_library(file, sorted(models.values(), key=lambda pair: pair[0].id), left_out)


def _offers(paths: Sequence[Path]) -> Iterator[Offer | Skipped]:
    for path in paths:
        if not path.exists():
            raise InputError(f"{path}: there is no such file or folder")
        if path.suffix.lower() == ".glb":
            raise InputError(f"{path}: give its folder, with a catalogue that says what it is")
        files = sorted(path.glob("[!.]*")) if path.is_dir() else [path]
        archives = [file for file in files if file.suffix.lower() == ".sh3f"]
        for archive in archives:
            yield from read_sweethome(archive)
        if not archives:
            yield from read_catalogue(find_catalogue(path) if path.is_dir() else path)
