"""Light, shadow and ambient occlusion, baked into vertex colours once for all frames."""

from typing import NamedTuple

import numpy as np

from svc_sim.assets.kit.shapes import unit
from svc_sim.assets.mesh import Mesh, Texture
from svc_sim.geometry.arrays import Floats
from svc_sim.render.lamps import Rig, Sources
from svc_sim.render.world import Body, World

_SOURCES_PER_VERTEX = 4
_OCCLUSION_REACH_M = 0.5
_OCCLUSION_RAYS = 12
_LIFT_M = 0.006  # Keeps a ray from meeting the surface that it starts on.
_RUG_TOP_M = 0.02
_GAMMA = 0.62
_KNEE = 0.74
"""Brighter colours are eased towards white, so that white things keep their shading."""
_GLOSS = {Texture.PLAIN: 0.16, Texture.BRUSHED: 0.3, Texture.STONE: 0.12, Texture.WOOD: 0.07}
_GLOSS[Texture.LEATHER] = 0.14
_GLOSSES = np.array([_GLOSS.get(texture, 0) for texture in Texture])


class _Beams(NamedTuple):
    """From each vertex to its nearest sources: (vertices, sources), and 3 for `directions`."""

    directions: Floats
    squared_m: Floats
    powers: Floats
    shine: Floats
    """The share of each source's light that the surface catches."""


class Lighting:
    """Each room has its own colour, brightness and direction of light, set by its style."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._rooms = {room.id: room for room in world.scene.rooms}
        self._rigs: dict[str, Rig] = {}

    def lit_colors(self, body: Body) -> Floats:
        if body not in self._world.lit:
            self._world.lit[body] = self._bake(body)
        return self._world.lit[body]

    def _rig(self, room: str) -> Rig:
        if room not in self._rigs:
            self._rigs[room] = Rig.of(self._rooms[room], self._world.scene.openings)
        return self._rigs[room]

    def _bake(self, body: Body) -> Floats:
        mesh = body.mesh
        if (mesh.glow == 1).all():
            return mesh.colors
        origins = (mesh.vertices + mesh.normals * _LIFT_M)[:, None]
        # Furniture has few vertices, some buried in other parts, so deep shade would smear.
        reach_m, strength = (_OCCLUSION_REACH_M, 0.62) if _takes_shadows(body) else (0.25, 0.5)
        closed = self._world.blocked(origins, _hemispheres(mesh.normals) * reach_m).mean(axis=1)
        # A door has two rooms, and each of its sides shows the brighter light.
        rigs = [self._rig(room) for room in sorted(body.rooms)[:2]]
        shown = np.max([self._shade(body, rig, origins, 1 - strength * closed) for rig in rigs], 0)
        over = np.maximum(shown - _KNEE, 0)
        shown += (1 - _KNEE) * np.tanh(over / (1 - _KNEE)) - over
        shown += (mesh.colors - shown) * mesh.glow[:, None]
        return np.asarray(shown.clip(0, 1), np.float32)

    def _shade(self, body: Body, rig: Rig, origins: Floats, unhidden: Floats) -> Floats:
        mesh, is_shell = body.mesh, body.index == 0
        lamps = self._beams(body, origins, rig.lamps)
        weights = lamps.powers / (lamps.squared_m + 2)
        # Far from every lamp a surface is dimmer, but never dark.
        from_lamps = (lamps.shine * weights).sum(axis=1) / weights.sum(axis=1) ** 0.75 * 1.08
        windows = self._beams(body, origins, rig.windows)
        from_windows = np.tanh(
            (windows.shine * windows.powers * 4 / (windows.squared_m + 3)).sum(1)
        )
        from_around = (
            1 + mesh.normals @ rig.side + mesh.normals[:, 2] * (-0.2 if is_shell else 0.08)
        )
        if not _takes_shadows(body):
            # Furniture takes no cast shadows, so it darkens towards the floor instead.
            unhidden = unhidden * np.interp(mesh.vertices[:, 2], (0, 0.9), (0.82, 1))
        # A rug's cells share no vertices, so smoothing would outline them.
        passes = 2 if is_shell else 0 if _takes_shadows(body) else 1
        amounts = [
            _smoothed(amount * unhidden, mesh, passes)
            for amount in (from_lamps, from_windows, from_around)
        ]
        light = np.transpose(amounts) @ np.array([rig.lamplight, rig.daylight, rig.ambient])
        if not is_shell:
            # As the eye does, discount the light's colour, so that a white thing stays white.
            light = (light + light[:, 1:2]) / 2
        shown = mesh.colors * light**_GAMMA
        return np.asarray(shown if is_shell else _polished(shown, mesh, rig, lamps, unhidden))

    def _beams(self, body: Body, origins: Floats, sources: Sources) -> _Beams:
        mesh, nearest = body.mesh, np.arange(len(sources.spots))[None]
        if len(sources.spots) > _SOURCES_PER_VERTEX:
            ranks = (sources.spots**2).sum(axis=1) - 2 * mesh.vertices @ sources.spots.T
            nearest = np.argpartition(ranks, _SOURCES_PER_VERTEX, axis=1)[:, :_SOURCES_PER_VERTEX]
        offsets = sources.spots.astype(np.float32)[nearest] - origins
        squared = _dot(offsets, offsets) + 1e-6
        directions = offsets / np.sqrt(squared)[..., None]
        shine = np.clip(_dot(directions, mesh.normals[:, None]) * 0.88 + 0.12, 0, 1)
        if sources.aims.any():
            shine *= np.sqrt(np.clip(-_dot(directions, sources.aims[nearest]), 0, 1))
        if _takes_shadows(body) and (lit := shine > 0).any():
            starts = np.broadcast_to(origins, offsets.shape)
            shine[lit] *= ~self._world.blocked(starts[lit], offsets[lit])
        return _Beams(directions, squared, sources.powers[nearest], shine)


def _takes_shadows(body: Body) -> bool:
    """Floors, walls and rugs have vertices enough, and none buried."""
    return body.index == 0 or float(body.mesh.vertices[:, 2].max()) < _RUG_TOP_M


def _polished(shown: Floats, mesh: Mesh, rig: Rig, lamps: _Beams, unhidden: Floats) -> Floats:
    """With highlights, and on steel the light and dark bands of a mirrored room."""
    to_eye = unit(rig.eye.astype(np.float32) - mesh.vertices)
    mirrored = mesh.normals * 2 * _dot(to_eye, mesh.normals)[:, None] - to_eye
    glint = (np.maximum(_dot(lamps.directions, mirrored[:, None]), 0) ** 8).sum(axis=1).clip(0, 1)
    bands = np.sin(np.arctan2(mirrored[:, 1], mirrored[:, 0]) * 7) * (1 - mirrored[:, 2] ** 2)
    shown = shown * (1 + 0.2 * bands * (mesh.textures == Texture.BRUSHED))[:, None]
    gloss = _GLOSSES.take(mesh.textures, mode="clip")
    return np.asarray(shown + (1 - shown) * (gloss * glint * unhidden)[:, None])


def _hemispheres(normals: Floats) -> Floats:
    """Cosine-weighted directions round each normal: (vertices, rays, 3)."""
    steps = np.arange(_OCCLUSION_RAYS) + 0.5
    radius, turn = np.sqrt(steps / _OCCLUSION_RAYS), steps * np.pi * (3 - 5**0.5)
    local = np.stack([radius * np.cos(turn), radius * np.sin(turn), np.sqrt(1 - radius**2)], -1)
    helper = np.where(np.abs(normals[:, 2:]) < 0.9, [0.0, 0.0, 1.0], [1.0, 0.0, 0.0])
    tangent = np.cross(helper, normals)
    tangent /= np.linalg.norm(tangent, axis=1, keepdims=True) + 1e-9
    return np.asarray(local @ np.stack([tangent, np.cross(normals, tangent), normals], axis=1))


def _smoothed(values: Floats, mesh: Mesh, passes: int) -> Floats:
    """Average each vertex with its triangles, which hides the steps of few rays."""
    corners = mesh.faces.ravel()
    counts = np.bincount(corners, minlength=len(values))
    first, second, third = mesh.faces.T
    for _ in range(passes):
        of_faces = np.repeat((values[first] + values[second] + values[third]) / 3, 3)
        values = (np.bincount(corners, of_faces, len(values)) + values) / (counts + 1)
    return values


def _dot(first: Floats, second: Floats) -> Floats:
    return np.asarray(np.einsum("...i,...i->...", first, second))
