"""What a reader must know before trusting a comparison."""

from collections.abc import Iterable, Iterator, Sequence

from roomsight.comparing.parsers import parser_of
from roomsight.comparing.records import ParserShift
from roomsight.comparing.sheet import Answers, Sheet
from roomsight.records.scoring import CIRCULAR_NOTE

_FEW_SCENES = 10
_ASKING = ("prompt", "frames", "max_pixels", "max_side", "max_tokens", "temperature")


def caveats(sheet: Sheet, scenes: int, shifts: Sequence[ParserShift]) -> Iterator[str]:
    yield from _about_questions(sheet, scenes)
    yield from _about_asking([one for one in sheet.answers if not one.settings.is_baseline])
    yield from _about_reading(sheet.answers)
    for shift in shifts:
        if shift.other_drawings:
            yield (
                f"{' and '.join(shift.runs)} have different drawings for {shift.other_drawings:,} "
                "items, so their shift is not the parser's alone."
            )
    for one in sheet.answers:
        if lost := sum(row.outcome == "unanswered" for row in one.rows):
            yield (
                f"{one.name}: {lost:,} calls never returned, and count as 0. "
                "Running the same evaluate command again retries them."
            )
        yield from (f"{one.name}: {warning}" for warning in one.run.record.warnings)
    yield from _from_scoring(sheet.answers)


def _from_scoring(runs: Sequence[Answers]) -> Iterator[str]:
    """What was said when each run was scored. A note that all have is said once."""
    holders: dict[str, list[str]] = {}
    for one in runs:
        name = f"{one.name} before items were left out" if one.items_left_out else one.name
        for note in (*one.run.summary.notes, *one.run.summary.about_ids()):
            if note != CIRCULAR_NOTE:
                holders.setdefault(note, []).append(name)
    for note, names in holders.items():
        yield note if len(names) == len(runs) else f"{', '.join(names)}: {note}"


def _about_questions(sheet: Sheet, scenes: int) -> Iterator[str]:
    runs = sheet.answers
    if cut := [f"{one.items_left_out:,} of {one.name}" for one in runs if one.items_left_out]:
        yield (
            f"The runs hold different items, so they are compared on the {len(sheet.items):,} that "
            f"all have, and scores may differ from a run's own. Left out: {', '.join(cut)}."
        )
    if len({one.settings.circular for one in runs}) > 1:
        yield "Only some runs rotated the options, so the rotations that they added are left out."
    if len(sheet.items) > len(sheet.questions):
        yield CIRCULAR_NOTE
    if len({one.settings.data_hash for one in runs}) > 1:
        yield (
            "The runs are of different versions of the data. The questions and truths that they "
            "share are the same; their pictures were not compared."
        )
    if scenes == 1:
        yield "Every question is from one scene, so no interval or test can be given."
    elif scenes < _FEW_SCENES:
        yield f"With {scenes} scenes the intervals are wide. More scenes help more than more items."


def _about_asking(models: Sequence[Answers]) -> Iterator[str]:
    for mode in ("text", "visual"):
        asked = [one.settings for one in models if one.settings.mode == mode]
        asked = [settings for settings in asked if not (settings.is_saved or settings.blind)]
        differences = [
            f"{name.replace('_', ' ')} ({', '.join(values)})"
            for name in _ASKING
            if len(values := _distinct(getattr(settings, name) for settings in asked)) > 1
        ]
        if differences:
            yield f"The {mode} runs were not asked alike: {'; '.join(differences)}."


def _about_reading(runs: Sequence[Answers]) -> Iterator[str]:
    readings: dict[tuple[str, str], set[object]] = {}
    for settings in (one.settings for one in runs):
        # A family whose answers are of several forms has a protocol for each.
        own: dict[str, set[tuple[str, str | None]]] = {}
        for use in settings.protocols:
            reading = use.hash, settings.judge if use.judged else None
            own.setdefault(use.family, set()).add(reading)
        for family, used in own.items():
            readings.setdefault((parser_of(settings), family), set()).add(frozenset(used))
    if mixed := _distinct(family for (_, family), found in readings.items() if len(found) > 1):
        yield f"The visual runs used different protocols or judges for: {', '.join(mixed)}."
    models = {one.settings.model for one in runs if not one.settings.is_baseline}
    for judge in _distinct(one.settings.judge for one in runs if one.settings.judge in models):
        yield f"{judge} is both a judge and a contestant."


def _distinct(values: Iterable[object]) -> list[str]:
    return list(dict.fromkeys("default" if value is None else str(value) for value in values))
