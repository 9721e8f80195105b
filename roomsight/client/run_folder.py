"""Taking a run to its end in its folder, which is never mixed with another run."""

from collections.abc import Callable
from pathlib import Path

from roomsight.client.backend import Backend
from roomsight.client.output import OutputFolder
from roomsight.errors import InputError
from roomsight.jobs.records import job_id, load_job, load_result, record_key, submit
from roomsight.records.evaluation import EVALUATE_JOB, EvaluateSpec, RunSettings
from roomsight.run import Run, is_run
from roomsight.store import Store

_OUTCOMES = {"protocols", "max_tokens", "is_baseline"}
_IN_WORDS = {
    "model_fingerprint": "the model's endpoint, weights or saved answers",
    "data_hash": "the benchmark's questions",
    "inputs_hash": "the prompts or pictures sent",
    "protocol_set": "the frozen protocols",
}


def finish_run(
    backend: Backend,
    is_remote: bool,
    out: Path,
    spec: EvaluateSpec,
    staged: Store,
    notify: Callable[[str], None],
) -> Run:
    """A finished run is left as it is, unless it has unanswered items to ask again."""
    folder, owner, retries = OutputFolder(out), job_id(EVALUATE_JOB, spec), 0
    if is_run(out):
        run = Run(out)
        if run.record.job != owner:
            raise _other_settings(out, run.settings, spec.settings)
        if not run.record.unanswered:
            return run
        last = job_id(EVALUATE_JOB, spec.model_copy(update={"retries": run.record.retries}))
        was_local = load_result(folder.store, last) is not None
        if was_local == is_remote or not folder.store.root.exists():
            notify("Nothing was asked again: the run's other replies are not kept where it is now.")
            return run
        retries = run.record.retries + 1
    else:
        for key in folder.store.keys("jobs/"):
            job = key.split("/")[1]
            record = load_job(folder.store, job) if key == record_key(job) else None
            if record and record.kind == EVALUATE_JOB and record.id != owner:
                earlier = EvaluateSpec.model_validate(record.spec).settings
                raise _other_settings(out, earlier, spec.settings)
    with folder.claim(owner):
        submit(folder.store, EVALUATE_JOB, spec)
        backend.run(
            EVALUATE_JOB, spec.model_copy(update={"retries": retries}), staged, folder, None
        )
    return Run(out)


def _other_settings(out: Path, old: RunSettings, new: RunSettings) -> InputError:
    skipped = _OUTCOMES - ({"max_tokens"} if new.max_tokens else set())
    changed = [name for name, value in new if name not in skipped and value != getattr(old, name)]
    told = [
        f"{name} was {_shown(getattr(old, name))}, now {_shown(getattr(new, name))}"
        for name in changed
        if name not in _IN_WORDS
    ] or [_IN_WORDS[name] for name in changed]
    details = f" ({'; '.join(told)})" if told else ""
    return InputError(f"{out}: holds a run with other settings{details}. Choose a new folder.")


def _shown(value: object) -> str:
    if isinstance(value, tuple):
        return " ".join(value) or "all"
    return "not set" if value is None else str(value)
