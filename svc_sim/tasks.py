"""The steps that the simulator's workers run."""

from typing import Any

from roomsight.jobs.steps import Task
from svc_sim.pipeline.assemble import ASSEMBLE
from svc_sim.pipeline.estimate import ESTIMATE
from svc_sim.pipeline.film import FILM
from svc_sim.pipeline.guess import GUESS
from svc_sim.pipeline.propose import PROPOSE
from svc_sim.pipeline.publish import PUBLISH
from svc_sim.pipeline.select import SELECT
from svc_sim.pipeline.survey import SURVEY
from svc_sim.pipeline.synthesize import SYNTHESIZE

TASKS: list[Task[Any, Any]] = [
    SYNTHESIZE,
    SURVEY,
    GUESS,
    PROPOSE,
    SELECT,
    FILM,
    ASSEMBLE,
    PUBLISH,
    ESTIMATE,
]
