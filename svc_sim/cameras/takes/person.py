"""Adding a person to a house, and pictures with the person posed among its furniture."""

import itertools
import math
from functools import partial

import numpy as np
import shapely

from roomsight.hashing import derive_seed
from roomsight.records.scene import Note, Pose, Scene, SceneObject
from svc_sim.assets.catalogue import CATALOGUE
from svc_sim.cameras.clips import Shoot
from svc_sim.cameras.takes.crew import Crew
from svc_sim.cameras.takes.glance import Double, Glance
from svc_sim.cameras.takes.site import bearing, grid_in, wrapped
from svc_sim.cameras.takes.standing import standing_room
from svc_sim.geometry.arrays import Bools, Floats
from svc_sim.geometry.boxes import Boxes, footprint, yaw_rotation
from svc_sim.geometry.camera import Camera
from svc_sim.geometry.floor import WALKER_RADIUS_M, walkable

_OFF_DOORS_M = 1.0
_DISTANCES_M = (2.0, 4.0)
_FACE_PLAIN_M = 2.55
_GAZES = {"look-left": 75, "look-right": -75, "look-up": 0, "look-down": 0}
"""How far each turns the head to the left, in degrees."""
_FACE_SHOWS_DEG = (135, 180, 225)
_OUTLINE = np.array(list(itertools.product((-0.6, 0.6), (-0.6, 0.6), (-0.93, -0.5, 0, 0.5, 0.9))))
"""Points of the person's box, from the feet to the face."""


def with_person(scene: Scene, seed: int) -> Scene:
    """The scene with one person in it, if it has none and there is space."""
    index = max((thing.index for thing in scene.objects), default=0) + 1
    if index > 65535 or any(thing.category == "person" for thing in scene.objects):
        return scene
    rng = np.random.default_rng(derive_seed(seed, scene.source.content_hash, "with person"))
    taken = {thing.id for thing in scene.objects}
    size = CATALOGUE["person"].sample_size(rng)
    person = SceneObject(
        id=next(name for n in itertools.count(1) if (name := f"person-{n}") not in taken),
        index=index,
        category="person",
        room=None,
        center=(0, 0, size[2] / 2),
        size=size,
        rotation=yaw_rotation(rng.uniform(0, math.tau)),
        style=int(rng.integers(1 << 16)),
    )
    ways = [[way.start, way.end] for way in scene.openings if way.kind in ("door", "doorway")]
    ways += [
        [way.start, way.end]
        for way in scene.openings
        if way.kind == "open" and math.dist(way.start, way.end) < 2
    ]
    doors = shapely.MultiLineString(ways).buffer(_OFF_DOORS_M)
    free = walkable(scene, corners=1)
    for room in sorted(scene.rooms, key=lambda one: -shapely.Polygon(one.floor).area):
        spots = grid_in(standing_room(scene, room, person).difference(doors))
        # Out of the corners, where cameras stand, and then near a wall, out of the way.
        off_corners = np.linalg.norm(spots[:, None] - room.floor, axis=-1).min(axis=1)
        off_walls = shapely.distance(shapely.LinearRing(room.floor), shapely.points(spots))
        costs = off_walls - 2 * np.minimum(off_corners, 1.8) + rng.random(len(spots))
        for x, y in spots[np.argsort(costs, kind="stable")[:12]].tolist():
            stood = person.model_copy(update={"room": room.id, "center": (x, y, size[2] / 2)})
            left = free.difference(footprint(stood).buffer(WALKER_RADIUS_M))
            if _pieces(left) <= _pieces(free):
                return _with(scene, stood)
    return scene


def _with(scene: Scene, person: SceneObject) -> Scene:
    note = Note(object=person.id, detail="added, for questions about a person")
    source = scene.source.model_copy(update={"substituted": (*scene.source.substituted, note)})
    return scene.model_copy(update={"objects": (*scene.objects, person), "source": source})


def _pieces(area: shapely.Geometry) -> int:
    return int((shapely.area(shapely.get_parts(area)) > 0.05).sum())


def portraits(crew: Crew) -> list[Shoot]:
    """Half face the eight compass points with a straight head; half show a turned head."""
    site = crew.site
    row = next((n for n, thing in enumerate(site.things) if thing.category == "person"), None)
    if row is None:
        return []
    double = Double.of(site, row)
    stands: dict[str, Floats] = {}

    def attempt(room: str, wish: tuple[int, str]) -> list[Camera] | None:
        if room not in stands:
            area = standing_room(site.scene, site.rooms[room], site.things[row])
            stands[room] = grid_in(area, 0.12)
        farthest_m = _FACE_PLAIN_M if wish[0] in _FACE_SHOWS_DEG else _DISTANCES_M[1]
        spots = stands[room]
        stances = crew.stances(room, 6, partial(_ahead, spots, farthest_m=farthest_m - 0.1))
        tried = (_portrait(crew, double, room, spots, *one, *wish) for one in stances)
        scored = [(_company(one, row), one.camera) for one in tried if one]
        score, best = max(scored, key=lambda pair: pair[0], default=(0, None))
        return [best] if best and score else None

    straight = crew.deal([(facing, "") for facing in range(0, 360, 45)])
    facings = {
        gaze: crew.deal([facing for facing in _FACE_SHOWS_DEG if abs(facing + turn - 180) < 90])
        for gaze, turn in _GAZES.items()
    }
    turned = ((next(facings[gaze]), gaze) for gaze in crew.deal(list(_GAZES)))
    return crew.collect(map(next, crew.deal([straight, turned])), attempt, tries=8)


def _ahead(
    spots: Floats, positions: Floats, headings: Floats, farthest_m: float = _DISTANCES_M[1]
) -> Bools:
    offsets = spots - positions[:, None, :2]
    distances = np.linalg.norm(offsets, axis=-1)
    central = np.abs(wrapped(bearing(offsets) - headings[:, None])) < math.radians(10)
    return np.asarray(central & (distances > _DISTANCES_M[0]) & (distances < farthest_m))


def _portrait(
    crew: Crew,
    double: Double,
    room: str,
    spots: Floats,
    position: Floats,
    heading: float,
    facing_deg: int,
    gaze: str,
) -> Glance | None:
    person = crew.site.things[double.row]
    spots = spots[_ahead(spots, position[None], np.array([heading]))[0]]
    distances = np.linalg.norm(spots - position[:2], axis=1)
    # Where a face looks is plain only from near.
    spread_m = 0.3 if facing_deg in _FACE_SHOWS_DEG else 2.5
    pick = (distances + crew.rng.uniform(0, spread_m, len(spots))).argmin()
    (x, y), distance = spots[pick].tolist(), distances[pick]
    facing = heading + math.radians(facing_deg) + crew.angle(-4, 4)
    to_lens = math.atan2(position[1] - y, position[0] - x)
    body_deg = math.degrees(wrapped(np.array(facing - to_lens)))
    if gaze and (abs(body_deg) > 50 or abs(body_deg + _GAZES[gaze]) > 85):
        return None
    center, rotation = (x, y, person.size[2] / 2), yaw_rotation(facing)
    pose = Pose(object=person.id, center=center, rotation=rotation, room=room, variant=gaze)
    tilt = math.atan2(position[2] - center[2], distance) + crew.angle(-3, 2)
    camera = Camera.looking(crew.lens, position, heading, tilt)
    box = Boxes.of([person.model_copy(update={"center": center, "rotation": rotation})])
    if ((box.corners()[0] - position) @ camera.frustum_normals().T).min() < 0:
        return None
    picture = Glance(crew.site, camera.model_copy(update={"moved": (pose,)}), double)
    outline = box.spread(_OUTLINE)[0]
    _, ids, surface_m, depths = picture.layers.look_up(outline, camera)
    unhidden = ((ids == person.index) | (surface_m > depths - 0.15)).all()
    return picture if picture.is_open and unhidden and picture.shown[double.row] == 1 else None


def _company(picture: Glance, row: int) -> float:
    """More for more objects, and for more sides of the person that have one; 0 for too few."""
    site, (pose,) = picture.site, picture.camera.moved
    others = np.flatnonzero(picture.plain & (np.arange(len(site.things)) != row))
    angles = bearing(site.boxes.centers[others] - pose.center) - picture.heading
    sides = len(set(np.rint(angles / (math.pi / 2)).astype(int) % 4))
    worth = float(site.worth[others].sum())
    return worth + 3 * sides if worth >= 2.3 and sides >= 2 else 0
