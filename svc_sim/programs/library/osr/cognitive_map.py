"""The cell of every instance of three categories, on a 10 by 10 grid over a panorama's room.

The grid cuts the bounding rectangle of the floor of the camera's room into equal cells. Facing the
panorama's middle column, x runs from 0 at the left to 9 at the right, and y from 0 at the wall
ahead to 9 at the wall behind. A cell holds an object's centre; a centre inside a wall goes to the
nearest cell. The answer is JSON, with categories in the order asked and cells sorted by x, then y.

Every wall is within 1 degree of square to the middle column. The room is not open to another, and
90% of its floor plan shows. Every instance that shows is in the room and plainly visible, and its
centre is at least 0.15 of a cell from the next cell. There are at most eight in all, and no doors,
doorways or kitchen counters.
"""

from roomsight.questions import (
    Answer,
    Decline,
    Program,
    Scene,
    Thing,
    bearing,
    category,
    from_camera,
    points_on,
)

UNPLACED = ("door", "doorway", "kitchen counter")
GRID = (
    "Cut the rectangle that bounds the floor of the camera's room into 10 by 10 equal cells. "
    "Facing the middle of the panorama, x runs from 0 (left wall) to 9 (right wall), and y from 0 "
    "(wall ahead) to 9 (wall behind)."
)
FORM = (
    'Reply with one JSON object such as {"name": [[x, y], [x, y]]}, keeping the names in order '
    "and sorting each list by x, then y."
)


def extents(scene: Scene) -> list[tuple[float, float]]:
    """The least and most that the floor reaches to the camera's right, and ahead of it."""
    corners = [from_camera(scene.views[0], (*corner, 0)) for corner in scene.rooms[0].floor]
    return [(min([c[n] for c in corners]), max([c[n] for c in corners])) for n in (0, 1)]


def on_grid(scene: Scene, thing: Thing) -> tuple[float, float]:
    (left, right), (back, front) = extents(scene)
    across, ahead, _ = from_camera(scene.views[0], thing.center)
    return (10 * (across - left) / (right - left), 10 * (front - ahead) / (front - back))


def cell(place: float) -> int:
    return min(9, max(0, int(place)))


def room_fault(scene: Scene) -> str | None:
    room, facing = scene.rooms[0], scene.views[0].heading
    turns = [bearing(corner, facing, room.floor[n - 1]) for n, corner in enumerate(room.floor)]
    if any(1 < turn % 90 < 89 for turn in turns):
        return "not_square_to_a_wall"
    if room.open_to or len(scene.rooms) > 1:
        return "room_is_open"
    return "floor_not_seen" if room.seen < 0.9 else None


def kind_fault(scene: Scene, kind: str) -> str | None:
    if any(thing.room != scene.rooms[0].id for thing in scene.all(kind)):
        return "also_seen_in_another_room"
    places = [place for thing in scene.all(kind) for place in on_grid(scene, thing)]
    if any(cell(place - 0.15) != cell(place + 0.15) for place in places):
        return "near_cell_border"
    return "unclear_extent" if kind in UNPLACED else None


def propose(scene: Scene) -> list[dict[str, list[str]]]:
    """Lists that share no category."""
    kinds = [kind for kind in scene.kinds if kind_fault(scene, kind) is None]
    lists = len(kinds) // 3
    return [{"kinds": kinds[first::lists][:3]} for first in range(lists)]


def answer(scene: Scene, kinds: list[str]) -> Answer | Decline:
    faults = [room_fault(scene), *[kind_fault(scene, kind) for kind in kinds]]
    if faults[0] == "not_square_to_a_wall":
        return Decline("not_square_to_a_wall")
    (left, right), (back, front) = extents(scene)
    things, entries, told = [], [], []
    evidence = [("room's width", right - left, "m"), ("room's depth", front - back, "m")]
    for kind in kinds:
        cells = sorted([([cell(v) for v in on_grid(scene, t)], t.id) for t in scene.all(kind)])
        entries.append(f'"{kind}": {[place for place, _ in cells]}')
        for thing in [scene.thing(name) for _, name in cells]:
            across, ahead, _ = from_camera(scene.views[0], thing.center)
            spans = [max(across - left, 0), max(front - ahead, 0)]
            evidence.append((f"{kind} from the left wall", spans[0], "m"))
            evidence.append((f"{kind} from the wall ahead", spans[1], "m"))
            told.append(f"{kind} {spans[0]:.2f} m and {spans[1]:.2f} m")
            things.append(thing)
    faults.append("too_many" if len(things) > 8 else None)
    value = "{" + ", ".join(entries) + "}"
    return Answer(
        value,
        objects=things,
        evidence=evidence,
        rationale=f"Facing the middle of the panorama, the room is {right - left:.2f} m wide and "
        f"{front - back:.2f} m deep. From the left wall and the wall ahead, the centers are: "
        f"{'; '.join(told)}. In tenths of the room, rounded down, that gives {value}.",
        doubt=[*[fault for fault in faults if fault], None][0],
        drawing=points_on(things),
    )


PROGRAM = Program(
    family="osr/cognitive_map",
    wordings=[
        GRID + " Which cell holds the center of each object of these kinds: {kinds}? " + FORM,
        "Map these objects from above, each by its center: {kinds}. " + GRID + " " + FORM,
        "Find every one of these in this panorama: {kinds}. " + GRID + " In which cell is each "
        "centered? " + FORM,
        "I am drawing a floor plan from this 360-degree picture. " + GRID + " Give me the cell "
        "of the center of each of these, however many there are: {kinds}. " + FORM,
    ],
    slots={"kinds": category(3)},
    answer=answer,
    propose=propose,
    camera="panorama",
)
