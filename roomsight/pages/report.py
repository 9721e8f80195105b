"""`report.html`, which opens offline, and the files of a comparison."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

from roomsight.comparing.comparison import compare
from roomsight.comparing.records import COMPARISON_FILE, Comparison
from roomsight.comparing.sheet import Sheet
from roomsight.errors import InputError
from roomsight.pages import pictures
from roomsight.pages.cards import Card
from roomsight.pages.gallery import gallery
from roomsight.pages.sections import Section, sections
from roomsight.pages.tables import Table
from roomsight.pages.templating import render_page
from roomsight.run import Run
from roomsight.store.folder import replacing

REPORT_FILE = "report.html"
_RUN_CARDS, _COMPARISON_CARDS, _COMPARISON_FRAMES = 1000, 200, 4


def write_report(run: Run) -> None:
    """Into the run's own folder, whose pictures it shows."""
    sheet = Sheet([run])
    found = compare(sheet)
    cards = gallery([(sheet.answers[0], pictures.linked(run.path))], _RUN_CARDS)
    with replacing(run.path / REPORT_FILE) as draft:
        _put(draft, _page(found, list(sections(found)), cards))


def write_comparison(
    sheet: Sheet, found: Comparison, out: Path, first: Sequence[Section] = ()
) -> None:
    """Into a new or empty folder, which then needs no other. `first` opens the page."""
    try:
        out.mkdir(parents=True, exist_ok=True)
        scratch = tempfile.TemporaryDirectory(dir=out, prefix=".")
    except OSError as error:
        raise InputError(f"{out}: cannot be written ({error.strerror})") from None
    with scratch as name:
        draft, parts = Path(name), [*first, *sections(found)]
        by_name = {one.name: one for one in sheet.answers}
        ranked = [by_name[one.name] for one in found.runs]
        runs = [(one, pictures.copied(one.run.path, draft)) for one in ranked]
        cards = gallery(runs, _COMPARISON_CARDS, _COMPARISON_FRAMES)
        _put(draft / REPORT_FILE, _page(found, parts, cards))
        _put(draft / COMPARISON_FILE, found.model_dump_json(indent=1))
        for part in (part for section in parts for part in section.parts):
            if isinstance(part, Table):
                _put(draft / "tables" / f"{part.name}.csv", part.as_csv())
                _put(draft / "tables" / f"{part.name}.tex", part.as_latex())
            else:
                _put(draft / "figures" / f"{part.name}.svg", part.svg)
        for path in list(draft.iterdir()):
            path.rename(out / path.name)


def _page(found: Comparison, parts: Sequence[Section], cards: Sequence[Card]) -> str:
    shown = [card.model_dump(mode="json", exclude_defaults=True) for card in cards]
    return render_page("report.html.jinja", found=found, sections=parts, cards=shown)


def _put(path: Path, text: str) -> None:
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(text.encode(errors="replace"))
