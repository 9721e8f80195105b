"""An export's README: how to use it, who labelled it, and whom it credits."""

import re
from collections import Counter

import jinja2
import yaml

from roomsight.exporting.export import Export
from roomsight.exporting.format import Format
from roomsight.exporting.records import ExportSummary


def card(export: Export, format: Format, summary: ExportSummary) -> str:
    mark = ["model-labelled"] if summary.model_labelled else []
    header = {
        "pretty_name": ", ".join(["Roomsight spatial questions", *mark]),
        "task_categories": ["visual-question-answering"],
        "language": ["en"],
        "tags": ["spatial-reasoning", "synthetic", "roomsight", *mark],
        **export.card_header,
    }
    titles: dict[tuple[str, str, str], set[str]] = {}
    for credit in {credit for house in export.houses.values() for credit in house.credits}:
        titles.setdefault((credit.author, credit.licence, credit.library), set()).add(credit.title)
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["text"] = _as_text
    return environment.get_template("card.md.jinja").render(
        header=yaml.safe_dump(header, sort_keys=False),
        title=header["pretty_name"],
        summary=summary,
        about=format.about,
        sources=Counter((house.origin, house.licence) for house in export.houses.values()),
        models=sorted((", ".join(sorted(own)), *key) for key, own in titles.items()),
    )


def _as_text(words: str) -> str:
    """So that Markdown shows it as it is."""
    plain = "".join(mark if mark.isprintable() else " " for mark in words)
    return re.sub(r"([\\`*\[\]<>|])", r"\\\1", plain)
