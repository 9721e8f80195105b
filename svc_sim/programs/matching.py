"""Finding the program that an exemplar asks for. Anything short of a sure fit needs a model."""

import ast
import re
from collections.abc import Sequence
from functools import lru_cache

from roomsight.questions import COMPASS, FOUR_WAYS
from roomsight.records.generation import ProgramSource, Question
from svc_sim.assets.catalogue import CATALOGUE
from svc_sim.programs.candidates import Kind
from svc_sim.programs.knowledge import USES
from svc_sim.programs.options import option_number, picture_option
from svc_sim.programs.runtime import describe
from svc_sim.programs.wording import normalise, recognise

_MOST_CHOICES = 8
_WORD = re.compile("[a-z]+")
_SHARED_PHRASES = [
    *(name for name, _, _ in FOUR_WAYS),
    *COMPASS,
    *(f"{kind.name} {kind.plural}" for kind in CATALOGUE.values()),
    *(use["purpose"].casefold() for use in USES),
    picture_option(0),
]


def match_exemplar(exemplar: Question, programs: Sequence[ProgramSource]) -> tuple[Kind, int] | str:
    """The kind of question and the wording that it fits; or why it needs a model."""
    match = recognise(exemplar, programs)
    if match is None:
        return "its wording fits no program, so it needs a model to write one"
    program, spec = match.program, describe(match.program)
    if match.unknown_name:
        return f"{match.unknown_name!r} is not a known kind of object, so it needs a model"
    options = [normalise(option) for option in exemplar.options]
    numbers = [option_number(option, spec.unit) for option in exemplar.options]
    is_numeric = not spec.options_from and not _lists_options(program)
    if is_numeric and len(numbers) > 1 and None not in numbers and len(numbers) != spec.choices:
        choices = min(len(numbers), _MOST_CHOICES)
        name = f"{program.name}-{choices}-options"
        return Kind(name=name, program=program, choices=choices), match.wording
    # Options that the program could never offer mean that something else is being asked.
    offerable = _strings(program) | {n for text in match.texts.values() for n in text.split(", ")}
    parts = {part for option in options for part in option.split(", ")}
    unknown = [part for part in parts if part not in offerable and "{" not in part]
    if spec.camera:
        unknown = [part for part in unknown if not _could_compose(program, part)]
    if unknown and not spec.options_from:
        return f"its wording fits {program.name} but its options do not, so it needs a model"
    return Kind(name=program.name, program=program), match.wording


def _could_compose(program: ProgramSource, option: str) -> bool:
    """Some programs put their options together, from their own words, names and directions."""
    own = " ".join([*_strings(program), *_SHARED_PHRASES])
    return set(_WORD.findall(option)) <= set(_WORD.findall(own))


@lru_cache(maxsize=256)
def _strings(program: ProgramSource) -> frozenset[str]:
    nodes = (node for node in ast.walk(ast.parse(program.source)) if isinstance(node, ast.Constant))
    return frozenset(normalise(node.value) for node in nodes if isinstance(node.value, str))


@lru_cache(maxsize=256)
def _lists_options(program: ProgramSource) -> bool:
    nodes = ast.walk(ast.parse(program.source))
    return any(isinstance(node, ast.keyword) and node.arg == "options" for node in nodes)
