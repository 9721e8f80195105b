"""Every camera but the walk, orbit and turn: a few pictures each, posed to be asked about."""

from collections.abc import Callable

import numpy as np

from roomsight.cameras import CameraName
from roomsight.hashing import derive_seed
from roomsight.records.generation import Capture
from svc_sim.cameras.clips import Shoot
from svc_sim.cameras.takes import (
    close_up,
    motion,
    moves,
    overlook,
    pairs,
    panorama,
    path,
    person,
    photo,
    rooms,
    views,
)
from svc_sim.cameras.takes.crew import Crew
from svc_sim.cameras.takes.person import with_person
from svc_sim.cameras.takes.site import site_of
from svc_sim.render.world import World

__all__ = ["plan_takes", "with_person"]

_PLANNERS: dict[CameraName, Callable[[Crew], list[Shoot]]] = {
    "corners": rooms.corners,
    "top-down": rooms.top_down,
    "tour": rooms.tour,
    "path": path.paths,
    "photo": photo.photos,
    "close-up": close_up.close_ups,
    "overlook": overlook.overlooks,
    "person": person.portraits,
    "panorama": panorama.panoramas,
    "pair": pairs.pairs,
    "views": views.views,
    "move": moves.moves,
    "motion": motion.motions,
    "choices": moves.choices,
}


def plan_takes(
    world: World, camera: CameraName, capture: Capture, count: int, seed: int
) -> list[Shoot]:
    """Up to `count` varied takes. `corners`, `top-down` and `tour` ignore `count`."""
    if not world.scene.rooms:
        return []
    rng = np.random.default_rng(derive_seed(seed, world.scene.source.content_hash, camera))
    return _PLANNERS[camera](Crew(site_of(world), capture, count, rng))
