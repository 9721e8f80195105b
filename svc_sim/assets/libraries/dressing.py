"""Choosing a library's models for the objects of a house. No box changes."""

import math
from collections.abc import Sequence

import numpy as np

from roomsight.hashing import derive_seed
from roomsight.records.assets import LibraryModel
from roomsight.records.scene import Credit, Scene, SceneObject
from svc_sim.assets.build import model_mesh, turn_to_fit
from svc_sim.assets.catalogue import CATALOGUE
from svc_sim.assets.libraries.fitting import MOST_STRETCH, stretch
from svc_sim.assets.libraries.library import Library
from svc_sim.assets.libraries.rays import Probe, grid
from svc_sim.geometry.arrays import Floats

_RESTS_WITHIN_M = 0.02


def dress(scene: Scene, library: Library | None, seed: int) -> Scene:
    """The house with `model` set on each object that one suits, and their authors credited.

    Any earlier choice is forgotten, so with no library every object is built-in again.
    """
    groups: dict[tuple[str, int], list[SceneObject]] = {}
    for thing in scene.objects:
        groups.setdefault((thing.category, thing.style), []).append(thing)
    chosen: dict[tuple[str, int], str] = {}
    credits: list[Credit] = []
    if library is not None:
        for key, things in sorted(groups.items()):
            draw = derive_seed(seed, scene.source.content_hash, *key)
            for model in _ranked(things, library, draw):
                if all(_suits_neighbours(thing, model, scene, library) for thing in things):
                    chosen[key] = model.id
                    break
        credits = [_credit(library.models[one], library) for one in sorted(set(chosen.values()))]
    objects = tuple(
        thing.model_copy(update={"model": chosen.get((thing.category, thing.style))})
        for thing in scene.objects
    )
    return scene.model_copy(update={"objects": objects, "credits": tuple(credits)})


def _ranked(things: Sequence[SceneObject], library: Library, draw: int) -> list[LibraryModel]:
    """Those of near proportions, in a random order that favours the nearest."""
    costs = []
    for model in library.models.values():
        if model.category == things[0].category and all(_is_variant(model, t) for t in things):
            kind = CATALOGUE[model.category]
            sizes = {thing.size for thing in things}
            worst = max(stretch(model.size, np.abs(turn_to_fit(kind, s)) @ s) for s in sizes)
            if worst <= MOST_STRETCH:
                luck = derive_seed(draw, model.id) / 2**48
                costs.append((math.log(worst, MOST_STRETCH) + luck, model.id))
    return [library.models[model] for _, model in sorted(costs)]


def _is_variant(model: LibraryModel, thing: SceneObject) -> bool:
    return model.variant == thing.variant or (model.variant, thing.variant) == ("bare", "")


def _suits_neighbours(
    thing: SceneObject, model: LibraryModel, scene: Scene, library: Library
) -> bool:
    loads = [other for other in scene.objects if other.support == thing.id]
    others = [o.center for o in scene.objects if o is not thing and o.support != thing.id]
    inside = (np.reshape(others, (-1, 3)) - thing.center) @ np.array(thing.rotation)
    # Our own mesh leaves room for what stands under a desk, say. A real one may not.
    if (np.abs(inside) < np.divide(thing.size, 2)).all(axis=1).any():
        return False
    if not loads:
        return True
    mesh = model_mesh(library, model.id, thing.size)
    probe = Probe(mesh.vertices[mesh.faces])
    return all(_rests(load, thing, probe) for load in loads)


def _rests(load: SceneObject, support: SceneObject, probe: Probe) -> bool:
    """Most of its underside meets the model, which nowhere rises into it or covers it."""
    spots = np.pad(grid(4, 0.4), ((0, 0), (0, 1)), constant_values=-0.5)
    underside = _in_frame(spots * load.size, load, support)
    heights = probe.heights(underside[:, :2], support.size[2] + 1)
    gaps = underside[:, 2].min() - heights
    return bool(gaps.min() >= -_RESTS_WITHIN_M and (gaps <= _RESTS_WITHIN_M).mean() >= 0.6)


def _in_frame(points: Floats, source: SceneObject, target: SceneObject) -> Floats:
    in_world = points @ np.transpose(source.rotation) + source.center
    return np.asarray((in_world - target.center) @ np.array(target.rotation))


def _credit(model: LibraryModel, library: Library) -> Credit:
    return Credit(
        model=model.id,
        title=model.title,
        author=model.author,
        licence=model.licence,
        library=library.name,
    )
