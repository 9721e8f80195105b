"""Takes and reels. A take is the pictures of one item; a reel is takes that are filmed together."""

from collections.abc import Sequence
from typing import cast

from roomsight.cameras import FILMS, OF_ROOMS, CameraName, described_camera
from roomsight.records.base import Record
from roomsight.records.generation import Capture
from roomsight.records.scene import Scene
from svc_sim.cameras.clips import Shoot, plan_clips, trial_layers, trial_sightings
from svc_sim.cameras.described import (
    Described,
    is_film,
    is_too_far,
    shows_whole_rooms,
    wider_scopes,
)
from svc_sim.cameras.sightings import Sightings, measure_sightings
from svc_sim.cameras.takes import plan_takes
from svc_sim.dataset.phrasing import phrased
from svc_sim.geometry.camera import Camera
from svc_sim.programs.facts import Facts, gather_facts
from svc_sim.programs.layout import Layout
from svc_sim.render import World

_FRAMES_PER_REEL = 128
_STILLS = "stills"


class Take(Record):
    id: str
    camera: str
    rooms: tuple[str, ...]
    cameras: list[Camera]
    guess: Sightings = Sightings(pixels={}, shown={}, floor_seen=0, min_pixels=0)
    """What small trial frames show. A job guesses only if it must choose which takes to film."""
    described: Described | None = None

    @property
    def source(self) -> str:
        """What the kinds of question that use it have as their `camera`."""
        return self.described.key if self.described else self.camera


class Reel(Record):
    takes: list[Take]
    layout: Layout

    def facts(self, scene: Scene, take: Take, seen: Sightings, camera: str = "") -> Facts:
        """`camera` fixes the scope, in place of the take's own."""
        camera = camera or take.camera
        facts = gather_facts(
            scene, self.layout, take.cameras, seen, camera=camera, rooms=take.rooms
        )
        return phrased(facts, camera)


def is_stills(reel: str) -> bool:
    """Only some of such a reel's takes end up in the dataset. Any other reel is one take."""
    return reel.startswith(_STILLS)


def shoots(
    world: World, camera: CameraName, capture: Capture, count: int, seed: int
) -> list[Shoot]:
    if camera in ("walk", "orbit", "turn"):
        return list(plan_clips(world, capture.model_copy(update={"camera": camera}), seed))
    return plan_takes(world, camera, capture, count, seed)


def takes_of(world: World, camera: CameraName, planned: Sequence[Shoot]) -> list[Take]:
    return [guessed(world, take) for take in unguessed_takes(camera, planned)]


def unguessed_takes(camera: CameraName, planned: Sequence[Shoot]) -> list[Take]:
    return [
        Take(id=f"{camera}{number}", camera=camera, rooms=shoot.rooms, cameras=shoot.cameras)
        for number, shoot in enumerate(planned)
        if shoot.cameras
    ]


def guessed(world: World, take: Take) -> Take:
    if take.described:
        return take
    shoot = Shoot(take.rooms, take.cameras)
    guess = trial_sightings(world, shoot, cast(CameraName, take.camera))
    return take.model_copy(update={"guess": guess})


def described_takes(world: World, described: Described, planned: Sequence[Shoot]) -> list[Take]:
    """Less any that repeats another, or whose depths could not be stored."""
    scene = world.scene
    takes: list[Take] = []
    for shoot in planned:
        cameras = shoot.cameras
        is_repeat = any(take.cameras == cameras for take in takes)
        if not cameras or is_repeat or any(is_too_far(scene, camera) for camera in cameras):
            continue
        frames = [(camera, trial_layers(world, camera)) for camera in cameras]
        for rooms in (*wider_scopes(scene, shoot.rooms, cameras), shoot.rooms):
            guess = measure_sightings(scene, rooms, frames)
            if shows_whole_rooms(scene, rooms, guess):
                break
        takes.append(
            Take(
                id=f"{described.key}-{len(takes)}",
                camera=described_camera(film=is_film(cameras), of_rooms=False),
                rooms=rooms,
                cameras=cameras,
                guess=guess,
                described=described,
            )
        )
    return takes


def into_reels(takes: Sequence[Take]) -> dict[str, list[Take]]:
    """Lighting a house costs more than a few frames of it, so stills share reels."""
    reels: dict[str, list[Take]] = {}
    frames = 0
    for take in takes:
        if take.camera in FILMS:
            reels[take.id] = [take]
        else:
            reels.setdefault(f"{_STILLS}{frames // _FRAMES_PER_REEL}", []).append(take)
            frames += len(take.cameras)
    return reels


def rooms_in_scope(scene: Scene, takes: Sequence[Take]) -> tuple[str, ...]:
    """A picture may show any room, through a doorway."""
    if len(takes) == 1 and takes[0].camera in OF_ROOMS:
        return takes[0].rooms
    return tuple(room.id for room in scene.rooms)
