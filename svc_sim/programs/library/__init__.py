"""The built-in programs. Each has a benchmark's own wording first, so that its rows are matched."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

from roomsight.errors import InputError
from roomsight.records.generation import ProgramSource

BENCHMARKS = {
    "vsi-bench": (
        "object_counting",
        "object_abs_distance",
        "object_size_estimation",
        "room_size_estimation",
        "object_rel_distance",
        "object_rel_direction_easy",
        "object_rel_direction_medium",
        "object_rel_direction_hard",
        "route_planning",
        "obj_appearance_order",
    ),
}


@cache
def programs() -> Mapping[str, ProgramSource]:
    files = sorted(Path(__file__).parent.glob("[!_]*.py"))
    return {f.stem: ProgramSource(name=f.stem, source=f.read_text("utf-8")) for f in files}


def like(benchmark: str) -> list[ProgramSource]:
    if benchmark == "all":
        return list(programs().values())
    if benchmark not in BENCHMARKS:
        known = ", ".join([*BENCHMARKS, "all"])
        raise InputError(f"--like: the library has no programs for {benchmark!r}; it has {known}")
    return [programs()[name] for name in BENCHMARKS[benchmark]]
