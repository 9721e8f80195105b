"""Writing a question from a wording, and recognising a wording in someone else's question."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import filterfalse

from roomsight.cameras import OF_ROOMS
from roomsight.records.generation import ProgramSource, Question
from svc_sim.assets.catalogue import CATALOGUE
from svc_sim.programs.nouns import is_object_name
from svc_sim.programs.runtime import describe
from svc_sim.programs.spec import PLACE, PLACEHOLDER, ProgramSpec, WordingSpec

ONE_ROOM, WHOLE_HOME = "this room", "this home"
FILMED_ROOM, FILMED_SPACE = "the room being filmed", "the open-plan space being filmed"
SHOWN_ROOM, SHOWN_SPACE = "the room shown", "the open-plan space shown"
FILMED_AREA = "the area being filmed"
"""Of a scan, where nothing says that it is one room."""
PICTURE, PICTURES, PANORAMA = OF_PICTURES = "this picture", "these pictures", "this panorama"
_PLACES = "|".join(
    [
        "(?:this|the) (?:room|home|house|scene)",
        *(FILMED_ROOM, FILMED_SPACE, SHOWN_ROOM, SHOWN_SPACE, FILMED_AREA, *OF_PICTURES),
    ]
)

_OBJECT_SLOTS = ("unique", "category", "maybe_category")
_NAME = r"(?:[\w{}'/-]{1,40} ){0,3}?[\w{}'/-]{1,40}"
_BETWEEN_NAMES = "(?:, | and | or )"
_NAMES = f"{_NAME}(?:(?:, {_NAME}){{1,11}}| (?:and|or) {_NAME})(?: (?:and|or) {_NAME})??"
NUMBER_WORDS = (
    *("zero", "one", "two", "three", "four", "five", "six"),
    *("seven", "eight", "nine", "ten", "eleven", "twelve"),
)
_BOILERPLATE = re.compile(
    r"</?(?:image|video)\w*>|these are frames of a video\.|"
    r"answer with the option's letter from the given choices directly\.?|"
    r"please answer the question using a single word or phrase\.?"
)
_LOOKALIKES = str.maketrans("\u2018\u2019\u201c\u201d\u2010\u2011\u2013\u2212", "''\"\"----")


@dataclass(frozen=True)
class Match:
    program: ProgramSource
    wording: int
    texts: dict[str, str]
    """What stands in each placeholder."""
    unknown_name: str | None = None
    """A phrase in a slot that may not be an object's name, and so may change the question."""


def plural(name: str) -> str:
    return CATALOGUE[name].plural if name in CATALOGUE else f"{name}s"


def write(wording: WordingSpec, names: Mapping[str, Sequence[str]]) -> str:
    """Raises KeyError for a placeholder that `names` lacks."""

    def fill(found: re.Match[str]) -> str:
        return ", ".join(plural(name) if found[2] else name for name in names[found[1]])

    return PLACEHOLDER.sub(fill, wording.text)


def normalise(text: str) -> str:
    """Drop differences that cannot change the meaning: case, spacing, quotes and spelling."""
    text = unicodedata.normalize("NFKC", text).translate(_LOOKALIKES).casefold()
    text = _BOILERPLATE.sub(" ", " ".join(text.replace("\\n", " ").replace("\u200b", "").split()))
    text = re.sub(r"(met|cent)re(?=s?\b)", r"\1er", " ".join(text.split()))
    return re.sub(r" ?([?.,:]) ?", r"\1 ", re.sub(r", (or|and) ", r" \1 ", text)).strip(' ?."')


def fits_a_wording(question: str, spec: ProgramSpec) -> bool:
    text = normalise(question)
    return any(_pattern(spec, wording).fullmatch(text) for wording in spec.wordings)


def recognise(question: Question, programs: Sequence[ProgramSource]) -> Match | None:
    """The wording that the question fits word for word; of several, one that names only objects."""
    doubtful = None
    for match in fitting_wordings(question, programs):
        if match.unknown_name is None:
            return match
        doubtful = doubtful or match
    return doubtful


def fitting_wordings(question: Question, programs: Sequence[ProgramSource]) -> Iterator[Match]:
    text = normalise(question.question)
    for program in programs:
        spec = describe(program)
        slots = [slot.name for slot in spec.slots if slot.kind in _OBJECT_SLOTS]
        for position, wording in enumerate(spec.wordings):
            found = _pattern(spec, wording).fullmatch(text)
            if found is None:
                continue
            texts = found.groupdict() if wording.loose else _tidied(spec, found.groupdict())
            # "In this picture" is another question than "in this room".
            of_pictures = spec.camera not in (None, *OF_ROOMS)
            if PLACE in texts and (texts[PLACE] in OF_PICTURES) != of_pictures:
                continue
            names = [name for slot in slots if slot in texts for name in texts[slot].split(", ")]
            unknown = None if wording.loose else next(filterfalse(is_object_name, names), None)
            yield Match(program, position, texts, unknown)


def _tidied(spec: ProgramSpec, texts: dict[str, str]) -> dict[str, str]:
    """Numbers in figures, and lists joined by commas alone, as `write` has them."""
    for slot in (slot for slot in spec.slots if slot.name in texts):
        text = texts[slot.name]
        if slot.kind in ("view", "number") and text in NUMBER_WORDS:
            texts[slot.name] = str(NUMBER_WORDS.index(text))
        elif slot.count is not None:
            texts[slot.name] = re.sub(f"{_BETWEEN_NAMES}(?:the )?", ", ", text)
    return texts


@lru_cache(maxsize=4096)
def _pattern(spec: ProgramSpec, wording: WordingSpec) -> re.Pattern[str]:
    slots = {slot.name: slot for slot in spec.slots}
    # Placeholders are hidden from `normalise`, which would change their case and colons.
    names = [found[1] for found in PLACEHOLDER.finditer(wording.text)]
    literals = normalise(PLACEHOLDER.sub("\0", wording.text)).split("\0")
    pattern, seen = re.escape(literals[0]), set()
    for name, literal in zip(names, literals[1:], strict=True):
        slot = slots.get(name)
        if name == PLACE:
            blank = _PLACES
        elif slot is None or wording.loose:
            blank = ".{1,1000}?"
        elif slot.kind == "choice":
            blank = "|".join(re.escape(normalise(choice)) for choice in slot.listed)
        elif slot.kind in ("view", "number"):
            blank = "|".join([r"\d{1,9}(?:\. \d{1,9})?", *NUMBER_WORDS])
        else:
            blank = _NAME if slot.count is None else _NAMES
        pattern += f"(?P={name})" if name in seen else f"(?P<{name}>{blank})"
        pattern += re.escape(literal)
        seen.add(name)
    return re.compile(pattern)
