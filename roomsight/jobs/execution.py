"""Running one step, wherever that happens."""

import errno
import logging

from pydantic import ValidationError

from roomsight.errors import InputError, MachineError
from roomsight.jobs.steps import Workspace, marker_key
from roomsight.records.job import Outcome, Step
from roomsight.services import find_task
from roomsight.store import MissingKeyError, Store

MAX_ATTEMPTS = 3
CRASHED = Outcome(error="its worker process crashed or ran out of memory")
_MACHINE_FAULTS = {
    *(errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS, errno.EACCES),
    *(errno.EIO, errno.ESTALE, errno.EMFILE, errno.ENFILE),
}

logger = logging.getLogger(__name__)


def read_marker(store: Store, step_key: str) -> Outcome | None:
    try:
        return store.load(marker_key(step_key), Outcome)
    except (MissingKeyError, ValidationError):  # A power cut can leave a marker empty.
        return None


def is_final(outcome: Outcome, attempts: float) -> bool:
    return outcome.error is None or outcome.bad_input or attempts >= MAX_ATTEMPTS


def execute(step: Step, store: Store) -> Outcome:
    """Write the step's data, then its marker. A fault of the machine is raised, not returned."""
    task = find_task(step.task)
    try:
        summary = task.run(task.payload.model_validate(step.payload), Workspace(store, step.key))
    except InputError as error:
        return Outcome(error=str(error), bad_input=True)
    except MachineError:
        raise
    except Exception as error:
        # A full disk would fail every step; stopping keeps the job resumable and whole.
        if isinstance(error, OSError) and error.errno in _MACHINE_FAULTS:
            raise
        logger.info("%s failed for %s", step.task, step.label, exc_info=True)
        return Outcome(error=f"{type(error).__name__}: {error}")
    outcome = Outcome(summary=summary.model_dump(mode="json"))
    store.save(marker_key(step.key), outcome)
    return outcome
