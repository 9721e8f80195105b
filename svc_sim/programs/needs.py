"""What a program or a camera needs to know that a scan cannot tell it. Read from its source."""

import ast
from collections.abc import Iterator
from functools import lru_cache

from roomsight.records.generation import ProgramSource
from svc_sim.programs import library

UNMET = {
    "no_object_fronts": "it needs to know which way things face, and a scan does not say",
    "no_room_outlines": "it needs the rooms' outlines, which the scene lacks",
    "not_all_labelled": "it needs everything in view to be labelled, which in a scan it is not",
    "no_supports": "it needs to know what rests on what, and a scan does not say",
    "cannot_be_staged": "its camera adds or moves things, or needs their parts; a scan is fixed",
}
_WORDS = {
    "no_object_fronts": {".front", ".inward", "facing", "depth or width"},
    "no_room_outlines": {
        *(".floor_area", ".room", ".rooms", ".rooms_of", ".room_of", ".rooms_between"),
        *(".things_in", ".openings_of", ".wall_gap", ".regions", "region", "room", "room_type"),
    },
    "not_all_labelled": {".absent", ".missing", "maybe_category"},
}
_OF_OTHERS = {
    "not_all_labelled": {".things", ".objects", ".floor_standing", ".seen_in", ".uses"},
    "no_supports": {".support", ".support_of", ".resting_on", ".mount", ".stop_before"},
}
"""The library's programs use these only to pass over a question, never for an answer."""
_CAMERAS = {
    **dict.fromkeys(("walk", "orbit", "turn", "path", "photo", "panorama"), None),
    **dict.fromkeys(("pair", "views", "move", "choices"), None),
    **dict.fromkeys(("person", "motion", "close-up"), "cannot_be_staged"),
}


def camera_need(camera: str) -> str | None:
    """A key of `UNMET`. Any other camera, or camera program, works from the rooms' outlines."""
    return _CAMERAS.get(camera, "no_room_outlines")


@lru_cache(maxsize=256)
def program_need(program: ProgramSource) -> str | None:
    """A key of `UNMET`."""
    try:
        used = set(_words(ast.parse(program.source)))
    except (SyntaxError, ValueError, RecursionError):
        return None  # Running it names the fault.
    is_ours = library.programs().get(program.name) == program
    needs = [*_WORDS.items(), *(() if is_ours else _OF_OTHERS.items())]
    return next((need for need, words in needs if used & words), None)


def _words(tree: ast.AST) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute):
            yield f".{node.attr}"
        elif isinstance(node, ast.Call):
            yield ast.unparse(node.func).rpartition(".")[2]
            if ast.unparse(node.func) == "getattr":
                yield from (f".{one.value!s}" for one in node.args if isinstance(one, ast.Constant))
        elif isinstance(node, ast.alias) and node.asname:
            yield node.name
        elif isinstance(node, ast.Subscript | ast.Assign) and _is_size(node.value):
            is_safe = isinstance(node, ast.Subscript) and ast.unparse(node.slice) in (
                "2",
                ":2",
                "-1",
            )
            yield "" if is_safe else "depth or width"


def _is_size(node: ast.AST) -> bool:
    return isinstance(node, ast.Attribute) and node.attr == "size"
