"""Results as text for people."""

from collections.abc import Iterator, Mapping, Sequence

from roomsight.dataset import Dataset
from roomsight.records.assets import LibrarySummary
from roomsight.records.generation import Estimate, Focus, Share, Skipped, Verdict
from roomsight.records.job import Job
from roomsight.records.manifest import FamilyAudit, Manifest

_LISTED = 10


def of_dataset(dataset: Dataset) -> str:
    manifest = dataset.manifest
    counts = manifest.counts
    splits = ", ".join(f"{split} {count:,}" for split, count in counts.by_split.items())
    return "\n".join(
        [
            *_definitions(dataset),
            *_focus_table(manifest.focus),
            *_share_table(manifest.shares, "delivered"),
            "",
            *_blind_table(manifest.audit),
            *(
                f"{share.kind} ran out: {share.shortfall}"
                for share in manifest.shares
                if share.shortfall
            ),
            f"{counts.items:,} items ({splits}) on {counts.images:,} frames of "
            f"{_counted(counts.scenes, 'house')}.",
            f"Open {dataset.report}",
        ]
    )


def warnings(manifest: Manifest) -> Iterator[str]:
    yield from _left_out(manifest.skipped, manifest.needs_model)
    if manifest.objects_dropped:
        yield (
            f"Imported objects that are neither drawn nor asked about: {manifest.objects_dropped}. "
            "See source.dropped in each scene.json."
        )
    if manifest.sizes_estimated:
        is_given = any(one.role == "asset_sizes" for one in manifest.inputs)
        cause = "--asset-sizes lacks them" if is_given else "--asset-sizes gives exact ones"
        yield f"Imported objects drawn at an estimated size: {manifest.sizes_estimated}; {cause}."
    if manifest.counts.items < manifest.settings.items:
        yield (
            f"Only {manifest.counts.items:,} of {manifest.settings.items:,} items: every kind of "
            "question ran out in these scenes. More houses would give more."
        )


def of_estimate(estimate: Estimate, workers: int, seconds: float) -> str:
    time = f"{seconds:.0f} s" if seconds < 120 else f"{seconds / 60:,.0f} min"
    return "\n".join(
        [
            *_share_table(estimate.shares, "expected"),
            "",
            *_left_out(estimate.skipped, estimate.needs_model),
            f"Estimated from {estimate.sampled_scenes} of {_counted(estimate.scenes, 'house')}.",
            f"Yield: about {estimate.items:,} of {estimate.items_asked:,} items, "
            f"on {estimate.images:,} frames",
            f"Time:  about {time} with {_counted(workers, 'worker')} on {estimate.renderer}",
            f"Disk:  about {estimate.disk_bytes / 1e6:,.0f} MB",
        ]
    )


def of_verdict(verdict: Verdict) -> str:
    if not verdict.faults:
        return f"All {verdict.checked:,} items pass."
    lines = [f"{fault.item or 'dataset'}: {fault.reason}" for fault in verdict.faults]
    failed = len({fault.item for fault in verdict.faults if fault.item})
    ending = "fail" if failed else "fail, but the dataset is damaged"
    return "\n".join([*lines, f"{failed:,} of {verdict.checked:,} items {ending}."])


def library_line(library: LibrarySummary) -> str:
    if library.sha256 is None:
        return f"{library.name}: from {library.path}, converted on first use"
    categories = len({model.category for model in library.models})
    return (
        f"{library.name}: {_counted(len(library.models), 'model')} in {categories} "
        f"{'category' if categories == 1 else 'categories'}; {len(library.left_out):,} left out"
    )


def of_new_library(library: LibrarySummary) -> str:
    return "\n".join(
        [
            *_left_out(library.left_out, ()),
            library_line(library),
            f"Check its categories and fronts with: roomsight assets sheet {library.name}",
        ]
    )


def of_library(library: LibrarySummary) -> str:
    models = sorted(library.models, key=lambda model: model.category)
    return "\n".join(
        [
            *(f"{model.category:<17} {model.id}, by {model.author}" for model in models),
            *(f"{'left out':<17} {one.what}: {one.reason}" for one in library.left_out),
            library_line(library),
        ]
    )


def job_line(job: Job) -> str:
    progress = job.progress
    where = "" if job.state == "succeeded" else f"{progress.stage} {progress.done}/{progress.total}"
    when = job.submitted_at[:19].replace("T", " ")
    return f"{job.id}  {when} UTC  {job.kind:<13} {job.state:<10} {where}".rstrip()


def of_job(job: Job) -> str:
    lines = [job_line(job), *(f"Set aside {one.step}: {one.reason}" for one in job.set_aside)]
    waiting = f"Waiting for {job.waiting_for}." if job.waiting_for else None
    return "\n".join([*lines, *filter(None, [waiting, job.error])])


def _definitions(dataset: Dataset) -> Iterator[str]:
    """What the user's exemplars were taken to mean."""
    if not any(one.role == "exemplars" for one in dataset.manifest.inputs):
        return
    for program in sorted({item.program for item in dataset if item.exemplar}):
        yield f"{program}: {' '.join(dataset.definition(program).split())}\n"


def _focus_table(focus: Focus | None) -> Iterator[str]:
    if focus is None:
        return
    width = max(len(name) for name in ("family", *(one.family for one in focus.families)))
    yield f"Weighted by how {focus.model} did on {focus.benchmark}, out of 100:"
    yield f"{'family':<{width}} questions  score  chance  skill  share"
    for one in sorted(focus.families, key=lambda one: -one.share):
        figures = f"{one.score:>6.1f} {one.chance:>7.1f} {one.skill:>6.1f} {one.share:>6.1f}"
        yield f"{one.family:<{width}} {one.questions:>9,} {figures}"
    yield ""


def _share_table(shares: Sequence[Share], heading: str) -> Iterator[str]:
    width = max(len(share.kind) for share in shares)
    yield f"{'kind':<{width}} {'asked':>9} {heading:>10}"
    for share in shares:
        yield f"{share.kind:<{width}} {share.asked:>9,} {share.delivered:>10,}"


def _blind_table(audit: Mapping[str, FamilyAudit]) -> Iterator[str]:
    scores = {family: one.blind for family, one in audit.items() if one.blind}
    if not scores:
        return
    heading = "guessed from the text alone"
    width = max(map(len, [heading, *scores]))
    yield f"{heading:<{width}} {'score':>6} {'chance':>7} {'gap':>6} {'noise':>6}"
    for family, one in scores.items():
        note = "" if one.baseline == "chance" else f"  against the {one.baseline}"
        figures = f"{one.score:>6.1f} {one.chance:>7.1f} {one.gap:>+6.1f} {one.noise:>6.1f}"
        yield f"{family:<{width}} {figures}{note}"
    mean = sum(one.gap for one in scores.values()) / len(scores)
    yield f"{'mean':<{width}} {mean:>+21.1f}"
    yield ""


def _left_out(skipped: Sequence[Skipped], needs_model: Sequence[Skipped]) -> Iterator[str]:
    for lead, rows in (("Skipped", skipped), ("Left out exemplar", needs_model)):
        yield from (f"{lead} {row.what}: {row.reason}" for row in rows[:_LISTED])
        if len(rows) > _LISTED:
            yield f"... and {len(rows) - _LISTED:,} more; --json lists them all."


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
