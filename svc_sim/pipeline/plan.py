"""The main job from start to finish."""

from collections.abc import Iterator

from roomsight._version import __version__
from roomsight.errors import InputError, RoomsightError
from roomsight.hashing import hash_bytes, hash_values
from roomsight.jobs.steps import Plan
from roomsight.records.generation import GenerateSpec, Skipped
from roomsight.records.item import Split
from roomsight.records.job import JobRecord, JobResult
from roomsight.records.manifest import Counts, InputHash, Manifest, Settings
from svc_sim.dataset.splits import assign_splits
from svc_sim.pipeline.assemble import ASSEMBLE, Assembling, UsedClip
from svc_sim.pipeline.captures import share_skipped
from svc_sim.pipeline.production import Production, house_sources, make_brief
from svc_sim.pipeline.publish import PUBLISH, Part, Publishing
from svc_sim.pipeline.select import Selection


def plan_generation(job: JobRecord) -> Plan[JobResult]:
    spec = GenerateSpec.model_validate(job.spec)
    work = Production(spec, (yield from make_brief(spec)))
    yield from work.survey(house_sources(spec))
    splits, unknown = assign_splits(spec.splits, [done.summary for done in work.surveys.values()])
    if unknown:
        reason = f"names {len(unknown)} scenes that are not in this job, such as {unknown[0]!r}"
        if len(unknown) == len(spec.splits):
            example = next(iter(splits))
            raise InputError(f"the splits file {reason}, and none that is, such as {example!r}")
        work.skipped.append(Skipped(what="the splits file", reason=reason))
    yield from work.film(list(work.clips), "render") if work.needs_every_reel else work.guess()
    selection = yield from work.render_and_top_up((yield from work.choose()))
    if not selection.summary.clips:
        lines = [f"  {s.kind}: {s.shortfall}" for s in work.shares(selection.summary) if s.asked]
        skips = [share_skipped(report) for report in work.captures if report.skipped]
        lines += [f"  skipped {one.what}: {one.reason}" for one in skips]
        raise InputError("\n".join(["these scenes yield no item:", *lines]))

    used: dict[str, list[UsedClip]] = {}
    for label in selection.summary.clips:
        scene, _, clip = label.partition("/")
        film, proposals = work.films[label].key, work.proposals[label]
        used.setdefault(scene, []).append(UsedClip(clip=clip, film=film, proposals=proposals))
    orders = [o for o in work.brief.orders if selection.summary.by_kind[o.kind.name].delivered]
    payloads = {
        scene: Assembling(
            survey=work.surveys[scene].key,
            selection=selection.key,
            clips=clips,
            orders=orders,
        )
        for scene, clips in used.items()
    }
    assembled = yield from ASSEMBLE.stage("assemble", payloads.items())
    for scene, outcome in assembled.failed.items():
        raise RoomsightError(f"{scene}: its items could not be written: {outcome.error}")

    parts = [
        Part(scene=scene, assembly=done.key, films={clip.clip: clip.film for clip in used[scene]})
        for scene, done in assembled.finished.items()
    ]
    publishing = Publishing(
        parts=parts,
        programs=list(dict.fromkeys(p for order in orders for p in order.programs)),
        manifest=_manifest(job, work, selection.summary, {name: splits[name] for name in used}),
    )
    published = yield from PUBLISH.alone("publish", publishing)
    steps = [step for part in parts for step in part.outputs]
    return JobResult(steps=(*steps, published.key))


def _manifest(
    job: JobRecord, work: Production, selection: Selection, splits: dict[str, Split]
) -> Manifest:
    spec = work.spec
    return Manifest(
        tool_version=__version__,
        job=job.id,
        settings=Settings(
            like=spec.like,
            houses=None if spec.scenes else len(house_sources(spec)),
            items=work.total,
            seed=spec.seed,
            renderer=spec.renderer,
            capture=spec.capture,
        ),
        inputs=tuple(_input_hashes(spec)),
        renderer=work.brief.renderer,
        counts=Counts(items=0, scenes=0, images=0, by_split={}, by_family={}),
        splits=splits,
        shares=work.shares(selection),
        rejections={kind: result.rejections for kind, result in selection.by_kind.items()},
        skipped=(
            *work.skipped,
            *(
                Skipped(what=f"{kind}, in some scenes", reason=result.error)
                for kind, result in selection.by_kind.items()
                if result.error
            ),
        ),
        needs_model=tuple(work.brief.needs_model),
        objects_dropped=sum(work.surveys[name].summary.objects_dropped for name in splits),
        sizes_estimated=sum(work.surveys[name].summary.sizes_estimated for name in splits),
        audit={},
        captures=tuple(work.captures),
        focus=spec.focus,
    )


def _input_hashes(spec: GenerateSpec) -> Iterator[InputHash]:
    for role, uploads in (
        ("scene", spec.scenes),
        ("asset_sizes", [spec.asset_sizes]),
        ("assets", [spec.assets]),
    ):
        for upload in filter(None, uploads):
            yield InputHash(role=role, name=upload.place, sha256=upload.key.rpartition("/")[2])
    for program in spec.programs:
        digest = hash_bytes(program.source.encode())
        yield InputHash(role="program", name=f"{program.name}.py", sha256=digest)
    for role, rows in (
        ("exemplars", spec.exemplars),
        ("splits", spec.splits),
        ("avoid", spec.avoid),
    ):
        if rows:
            yield InputHash(role=role, name=f"{len(rows)} rows", sha256=hash_values(rows))
