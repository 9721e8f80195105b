"""What no single row shows of a mapping: columns that it invents or leaves out, and its rivals."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import get_args

from roomsight.benchmarks.cells import cell
from roomsight.benchmarks.first_rows import first_rows
from roomsight.benchmarks.layout import literal
from roomsight.benchmarks.mapped import mapped_layout, named_by
from roomsight.benchmarks.mapped_truth import KNOWN_METRICS
from roomsight.benchmarks.opening import Benchmark
from roomsight.benchmarks.units import unit_named
from roomsight.errors import InputError
from roomsight.records.building import AnswerCoding, BenchmarkMapping

_LISTS_OPTIONS = re.compile(r"option|choice|candidate|answers", re.IGNORECASE)
_IS_AN_OPTION = re.compile(r"(?i:(option|choice|answer)[ _]?[a-d0-4])|[A-D]")


def check_columns(benchmark: Benchmark, mapping: BenchmarkMapping) -> None:
    columns, rows = first_rows(benchmark.files[0])
    named = named_by(mapping)
    unseen = {name for name in named if name not in columns and not _is_value(name, mapping)}
    for file in benchmark.files:
        for row in benchmark.reader.rows(file, benchmark.reader.columns) if unseen else ():
            unseen = {name for name in unseen if cell(row.cells, name) is None}
            if not unseen:
                break
    if unseen:
        raise InputError(f"no row has {min(unseen)[:80]!r}; the columns are {', '.join(columns)}")
    if mapping.options:
        return
    # Without its options a question would be another, and a harder one.
    unused = [name for name in columns if name not in {one.partition(".")[0] for one in named}]
    if len(each := list(filter(_IS_AN_OPTION.fullmatch, unused))) > 1:
        raise InputError(f"{', '.join(each)} hold options, and `options` does not name them")
    for name in filter(_LISTS_OPTIONS.search, unused):
        cells = (literal(row.get(name)) for row in rows)
        if any(isinstance(one, list | dict) and len(one) > 1 for one in cells):
            raise InputError(f"the column {name!r} holds options, and `options` does not name it")


def doubts(benchmark: Benchmark, mapping: BenchmarkMapping) -> Iterator[str]:
    """Other readings that also fit every row, and give other truths."""
    rivals: list[tuple[str, str]] = []
    if mapping.answer_is not in ("value", "yes_no"):
        rivals += [("answer_is", one) for one in get_args(AnswerCoding) if "_" in one]
    if mapping.scale != "0-1":
        rivals += [("scale", "pixels"), ("scale", "0-1000")]
    for name, value in rivals:
        with suppress(InputError):
            if value != getattr(mapping, name):
                reader = mapped_layout(mapping.model_copy(update={name: value}))
                pairs = zip(
                    benchmark.items(), replace(benchmark, reader=reader).items(), strict=True
                )
                if sum((a.answer, a.points) != (b.answer, b.points) for a, b in pairs):
                    yield (
                        f"Check the mapping: every row would also fit `{name}: {value}`, with "
                        f"other truths than by `{name}: {getattr(mapping, name)}`."
                    )


def _is_value(name: str, mapping: BenchmarkMapping) -> bool:
    is_unit = name == mapping.unit and (name in ("count", "none") or bool(unit_named(name)))
    return is_unit or (name == mapping.metric and name.casefold() in KNOWN_METRICS)
