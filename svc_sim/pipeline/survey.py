"""The step that builds one house, and plans its takes."""

from collections import Counter
from functools import cache

from pydantic import Field

from roomsight.cameras import CameraName
from roomsight.errors import InputError
from roomsight.jobs.steps import Task, Workspace, data_prefix
from roomsight.records.base import Record
from roomsight.records.generation import Capture, Input
from roomsight.records.scene import Note, Scene
from roomsight.store import Store
from svc_sim.assets.libraries import dress, open_library
from svc_sim.cameras.described import Described
from svc_sim.cameras.sightings import with_shapes
from svc_sim.cameras.takes import with_person
from svc_sim.houses import generate_house
from svc_sim.pipeline.captures import film_as_described
from svc_sim.pipeline.loading import load_drawable
from svc_sim.pipeline.reels import Reel, Take, into_reels, rooms_in_scope, shoots, unguessed_takes
from svc_sim.programs.layout import measure_layout
from svc_sim.programs.needs import UNMET, camera_need
from svc_sim.render import World
from svc_sim.scans import load_scenery, save_scenery

_last_world: dict[tuple[str, bool], World] = {}


class House(Record):
    """An uploaded house, or the number of one to generate."""

    source: Input | int
    asset_sizes: Input | None
    assets: Input | None
    capture: Capture
    seed: int
    takes: dict[CameraName, int]
    """The cameras needed, and how many takes of each, where that is not up to the rooms."""
    described: list[tuple[Described, int]] = Field(default_factory=list)
    """The same, of camera programs."""


class Survey(Record):
    scene: str
    original_id: str
    content_hash: str
    clips: dict[str, dict[str, int]]
    """By reel, its takes of each camera."""
    frames: dict[str, int]
    """By reel."""
    unfilmed_rooms: list[str]
    unmet: dict[str, str]
    """By the key of a camera program that gave no take, the reason."""
    objects_dropped: int
    sizes_estimated: int
    is_scan: bool = False
    faults: list[Note] = Field(default_factory=list)


class ClipRef(Record):
    """One reel of the house that the step `survey` built."""

    survey: str
    clip: str

    def plan(self, store: Store) -> Reel:
        return store.load(_plan_key(self.survey, self.clip), Reel)


def surveyed_scene(store: Store, survey_key: str) -> Scene:
    return store.load(_scene_key(survey_key), Scene)


def surveyed_world(
    store: Store, survey_key: str, assets: Input | None, *, detailed: bool = True
) -> World:
    """A house's reels come one after another, so a process keeps the last, and its lighting."""
    if (world := _last_world.get((survey_key, detailed))) is None:
        _last_world.clear()
        scene = surveyed_scene(store, survey_key)
        if scene.scan:
            world = World(scene, bodies=load_scenery(store.get(_scenery_key(survey_key))))
        else:
            world = World(scene, detailed=detailed, library=open_library(store, assets))
        _last_world[survey_key, detailed] = world
    return world


def survey(house: House, workspace: Workspace) -> Survey:
    store = workspace.store
    world, faults = _built(house, workspace)
    scene = world.scene
    meshes = {body.index: body.mesh for body in world.bodies}
    world.scene = scene = with_shapes(scene, meshes)
    store.save(_scene_key(workspace.key), scene)
    takes: list[Take] = []
    unfilmed: list[str] = []
    cameras = {name: n for name, n in house.takes.items() if not (scene.scan and camera_need(name))}
    for camera, count in sorted(cameras.items()):
        planned = shoots(world, camera, house.capture, count, house.seed)
        unfilmed += [room for shoot in planned if not shoot.cameras for room in shoot.rooms]
        takes += unguessed_takes(camera, planned)
    unmet = {}
    for described, count in house.described:
        if scene.scan:
            unmet[described.key] = UNMET["no_room_outlines"]
            continue
        filmed = film_as_described(world, described, house.capture, count, house.seed)
        if isinstance(filmed, str):
            unmet[described.key] = filmed
        else:
            takes += filmed
    if not takes and not unmet:
        needs = [] if cameras else [UNMET[str(camera_need(name))] for name in house.takes]
        raise InputError(
            f"serves none of these questions: {needs[0]}"
            if needs
            else "no room has space for the camera"
        )
    reels = into_reels(takes)
    layout_of = cache(lambda rooms: measure_layout(scene, rooms, meshes))
    for name, own in reels.items():
        reel = Reel(takes=own, layout=layout_of(rooms_in_scope(scene, own)))
        store.save(_plan_key(workspace.key, name), reel)
    return Survey(
        scene=scene.id,
        original_id=scene.source.original_id,
        content_hash=scene.source.content_hash,
        clips={name: Counter(take.source for take in own) for name, own in reels.items()},
        frames={name: sum(len(take.cameras) for take in own) for name, own in reels.items()},
        unfilmed_rooms=list(dict.fromkeys(unfilmed)),
        unmet=unmet,
        objects_dropped=0 if scene.scan else len(scene.source.dropped),
        sizes_estimated=sum(thing.estimated for thing in scene.objects),
        is_scan=scene.scan is not None,
        faults=faults,
    )


def _built(house: House, workspace: Workspace) -> tuple[World, list[Note]]:
    """With the objects that are broken in its files."""
    store = workspace.store
    if isinstance(house.source, int):
        scene = generate_house(house.seed, house.source)
    else:
        found = load_drawable(store, house.source, house.asset_sizes)
        if found.scenery:
            store.put(_scenery_key(workspace.key), save_scenery(found.scenery))
            return World(found.scene, bodies=found.scenery), found.faults
        scene = found.scene
    if "person" in house.takes:
        scene = with_person(scene, house.seed)
    library = open_library(store, house.assets)
    return World(dress(scene, library, house.seed), detailed=False, library=library), []


def _scenery_key(survey_key: str) -> str:
    return f"{data_prefix(survey_key)}scenery.npz"


def _scene_key(survey_key: str) -> str:
    return f"{data_prefix(survey_key)}scene.json"


def _plan_key(survey_key: str, clip: str) -> str:
    return f"{data_prefix(survey_key)}clips/{clip}.json"


SURVEY = Task("sim.survey", House, Survey, survey)
