"""What makes a house the same house. Its split rests on this, so it must never change."""

from collections.abc import Iterable, Sequence

from roomsight.hashing import hash_values
from roomsight.records.scene import Vec2, Vec3


def layout_hash(floors: Iterable[Iterable[Vec2]], things: Iterable[tuple[str, Vec3]]) -> str:
    """Hash floors and placed things to the centimetre, in whatever order they are listed."""

    def centimetres(point: Sequence[float]) -> list[int]:
        return [round(value * 100) for value in point]

    return hash_values(
        sorted(sorted(map(centimetres, floor)) for floor in floors),
        sorted((kind, centimetres(center)) for kind, center in things),
    )
