"""Dividing a house into clips, and filming each."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from roomsight.cameras import WITH_FLOOR, WITH_PARTS, CameraName
from roomsight.hashing import derive_seed
from roomsight.records.generation import Capture
from roomsight.records.scene import Scene
from svc_sim.cameras.circling import orbit, turn
from svc_sim.cameras.sightings import Sightings, measure_sightings
from svc_sim.cameras.space import Airspace, NoSpaceError, WalkGrid
from svc_sim.cameras.subjects import Subjects
from svc_sim.cameras.walk import walk_through
from svc_sim.geometry.camera import Camera, Lens
from svc_sim.geometry.floor import floor_of
from svc_sim.render.world import Layers, World

# Beyond these, frames overlap too little for a viewer to piece the house together.
_ROOMS_PER_CLIP = 3
_M2_PER_FRAME = 2.2
_TRIAL_WIDTH_PX = 128
_EYE_HEIGHTS_M = (1.4, 1.6)


@dataclass(frozen=True)
class Shoot:
    """`cameras` is empty if there is no room for one."""

    rooms: tuple[str, ...]
    cameras: list[Camera]


def plan_clips(world: World, capture: Capture, seed: int) -> Iterator[Shoot]:
    scene = world.scene
    lens = Lens(capture.width, capture.height)

    def set_up(rooms: tuple[str, ...]) -> tuple[np.random.Generator, Airspace]:
        rng = np.random.default_rng(derive_seed(seed, scene.source.content_hash, rooms))
        return rng, Airspace(scene, rooms, round(rng.uniform(*_EYE_HEIGHTS_M), 3))

    parts, whole = scopes(scene, capture), None
    if len(parts) > 1 and _is_small_enough_for_one_walk(scene, capture):
        everything = tuple(room.id for room in scene.rooms)
        if whole := _grid_of_every_room(set_up(everything)[1]):
            parts = [everything]
    for rooms in parts:
        rng, air = set_up(rooms)
        try:
            if capture.camera == "orbit":
                cameras = orbit(air, lens, capture.frames, rng)
            elif capture.camera == "turn":
                cameras = turn(air, Subjects(world, rooms, lens), lens, capture.frames, rng)
            else:
                subjects = Subjects(world, rooms, lens)
                cameras = walk_through(whole or WalkGrid(air), subjects, lens, capture.frames, rng)
        except NoSpaceError:
            cameras = []
        yield Shoot(rooms, cameras)


def trial_sightings(world: World, shoot: Shoot, camera: CameraName = "walk") -> Sightings:
    """What the clip would show, judged cheaply on small frames with no colour."""
    frames = ((one, trial_layers(world, one, camera in WITH_PARTS)) for one in shoot.cameras)
    return measure_sightings(world.scene, shoot.rooms, frames, open_floor=camera in WITH_FLOOR)


def trial_layers(world: World, camera: Camera, parts: bool = False) -> Layers:
    width = _TRIAL_WIDTH_PX * (3 if camera.is_panoramic else 2 if parts else 1)
    return world.seen_by(camera).trace(camera.shrunk(max(1, camera.width / width)), parts=parts)[0]


def scopes(scene: Scene, capture: Capture) -> list[tuple[str, ...]]:
    """The whole house, or each room. Rooms with no wall between them always go together."""
    everything = tuple(room.id for room in scene.rooms)
    spaces = [{room} for room in everything]
    for opening in scene.openings:
        if opening.kind == "open":
            joined = set(opening.rooms).union(*(s for s in spaces if s & set(opening.rooms)))
            spaces = [space for space in spaces if not space & joined] + [joined]
    if capture.scope == "house" or len(spaces) == 1:
        return [everything]
    in_order = (tuple(room for room in everything if room in space) for space in spaces)
    return sorted(filter(None, in_order), key=lambda rooms: everything.index(rooms[0]))


def _is_small_enough_for_one_walk(scene: Scene, capture: Capture) -> bool:
    if capture.scope != "auto" or capture.camera != "walk" or len(scene.rooms) > _ROOMS_PER_CLIP:
        return False
    return bool(floor_of(scene).area <= _M2_PER_FRAME * capture.frames)


def _grid_of_every_room(air: Airspace) -> WalkGrid | None:
    try:
        grid = WalkGrid(air)
    except NoSpaceError:
        return None
    return grid if grid.is_whole else None
