"""Materials, and the palette that a style stands for."""

import random
from dataclasses import dataclass
from typing import NamedTuple

from roomsight.records.scene import Vec3
from svc_sim.assets.mesh import Texture


class Material(NamedTuple):
    color: Vec3
    texture: Texture = Texture.PLAIN
    glow: float = 0.0

    def shaded(self, factor: float) -> "Material":
        """Darker under 1, lighter over it."""
        red, green, blue = (min(1.0, channel * factor) for channel in self.color)
        return self._replace(color=(red, green, blue))

    def textured(self, texture: Texture) -> "Material":
        return self._replace(texture=texture)


def paint(code: str, texture: Texture = Texture.PLAIN, glow: float = 0.0) -> Material:
    """A material from six hexadecimal digits of sRGB."""
    red, green, blue = (channel / 255 for channel in bytes.fromhex(code))
    return Material((red, green, blue), texture, glow)


def palette(codes: str, texture: Texture = Texture.PLAIN) -> tuple[Material, ...]:
    return tuple(paint(code, texture) for code in codes.split())


def contrast(first: Material, second: Material) -> float:
    """The difference in lightness, 0 to 1."""
    return abs(sum(first.color) - sum(second.color)) / 3


BLACK = paint("1d1e21")
CHARCOAL = paint("3a3c41")
GREY = paint("8c9096")
WHITE = paint("f1f0ec")
PORCELAIN = paint("f6f7f7")
PAPER = paint("f3efe2")
CHROME = paint("c3c8ce")
STEEL = paint("b4b8bd", Texture.BRUSHED)
BRASS = paint("bf9b4e")
RED = paint("c0332b")
DARK_GLASS = paint("1a222b")
DISPLAY = paint("62e0c0", glow=0.9)
LAMPLIGHT = paint("fff3d6", glow=0.9)

WOODS = palette("d2b48a c19a6b b08552 9a6a3f 86583a 6b4630 503728 a5623c 9b8a76", Texture.WOOD)
PAINTS = palette("efede6 e6dfcf d5d8d6 9fae9b 7d93a3 46566b 4a4c50 f2f1ee")
FABRICS = palette(
    "8d9196 5d6269 c9bda6 ddd5c4 46607f 35506b 5d7b6a 3f6b6e a8603f 8a3f3f c59b45 7a5a43 b58d8a",
    Texture.FABRIC,
)
BRIGHTS = palette("c2413a dd7f35 e0b53e 4f9460 2f8f95 3a6fb5 2c4678 7b5aa0 d1788f")
GLAZES = palette("eeeae0 dfe6e8 7fa6bd 3f6690 8fb0a0 c9764f d9b65e b5504a 55595f")
METALS = (CHROME, CHROME, BRASS, paint("2b2c2f"), paint("2b2c2f"), paint("8a8d92"))
APPLIANCES = (paint("f0f1f0"), paint("f0f1f0"), STEEL, STEEL, paint("e9e2cf"), paint("54575c"))
LEATHERS = palette("8a5230 a5683a 5e3a28 3c3a3b 7a3530", Texture.LEATHER)
STONES = palette("e8e5df cfc8bb 9b9a98 45464a c9b79c", Texture.STONE)


@dataclass(frozen=True)
class Look:
    """Depends on the style alone, so a table and chairs of one style match."""

    wood: Material
    painted: Material
    carcass: Material
    """The wood or the paint: what cupboards are made of."""
    fabric: Material
    trim: Material
    """A second fabric, always unlike the first."""
    bright: Material
    glaze: Material
    metal: Material
    appliance: Material
    stone: Material
    upholstery: Material
    """The fabric, or leather: what sofas and armchairs are covered in."""

    @classmethod
    def of(cls, style: int) -> "Look":
        rng = random.Random(f"look {style}")

        def vary(options: tuple[Material, ...]) -> Material:
            return rng.choice(options).shaded(rng.uniform(0.92, 1.04))

        wood, painted = vary(WOODS), vary(PAINTS)
        fabric, trim = (cloth.shaded(rng.uniform(0.92, 1.1)) for cloth in rng.sample(FABRICS, 2))
        return cls(
            wood=wood,
            painted=painted,
            carcass=wood if rng.random() < 0.62 else painted,
            fabric=fabric,
            trim=trim,
            bright=vary(BRIGHTS),
            glaze=vary(GLAZES),
            metal=rng.choice(METALS),
            appliance=rng.choice(APPLIANCES),
            stone=vary(STONES),
            upholstery=vary(LEATHERS) if rng.random() < 0.2 else fabric,
        )
