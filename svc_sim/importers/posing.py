"""Chooses the variant of each mesh, and which way round it goes inside the file's box."""

import numpy as np

from svc_sim.geometry.arrays import Floats
from svc_sim.importers.frames import QUARTER_TURN, level_frame
from svc_sim.importers.piece import DEPTH, HEIGHT, WIDTH, Piece
from svc_sim.importers.rooms import Plan

_COUNTER_RUN_M = 0.6
_ROUND_WORDS = frozenset({"round", "circular", "oval"})
_BUILT_ALONG_THE_BOX = frozenset({"book", "pillow", "cell phone", "remote control"})


def straighten(piece: Piece, holodeck: bool) -> None:
    """Allow for tilts that belong to the file's asset and would be wrong for our mesh."""
    heights = np.abs(piece.rotation[2])
    if heights[HEIGHT] > 0.9999:
        piece.rotation = level_frame(piece.rotation)
    elif holodeck and not piece.exact and piece.size.argmin() == HEIGHT:
        # Holodeck lays thin assets on their backs, but our flat things are built lying flat.
        if piece.category.name in _BUILT_ALONG_THE_BOX:
            up = int(heights.argmax())
            piece.size[[up, HEIGHT]] = piece.size[[HEIGHT, up]]
        else:
            piece.rotation = level_frame(piece.rotation)


def choose_variant(piece: Piece, plan: Plan) -> None:
    variants = piece.category.variants
    if "wall" in variants and piece.mount == "wall":
        piece.variant = "wall"
    elif "round" in variants and _ROUND_WORDS & set(piece.words.split()):
        piece.variant = "round"
    elif "bare" in variants and _brings_its_own(piece):
        piece.variant = "bare"
    elif "u" in variants and (shapes := _counter_shapes(piece)):
        _shape_counter(piece, shapes, plan)


def _turn(piece: Piece, turn: Floats) -> None:
    order = np.abs(turn).argmax(axis=0).tolist()
    piece.rotation = piece.rotation @ turn
    piece.size, piece.least = piece.size[order], piece.least[order]
    piece.implied = {order.index(axis): source for axis, source in piece.implied.items()}


def _brings_its_own(piece: Piece) -> bool:
    if any(thing.category.name in piece.category.absent_when_bare for thing in piece.load):
        return True
    inside = (piece.file_offset(thing)[HEIGHT] < piece.size[HEIGHT] / 2 for thing in piece.load)
    return piece.category.open_shelves and any(inside)


def _counter_shapes(piece: Piece) -> tuple[str, ...]:
    if min(piece.size[DEPTH], piece.size[WIDTH]) < _COUNTER_RUN_M + 0.3:
        return ()
    if "_C_" in piece.asset or " u shape" in f" {piece.words}":
        return ("u",)
    if "_L_" in piece.asset or " l shape" in f" {piece.words}":
        return "l-right", "l-left"
    return ()


def _shape_counter(piece: Piece, shapes: tuple[str, ...], plan: Plan) -> None:
    """Take the shape that is under most of the things on it, and that opens into the room."""

    def merit(choice: tuple[int, str]) -> float:
        quarters, shape = choice
        turn = np.linalg.matrix_power(QUARTER_TURN, quarters)
        half = np.abs(turn.T) @ piece.size / 2
        held = 0
        for thing in piece.load:
            x, y, _ = piece.file_offset(thing) @ turn
            left, right = y > half[1] - _COUNTER_RUN_M, y < _COUNTER_RUN_M - half[1]
            on_wing = (left and shape != "l-right") or (right and shape != "l-left")
            held += bool(x < _COUNTER_RUN_M - half[0] or on_wing)
        ahead, _ = plan.wall_towards(piece.room, piece.center, (piece.rotation @ turn)[:, 0])
        return held - 100 * bool(ahead < half[0] + 0.3) - 0.5 * (quarters != 0)

    quarters, piece.variant = max(((n, shape) for n in range(4) for shape in shapes), key=merit)
    _turn(piece, np.linalg.matrix_power(QUARTER_TURN, quarters))
