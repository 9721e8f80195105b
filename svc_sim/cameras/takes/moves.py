"""Views before and after a known move of the camera."""

import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from svc_sim.cameras.clips import Shoot
from svc_sim.cameras.takes.crew import Crew
from svc_sim.cameras.takes.glance import Glance
from svc_sim.cameras.takes.site import inside, lifted, toward
from svc_sim.geometry.arrays import Bools, Floats
from svc_sim.geometry.camera import Camera

_STEPS = {"forward": 0.0, "left": math.pi / 2, "back": math.pi, "right": -math.pi / 2}
_TURNS = {"turn left": 1, "turn right": -1}
_NODS = {"turn down": 1, "turn up": -1}
_NEAR_AND_FAR_M = 0.5


@dataclass(frozen=True)
class _Move:
    """A step on the level, at `bearing` left of the heading; a turn to the left; a nod down."""

    metres: float = 0.0
    bearing: float = 0.0
    turn: float = 0.0
    nod: float = 0.0

    def ends(self, positions: Floats, headings: Floats, share: float = 1.0) -> Floats:
        return positions + lifted(share * self.metres * toward(headings + self.bearing), 0)


def moves(crew: Crew) -> list[Shoot]:
    def attempt(room: str, names: tuple[str, ...]) -> list[Camera] | None:
        move = _draw(crew, names, (0.5, 1.2), (15, 40))
        for first, second in _try_out(crew, room, [move]):
            centers = crew.site.boxes.centers[first.shared_with(second)]
            depths = first.camera.project(centers)[1]
            if len(depths) >= 2 and np.ptp(depths) >= _NEAR_AND_FAR_M:
                return [first.camera, second.camera]
        return None

    steps = crew.deal([(name,) for name in _STEPS])
    turns = crew.deal([(name,) for name in (*_TURNS, *_NODS)])
    both = crew.deal(list(itertools.product(_STEPS, _TURNS)))
    kinds: list[Iterator[tuple[str, ...]]] = [*[steps] * 5, *[turns] * 3, *[both] * 2]
    return crew.collect(map(next, crew.deal(kinds)), attempt, tries=10)


def choices(crew: Crew) -> list[Shoot]:
    def attempt(room: str, names: tuple[str, ...]) -> list[Camera] | None:
        four = [_draw(crew, [names[n]], (0.7, 1.2), (25, 40)) for n in crew.rng.permutation(4)]
        return next(([one.camera for one in five] for five in _try_out(crew, room, four)), None)

    return crew.collect(crew.deal(list(itertools.combinations([*_STEPS, *_TURNS], 4))), attempt, 12)


def _draw(
    crew: Crew, names: Sequence[str], metres: tuple[float, float], degrees: tuple[float, float]
) -> _Move:
    step = next((name for name in names if name in _STEPS), None)
    return _Move(
        metres=round(crew.rng.uniform(*metres), 2) if step else 0.0,
        bearing=_STEPS[step] if step else 0.0,
        turn=sum(_TURNS.get(name, 0) for name in names) * crew.angle(*degrees),
        nod=sum(_NODS.get(name, 0) for name in names) * crew.angle(12, 25),
    )


def _try_out(crew: Crew, room: str, wanted: Sequence[_Move]) -> Iterator[list[Glance]]:
    """A start, then the view after each move, which shares an object with it."""
    site = crew.site

    def has_space(positions: Floats, headings: Floats) -> Bools:
        clear = np.ones(len(positions), bool)
        for move, share in itertools.product((one for one in wanted if one.metres), (1.0, 0.5)):
            ends = move.ends(positions[clear], headings[clear], share)
            clear[clear] = inside(site.floors[room], ends) & site.is_clear(ends)
        return clear

    for position, heading in crew.stances(room, 3, has_space):
        tilt = crew.angle(10, 20)
        found = [crew.look(position, heading, tilt)]
        if not found[0].is_open or found[0].richness < 2.5:
            continue
        for move in wanted:
            end = move.ends(position, np.array(heading))
            after = crew.look(end, heading + move.turn, tilt + move.nod)
            if not after.is_open or not len(after.shared_with(found[0])):
                break
            found.append(after)
        else:
            yield found
