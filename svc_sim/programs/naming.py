"""Which things and categories a question may name."""

from collections import Counter
from collections.abc import Sequence, Set

from roomsight.records.scene import Scene, SceneObject
from svc_sim.assets.catalogue import CATALOGUE, find_synonym, squash
from svc_sim.cameras.sightings import GLIMPSE_PIXELS, Sightings

_GENERAL_WORDS = ("table", "lamp", "clock", "phone", "light", "basket")
"""Each covers the categories whose names end in it."""
ANY_TABLE = "table"
"""A scan's label that does not say which kind."""
_TABLES = {name for name in CATALOGUE if name.endswith(" table")} | {
    "desk",
    "nightstand",
    "tv stand",
}


def glimpsed_beyond(
    scene: Scene, things: Sequence[SceneObject], seen: Sightings | None
) -> list[SceneObject]:
    """What is not in the rooms filmed, though a viewer may think that it is."""
    inside = {thing.id for thing in things}
    # A door or doorway belongs to one room, but is as much in the room on its other side.
    rooms = {thing.room for thing in things}
    nearby = {opening.object for opening in scene.openings if rooms.intersection(opening.rooms)}
    if seen:
        nearby |= {name for name, counts in seen.pixels.items() if max(counts) >= GLIMPSE_PIXELS}
    return [thing for thing in scene.objects if thing.id in nearby and thing.id not in inside]


def spellings(categories: Set[str]) -> dict[str, list[str]]:
    """The categories that each squashed word means: by name, plural, synonym or general word."""
    meant: dict[str, list[str]] = {}
    for name in sorted(categories):
        known, general = find_synonym(name), name.rpartition(" ")[2]
        words = [name, known.name, known.plural, *known.aliases] if known else [name]
        words += [general] if general in _GENERAL_WORDS else []
        forms = (squash(word) + ending for word in words for ending in ("", "s"))
        for form in dict.fromkeys(forms):
            meant.setdefault(form, []).append(name)
    return meant


def unclear_names(
    things: Sequence[SceneObject], glimpsed: Sequence[SceneObject], visible: Set[str]
) -> dict[str, str]:
    """The categories, here or not, that a question may not name, with the reason."""
    # Later reasons replace earlier ones.
    categories = {thing.category: "not_visible" for thing in things if thing.id not in visible}
    categories |= {thing.category: "also_seen_in_another_room" for thing in glimpsed}
    for thing in (*things, *glimpsed):
        if thing.category in CATALOGUE:
            mistaken_for = CATALOGUE[thing.category].confusable_as(thing.variant)
            categories |= dict.fromkeys(mistaken_for, "could_be_mistaken")
    present = {thing.category for thing in (*things, *glimpsed) if thing.room is not None}
    if ANY_TABLE in present:
        rivals = _TABLES | {ANY_TABLE} if present & _TABLES else _TABLES
        categories |= dict.fromkeys(sorted(rivals), "could_be_mistaken")
    return categories


def bar_names(
    things: Sequence[SceneObject], glimpsed: Sequence[SceneObject], visible: Set[str]
) -> dict[str, dict[str, str]]:
    """By kind of slot, the ids or category names that cannot fill it, with the reason."""
    categories = unclear_names(things, glimpsed, visible)
    counts = Counter(thing.category for thing in things)
    unique = {t.id: categories[t.category] for t in things if t.category in categories}
    unique |= {thing.id: "not_unique" for thing in things if counts[thing.category] > 1}
    present = {name: reason for name, reason in categories.items() if name in counts}
    return {"unique": unique, "category": present, "maybe_category": present}
