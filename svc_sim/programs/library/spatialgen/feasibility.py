"""Whether object A, kept upright and turned its narrow way, would pass between objects B and C.

The gap is the least distance between their boxes, from 0.2 to 2 m, with nothing else in it. Of the
gap and the shorter side of A's footprint, one is at least 1.4 times the other. All three are in one
room. At least 75% of A shows, and 60% of B and of C; three top corners of A's box are in frame, so
that both its sides can be judged. The gap shows from side to side at its narrowest, at half the
height of the lower of B and C. The target is a point on each, in the order of their letters.
"""

from collections.abc import Sequence

from roomsight.questions import (
    Answer,
    Decline,
    Program,
    Scene,
    Thing,
    bearing,
    floor_distance,
    heading,
    in_picture,
    points_on,
    unnamed,
)

# These fill their boxes, so their width, and the gap beside them, is what it seems.
SOLID = ["bed", "nightstand", "wardrobe", "dresser", "desk", "armchair", "sofa", "ottoman", "box"]
SOLID += ["tv stand", "bookshelf", "shelving unit", "cabinet", "refrigerator", "stove", "piano"]
SOLID += ["washing machine", "dryer", "trash can", "laundry basket", "safe", "suitcase", "bathtub"]
SOLID += ["coffee table", "side table", "dining table", "chair", "stool", "cart", "bench", "toilet"]


Point = Sequence[float]


def between(start: Point, end: Point, share: float) -> list[float]:
    return [start[n] + share * (end[n] - start[n]) for n in range(len(start))]


def nearest_on(start: Point, end: Point, point: Point) -> list[float]:
    along, toward = heading(start, end), heading(start, point)
    share = (along[0] * toward[0] + along[1] * toward[1]) / floor_distance(start, end) ** 2
    return between(start, end, min(1, max(0, share)))


def holds(thing: Thing, point: Point) -> bool:
    outline = thing.footprint
    if not thing.bottom < point[2] < thing.top or floor_distance(thing.center, point) > max(
        thing.size
    ):
        return False
    return (
        len({bearing(p, heading(p, outline[n - 1]), point) > 0 for n, p in enumerate(outline)}) == 1
    )


def gap_shows(scene: Scene, a: Thing, b: Thing) -> bool:
    photo, height = scene.views[0], min(a.top, b.top) / 2
    spans = [
        (corner, nearest_on(other.footprint[n - 1], end, corner))
        for one, other in [(a, b), (b, a)]
        for corner in one.footprint
        for n, end in enumerate(other.footprint)
    ]
    least = min([floor_distance(*span) for span in spans])
    for start, end in [span for span in spans if floor_distance(*span) < least + 0.05]:
        places = [[*between(start, end, share), height] for share in (0.15, 0.5, 0.85)]
        sights = [between(p, photo.position, step / 40) for p in places for step in range(1, 30)]
        is_hidden = any(holds(thing, point) for thing in scene.things for point in sights)
        # The corner of a wall that juts into the gap would narrow it.
        walls = [floor_distance(places[1], p) for room in scene.rooms for p in room.floor]
        if min(walls, default=least) < least / 2:
            return False
        if not is_hidden and all(in_picture(photo, place) for place in places):
            return True
    return False


def answer(scene: Scene, mover: Thing, a: Thing, b: Thing) -> Answer | Decline:
    photo, gap, width = scene.views[0], scene.gap(a, b), min(mover.size[:2])
    if any(t.category not in SOLID or t.mount != "floor" for t in (mover, a, b)):
        return Decline("unclear_extent")
    others = [t for t in scene.things if t.mount == "floor" and t.top > 0.1 and t not in (a, b)]
    if a.room != b.room or any(max(scene.gap(t, a), scene.gap(t, b)) < gap for t in others):
        return Decline("no_clear_gap")
    if not 0.2 <= gap <= 2:
        return Decline("no_clear_gap")
    if scene.shown_in(mover, photo) < 0.75 or min([scene.shown_in(t, photo) for t in (a, b)]) < 0.6:
        return Decline("never_seen_whole")
    corners = [p for p in mover.footprint if in_picture(photo, (*p, mover.top))]
    if mover.room != a.room or len(corners) < 3:
        return Decline("never_seen_whole")
    spots = [spot for spot in [scene.spot(t, photo) for t in (mover, a, b)] if spot is not None]
    apart = [abs(p.x - q.x) + abs(p.y - q.y) for n, p in enumerate(spots) for q in spots[:n]]
    if len(spots) < 3 or min([spot.inset for spot in spots]) < 0.011 or min(apart) < 0.1:
        return Decline("too_small_to_mark")
    if not gap_shows(scene, a, b):
        return Decline("no_clear_gap")
    fits = width < gap
    clear = gap >= 1.4 * width if fits else width >= max(1.4 * gap, 1.15 * scene.surface_gap(a, b))
    return Answer(
        "yes" if fits else "no",
        objects=[mover, a, b],
        options=["yes", "no"],
        evidence=[("gap", gap, "m"), (f"width of {mover.category}", width, "m")],
        rationale=f"The gap between the {a.category} B and the {b.category} C is {gap:.2f} m, and "
        f"the {mover.category} A is {width:.2f} m across at its narrowest. So it "
        f"{'fits' if fits else 'does not fit'}.",
        doubt=None if clear else "near_tie",
        drawing=points_on([mover, a, b], photo),
        marks=[("ABC"[n], spot) for n, spot in enumerate(spots)],
    )


def propose(scene: Scene) -> list[dict[str, Thing]]:
    solid = [t for t in scene.things if t.category in SOLID and scene.visible_in(t)]
    gaps = [(a, b) for n, a in enumerate(solid) for b in solid[:n] if 0.2 <= scene.gap(a, b) <= 2]
    return [{"mover": t, "a": a, "b": b} for a, b in gaps for t in solid if t not in (a, b)]


PROGRAM = Program(
    family="spatialgen/feasibility",
    wordings=[
        "Kept upright but turned any way you like, could object A be slid through the gap between "
        "objects B and C?",
        "Is the space between objects B and C wide enough for object A to pass, upright and turned "
        "its narrowest way?",
        "Without tipping or lifting it, would the object marked A fit between those marked B and "
        "C? It may be turned.",
        "Object A is pushed along the floor with its narrower side leading. Would it go through "
        "the gap between objects B and C?",
    ],
    slots={"mover": unnamed(), "a": unnamed(), "b": unnamed()},
    answer=answer,
    unordered=["a", "b"],
    propose=propose,
    camera="overlook",
)
