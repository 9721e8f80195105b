"""Which category a thing is, from the words of its ids. The head noun comes last."""

import re
from dataclasses import dataclass

from roomsight.records.scene import Mount, Vec3
from svc_sim.assets.catalogue import CATALOGUE, Category, find_category
from svc_sim.importers import vocabulary

_OPAQUE_ID = re.compile(r"[0-9a-f]{20,}|[\W\d_]*", re.IGNORECASE)
_WORD = re.compile(r"[A-Z]+s?(?![a-z])|[A-Z]?[^\W\dA-Z_]+|\d+[a-zA-Z]?(?![a-z])")
_BY_PLACE: dict[str, dict[Mount, str]] = {
    "lamp": {"floor": "floor lamp", "surface": "table lamp", "ceiling": "ceiling light"},
    "light": {"ceiling": "ceiling light"},
    "clock": {"wall": "wall clock", "surface": "alarm clock"},
    "phone": {"surface": "telephone"},
}
_MOVED: dict[tuple[str, Mount], str] = {
    ("photo frame", "wall"): "painting",
    ("painting", "surface"): "photo frame",
    ("alarm clock", "wall"): "wall clock",
    ("monitor", "wall"): "tv",
    ("floor lamp", "surface"): "table lamp",
}


@dataclass(frozen=True)
class Match:
    category: Category
    words: str
    """What the file calls it."""
    near: bool = False
    """Our category is close to what the words say, but not the same."""


def split_words(text: str) -> list[str]:
    """`LivingRoom`, `living_room` and `living room` all give the same lower-case words."""
    return [word.lower() for word in _WORD.findall(text.replace("'s", "").replace("RoboTHOR", ""))]


def name_words(text: str) -> list[str]:
    """The words of an id or name, without its serial numbers. Empty for hexadecimal ids."""
    if _OPAQUE_ID.fullmatch(text):
        return []
    words = split_words(text)
    return [word for word in words if word == "3d" or (len(word) > 1 and word.isalpha())]


def match_asset(asset_id: str, mount: Mount, size: Vec3 | None = None) -> Match | None:
    words = name_words(asset_id)
    if not asset_id.startswith("RoboTHOR"):
        return match_words(words, mount, size)
    # These end in a product's name, as in `RoboTHOR_dining_table_antas`.
    heads = (match_words(words[:count], mount, size) for count in range(len(words), 0, -1))
    return next(filter(None, heads), None)


def match_words(words: list[str], mount: Mount, size: Vec3 | None = None) -> Match | None:
    """The category that the words name, or None. `size` tells kinds of table apart."""
    said = " ".join(words)
    if mount == "surface" and vocabulary.IMITATIONS.intersection(words[:1]):
        return None
    for phrase in _readings(words):
        for start in range(len(phrase)):
            head = "".join(phrase[start:])
            if head in vocabulary.NOT_WHAT_THEY_END_IN:
                return None
            name, near = _look_up(head, mount, size)
            if name is None:
                continue
            plain = vocabulary.PLAIN_MODIFIERS.issuperset(phrase[:start])
            if head in vocabulary.MANY_MEANINGS and not plain:
                return None
            moved = _MOVED.get((name, mount))
            return Match(CATALOGUE[moved or name], said, near or moved is not None)
    return None


def _readings(words: list[str]) -> list[list[str]]:
    """The phrase, and then without trailing words that do not change what it names."""
    cut = next((n for n, word in enumerate(words) if n and word in vocabulary.PREPOSITIONS), None)
    words = words[:cut]
    if "of" in words and find_category("".join(words[-3:])) is None:
        before, after = words[: words.index("of")], words[words.index("of") + 1 :]
        words = after if before and before[-1] in vocabulary.COLLECTIVES else before
    readings = [words]
    while words and (words[-1] in vocabulary.PLAIN_MODIFIERS - {"glass"} | vocabulary.COLLECTIVES):
        words = words[:-1]
        readings.append(words)
    return readings


def _look_up(head: str, mount: Mount, size: Vec3 | None) -> tuple[str | None, bool]:
    """The category's name, and whether it is only a near match."""
    for form in (head, head.removesuffix("s")):
        several = form != head
        if form in vocabulary.NEAR_MATCHES:
            return vocabulary.NEAR_MATCHES[form], True
        if form in vocabulary.SYNONYMS:
            return vocabulary.SYNONYMS[form], several
        # Only cameras place people: a file's "human" is a statue, a toy or a model of anatomy.
        if (category := find_category(form)) and category.name != "person":
            return category.name, several or form == category.plural.replace(" ", "")
        if name := _BY_PLACE.get(form, {}).get(mount):
            return name, name == "alarm clock"
        if form == "table" and mount == "floor":
            return _kind_of_table(size), True
    return None, False


def _kind_of_table(size: Vec3 | None) -> str:
    length, height = (max(size[:2]), size[2]) if size else (1.5, 0.75)
    if length < 0.75:
        return "side table"
    return "coffee table" if height < 0.58 else "dining table"
