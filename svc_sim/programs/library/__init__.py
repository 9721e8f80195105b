"""The built-in programs: VSI-Bench's here, and each other benchmark's in a folder.

A program's docstring is its exact definition. Where a benchmark has a fixed wording, that is first.
"""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

from roomsight.errors import InputError
from roomsight.records.generation import ProgramSource

_ROOT = Path(__file__).parent
_FOLDERS = {
    "mmsi-bench": "mmsi",
    "space-10": "space10",
    "viewspatial": "viewspatial",
    "osr-bench": "osr",
    "spatialgen": "spatialgen",
}


def _files(folder: str) -> dict[str, Path]:
    prefix = f"{folder}_" if folder else ""
    return {prefix + file.stem: file for file in sorted((_ROOT / folder).glob("[!_]*.py"))}


_FILES = {"vsi-bench": _files("")} | {name: _files(folder) for name, folder in _FOLDERS.items()}
BENCHMARKS = {benchmark: tuple(files) for benchmark, files in _FILES.items()}
_BY_NAME = {name: file for files in _FILES.values() for name, file in files.items()}


@cache
def programs() -> Mapping[str, ProgramSource]:
    return {
        n: ProgramSource(name=n, source=file.read_text("utf-8")) for n, file in _BY_NAME.items()
    }


def module_name(program: str) -> str:
    return ".".join([__name__, *_BY_NAME[program].relative_to(_ROOT).with_suffix("").parts])


def like(benchmark: str) -> list[ProgramSource]:
    if benchmark == "all":
        return list(programs().values())
    if benchmark not in BENCHMARKS:
        known = ", ".join([*BENCHMARKS, "all"])
        raise InputError(f"--like: the library has no programs for {benchmark!r}; it has {known}")
    return [programs()[name] for name in BENCHMARKS[benchmark]]
