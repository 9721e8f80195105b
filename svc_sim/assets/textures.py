"""Procedural grey textures. Each tiles, and multiplies the colour of its surface."""

from functools import cache

import numpy as np

from svc_sim.assets.mesh import Mesh, Texture
from svc_sim.geometry.arrays import Floats

SIDE_PX = 256
_TILE_M = {
    Texture.PLAIN: 1.0,
    Texture.WOOD: 0.8,
    Texture.FABRIC: 0.5,
    Texture.STONE: 0.9,
    Texture.BRUSHED: 0.6,
    Texture.WICKER: 0.4,
    Texture.PLANKS: 1.3,
    Texture.TILES: 1.4,
    Texture.CARPET: 1.0,
    Texture.PLASTER: 1.6,
    Texture.PARQUET: 1.2,
    Texture.WALL_TILES: 1.0,
    Texture.STRIPES: 0.9,
    Texture.PLAID: 0.6,
    Texture.LEATHER: 0.7,
    Texture.CREASES: 1.3,
}


@cache
def texture_layers() -> Floats:
    """All textures, (len(Texture), SIDE_PX, SIDE_PX), from 0 to 1."""
    rng = np.random.default_rng(0)
    rows, columns = np.mgrid[:SIDE_PX, :SIDE_PX]

    def noise(across_px: float, down_px: float) -> Floats:
        # Blurring in the frequency domain wraps round, so the result tiles.
        waves = np.fft.fftfreq(SIDE_PX) * 2 * np.pi
        blur = np.exp(-((waves * across_px) ** 2 + (waves[:, None] * down_px) ** 2) / 2)
        field = np.fft.ifft2(np.fft.fft2(rng.normal(size=(SIDE_PX, SIDE_PX))) * blur).real
        return np.asarray(field / field.std())

    board = rows // 32
    along_board = (columns + rng.integers(SIDE_PX, size=8)[board]) % SIDE_PX
    joints = (rows % 32 == 0) | (along_board == 0)
    tile_shades = rng.uniform(-0.03, 0.03, (4, 4))[rows // 64, columns // 64]
    weave = np.where((rows // 16 + columns // 16) % 2, rows, columns)
    layers = {
        Texture.PLAIN: np.ones((SIDE_PX, SIDE_PX)),
        Texture.WOOD: 0.92 + 0.03 * noise(30, 1) + 0.022 * noise(40, 5),
        Texture.FABRIC: 0.94 + 0.025 * noise(0.8, 0.8) + 0.01 * noise(6, 6),
        Texture.STONE: 0.96 + 0.015 * noise(1, 1) - 0.1 * np.exp(-((noise(16, 10) * 6) ** 2)),
        Texture.BRUSHED: 0.95 + 0.018 * noise(50, 0.7),
        Texture.WICKER: 0.7 + 0.3 * np.abs(np.sin(weave * np.pi / 8)),
        Texture.PLANKS: rng.uniform(0.8, 0.96, 8)[board] + 0.03 * noise(22, 0.8) - 0.28 * joints,
        Texture.TILES: 0.95 + tile_shades - 0.26 * ((rows % 64 < 2) | (columns % 64 < 2)),
        Texture.CARPET: 0.91 + 0.04 * noise(0.7, 0.7) + 0.012 * noise(9, 9),
        Texture.PLASTER: 0.975 + 0.007 * noise(1, 1) + 0.004 * noise(12, 12),
    }
    turned = (rows // 64 + columns // 64) % 2 == 1
    across, along = np.where(turned, columns, rows), np.where(turned, rows, columns)
    grain = np.where(turned, noise(0.8, 18), noise(18, 0.8))
    slats = rng.uniform(0.8, 0.96, (16, 8))[across // 16, along // 64 * 2 + turned]
    grout = (rows % 32 < 2) | ((columns + rows // 32 * 32) % 64 < 2)
    checks = (rows % 64 < 26) * 0.13 + (columns % 64 < 26) * 0.13
    layers |= {
        Texture.PARQUET: slats + 0.03 * grain - 0.2 * ((across % 16 == 0) | (along % 64 == 0)),
        Texture.WALL_TILES: 0.985 + 0.008 * noise(14, 9) - 0.15 * grout,
        Texture.STRIPES: layers[Texture.PLASTER] - 0.055 * (columns % 64 < 28),
        Texture.PLAID: layers[Texture.FABRIC] + 0.04 - checks,
        Texture.LEATHER: 0.92 + 0.012 * noise(0.8, 0.8) + 0.03 * noise(14, 10),
        Texture.CREASES: 0.92
        + 0.012 * noise(0.8, 0.8)
        + 0.04 * _relief(noise(20, 9), noise(7, 14)),
    }
    return np.array([np.clip(layers[texture], 0, 1) for texture in Texture], np.float32)


def _relief(*fields: Floats) -> Floats:
    """Ridges along the zeros of each field, lit from one side."""
    height = np.sum([-np.sqrt(field**2 + 0.1) for field in fields], axis=0)
    slope = height - np.roll(height, (2, 1), axis=(0, 1))
    return np.asarray(slope / slope.std())


def tile_sizes_m() -> Floats:
    return np.array([_TILE_M[texture] for texture in Texture], np.float32)


def texture_coordinates(mesh: Mesh) -> Floats:
    """Per vertex, its position as seen along its normal's main axis, counted in tiles."""
    across = np.array([[1, 2], [0, 2], [0, 1]])[np.abs(mesh.normals).argmax(axis=1)]
    flat = np.take_along_axis(mesh.vertices, across, axis=1)
    return np.asarray(flat / tile_sizes_m()[mesh.textures][:, None])
