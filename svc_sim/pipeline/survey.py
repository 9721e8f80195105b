"""The step that builds one house, plans its clips, and guesses cheaply what each will show."""

from roomsight.errors import InputError
from roomsight.jobs.steps import Task, Workspace, data_prefix
from roomsight.records.base import Record
from roomsight.records.generation import Capture, Input
from roomsight.records.scene import Scene
from roomsight.store import Store
from svc_sim.assets.catalogue import CATALOGUE
from svc_sim.cameras.clips import plan_clips, trial_sightings
from svc_sim.cameras.sightings import Sightings, with_shapes
from svc_sim.geometry.camera import Camera
from svc_sim.houses import generate_house
from svc_sim.pipeline.loading import load_scene
from svc_sim.programs.layout import Layout, measure_layout
from svc_sim.render import World


class House(Record):
    """An uploaded house, or the number of one to generate."""

    source: Input | int
    asset_sizes: Input | None
    capture: Capture
    seed: int


class Survey(Record):
    scene: str
    original_id: str
    content_hash: str
    clips: list[str]
    unfilmed_rooms: list[str]
    objects_dropped: int
    sizes_estimated: int


class ClipPlan(Record):
    cameras: list[Camera]
    layout: Layout
    guess: Sightings


class ClipRef(Record):
    """One clip of the house that the step `survey` built."""

    survey: str
    clip: str

    def plan(self, store: Store) -> ClipPlan:
        return store.load(_plan_key(self.survey, self.clip), ClipPlan)


def surveyed_scene(store: Store, survey_key: str) -> Scene:
    return store.load(_scene_key(survey_key), Scene)


def survey(house: House, workspace: Workspace) -> Survey:
    store = workspace.store
    if isinstance(house.source, int):
        scene = generate_house(house.seed, house.source)
    else:
        scene = load_scene(store, house.source, house.asset_sizes)
        scene = _drawable(scene.model_copy(update={"views": (), "clips": ()}))
    world = World(scene, detailed=False)
    meshes = {body.index: body.mesh for body in world.bodies}
    world.scene = scene = with_shapes(scene, meshes)
    store.save(_scene_key(workspace.key), scene)
    clips: list[str] = []
    unfilmed: list[str] = []
    for number, shoot in enumerate(plan_clips(world, house.capture, house.seed)):
        if not shoot.cameras:
            unfilmed += shoot.rooms
            continue
        clips.append(f"{house.capture.camera}{number}")
        layout = measure_layout(scene, shoot.rooms, meshes)
        plan = ClipPlan(cameras=shoot.cameras, layout=layout, guess=trial_sightings(world, shoot))
        store.save(_plan_key(workspace.key, clips[-1]), plan)
    if not clips:
        raise InputError("no room has space for the camera")
    return Survey(
        scene=scene.id,
        original_id=scene.source.original_id,
        content_hash=scene.source.content_hash,
        clips=clips,
        unfilmed_rooms=unfilmed,
        objects_dropped=len(scene.source.dropped),
        sizes_estimated=sum(thing.estimated for thing in scene.objects),
    )


def _drawable(scene: Scene) -> Scene:
    if not scene.rooms:
        raise InputError("holds boxes but no rooms, so it cannot be drawn; it serves `solve` only")
    for thing in scene.objects:
        known = CATALOGUE.get(thing.category)
        if known is None or thing.variant not in ("", *known.variants):
            raise InputError(f"object {thing.id!r}: the catalogue cannot draw {thing.category!r}")
        if min(thing.size) < 1e-4 or thing.room is None:
            raise InputError(f"object {thing.id!r}: needs a room, and a size on every side")
    return scene


def _scene_key(survey_key: str) -> str:
    return f"{data_prefix(survey_key)}scene.json"


def _plan_key(survey_key: str, clip: str) -> str:
    return f"{data_prefix(survey_key)}clips/{clip}.json"


SURVEY = Task("sim.survey", House, Survey, survey)
