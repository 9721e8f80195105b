"""An export from start to end."""

from collections import Counter
from functools import cache
from pathlib import Path

from roomsight._version import __version__
from roomsight.dataset import Dataset
from roomsight.errors import InputError
from roomsight.exporting.card import card
from roomsight.exporting.drafting import drafted
from roomsight.exporting.export import AskParser, Export
from roomsight.exporting.format import Format
from roomsight.exporting.formats import BUILT_IN
from roomsight.exporting.labels import read_labels
from roomsight.exporting.records import EXPORT_FILE, ExportSettings, ExportSummary
from roomsight.jobs.runner import OnProgress
from roomsight.plugins import added
from roomsight.records.item import Split


@cache
def formats() -> dict[str, Format]:
    return {one.name: one for one in (*BUILT_IN, *added("roomsight.exports", Format))}


def run_export(
    datasets: list[Dataset],
    name: str,
    out: Path,
    settings: ExportSettings,
    labels: Path | None,
    items_of: Path | None,
    ask_parser: AskParser,
    on_progress: OnProgress,
) -> ExportSummary:
    format = _checked_format(name, settings, labels is not None)
    if labels and items_of:
        raise InputError("give --labels or --items-of, not both")
    file = labels or items_of
    found = read_labels(file) if file else None
    with drafted(out) as folder:
        export = Export(folder, datasets, settings, found, bool(labels), ask_parser, on_progress)
        usage = format.write(export)
        summary = _summary(export, name, datasets, usage)
        export.place("README.md").write_text(card(export, format, summary), "utf-8")
        export.place(EXPORT_FILE).write_text(f"{summary.model_dump_json(indent=1)}\n", "utf-8")
    return summary


def _checked_format(name: str, settings: ExportSettings, has_labels: bool) -> Format:
    if name not in formats():
        raise InputError(f"there is no format {name!r}; use one of: {', '.join(formats())}")
    asked = {
        "answers": settings.answers != "short",
        "points": settings.points != "0-1",
        "video": settings.video,
        "labels": has_labels,
    }
    for option in (option for option, is_asked in asked.items() if is_asked):
        if option not in formats()[name].takes:
            others = ", ".join(one.name for one in formats().values() if option in one.takes)
            raise InputError(f"--{option} does not apply to {name}; it does to: {others}")
    if has_labels and asked["answers"]:
        raise InputError("--labels needs short answers: a model's labels come with no working")
    return formats()[name]


def _summary(export: Export, name: str, datasets: list[Dataset], usage: str) -> ExportSummary:
    if not export.counts:
        raise InputError(f"{name} can hold none of these items: {'; '.join(export.left_out)}")
    if export.settings.video and not export.videos:
        raise InputError("--video: none of these items has one; `generate --video` makes them")
    by_split, by_family = Counter[Split](), Counter[str]()
    for (split, family), count in export.counts.items():
        by_split[split] += count
        by_family[family] += count
    notes = [f"Left out {count:,}: {reason}." for reason, count in export.left_out.items()]
    if export.settings.video and (stills := by_split.total() - export.videos):
        notes.append(f"{stills:,} items have no video, and keep their pictures.")
    return ExportSummary(
        tool_version=__version__,
        format=name,
        settings=export.settings,
        datasets=tuple(dataset.manifest.job for dataset in datasets),
        items=by_split.total(),
        scenes=len(export.houses),
        by_split=by_split,
        by_family=dict(sorted(by_family.items())),
        left_out=export.left_out,
        model_labelled=export.models,
        usage=usage,
        notes=(*export.notes, *notes),
    )
