"""The step that guesses, on small frames with no colour, what each take of a house will show."""

from roomsight.jobs.steps import Task, Workspace, data_prefix
from roomsight.records.base import Record
from roomsight.records.generation import Input
from roomsight.store import Store
from svc_sim.cameras.sightings import Sightings
from svc_sim.pipeline.reels import guessed
from svc_sim.pipeline.survey import ClipRef, surveyed_world


class Guessing(Record):
    survey: str
    clips: list[str]
    assets: Input | None


class Guesses(Record):
    by_take: dict[str, Sightings]


class Guessed(Record):
    """It has nothing to tell."""


def load_guesses(store: Store, guess_key: str, clip: str) -> dict[str, Sightings]:
    """By take."""
    return store.load(_guesses_key(guess_key, clip), Guesses).by_take


def guess(guessing: Guessing, workspace: Workspace) -> Guessed:
    store = workspace.store
    world = surveyed_world(store, guessing.survey, guessing.assets, detailed=False)
    for clip in guessing.clips:
        takes = ClipRef(survey=guessing.survey, clip=clip).plan(store).takes
        by_take = {take.id: guessed(world, take).guess for take in takes}
        store.save(_guesses_key(workspace.key, clip), Guesses(by_take=by_take))
    return Guessed()


def _guesses_key(guess_key: str, clip: str) -> str:
    return f"{data_prefix(guess_key)}{clip}.json"


GUESS = Task("sim.guess", Guessing, Guessed, guess)
