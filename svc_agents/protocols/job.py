"""The job: a step for each task, and one that freezes the set."""

from roomsight import llm
from roomsight.errors import InputError, RoomsightError
from roomsight.jobs.steps import Plan, Task, Workspace
from roomsight.protocol_sets import as_yaml, freeze
from roomsight.records.base import Record
from roomsight.records.building import SET_FILE, BenchmarkTask, BuildProtocolsSpec, ProtocolSet
from roomsight.records.job import JobRecord, JobResult
from roomsight.records.llm import ModelChoice
from svc_agents.protocols.candidates import Settled
from svc_agents.protocols.settling import Settling
from svc_agents.templating import render

REPORT_FILE = "report.html"


class Brief(Record):
    task: BenchmarkTask
    planner: ModelChoice | None
    image_model: ModelChoice | None
    judge: ModelChoice | None


class Gathered(Record):
    spec: BuildProtocolsSpec
    results: tuple[Settled, ...]


class Frozen(Record):
    hash: str


def _settle(brief: Brief, workspace: Workspace) -> Settled:
    store, model = workspace.store, brief.image_model
    if model and "edit" not in llm.describe_model(store, model).abilities:
        raise InputError(f"{model.name} lacks the ability 'edit', so it cannot draw")
    with workspace.output_files() as files:
        return Settling(store, files, brief.task, brief.planner, model, brief.judge).settle()


def _freeze(gathered: Gathered, workspace: Workspace) -> Frozen:
    spec, tasks = gathered.spec, tuple(result.frozen for result in gathered.results)
    frozen = freeze(
        ProtocolSet(benchmark=spec.benchmark, layout=spec.layout, mapping=spec.mapping, tasks=tasks)
    )
    rows = list(zip(spec.tasks, gathered.results, strict=True))
    page = render("protocols/report.html", spec=spec, frozen=frozen, rows=rows)
    with workspace.output_files() as files:
        files.put(REPORT_FILE, page.encode(errors="replace"))
        files.put(SET_FILE, as_yaml(frozen).encode())
    return Frozen(hash=frozen.hash)


SETTLE = Task("agents.settle", Brief, Settled, _settle)
FREEZE = Task("agents.freeze", Gathered, Frozen, _freeze)


def plan_building(job: JobRecord) -> Plan[JobResult]:
    spec = BuildProtocolsSpec.model_validate(job.spec)
    models = {"planner": spec.planner, "image_model": spec.image_model, "judge": spec.judge}
    briefs = [(str(n), Brief(task=task, **models)) for n, task in enumerate(spec.tasks)]
    done = yield from SETTLE.stage("plan", briefs)
    for label, outcome in done.failed.items():
        if outcome.bad_input and not done.finished:
            raise InputError(outcome.error)
        # Bad input clears a new folder, which must not take paid work with it.
        name = spec.tasks[int(label)].name
        raise RoomsightError(f"{name}: {outcome.error}. The other tasks are kept for the next run")
    steps = [done.finished[label] for label, _ in briefs]
    gathered = Gathered(spec=spec, results=tuple(step.summary for step in steps))
    frozen = yield from FREEZE.alone("freeze", gathered)
    return JobResult(steps=(*(step.key for step in steps), frozen.key))
