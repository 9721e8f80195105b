"""The public names, arguments and flags, a line each. `make promise` adds them to released.txt."""

import argparse
import inspect
import typing
from importlib import import_module
from pathlib import Path

from pydantic import BaseModel

from roomsight.cli.arguments import build_parser

RELEASED = Path(__file__).with_name("released.txt")
MODULES = (
    "roomsight",
    "roomsight.benchmarks",
    "roomsight.benchmarks.layout",
    "roomsight.blind.guesser",
    "roomsight.captures",
    "roomsight.client.assets",
    "roomsight.client.jobs",
    "roomsight.drawings",
    "roomsight.errors",
    "roomsight.exporting.example",
    "roomsight.exporting.export",
    "roomsight.exporting.format",
    "roomsight.questions",
    "roomsight.records.checks",
    "roomsight.records.item",
    "roomsight.records.llm",
    "roomsight.records.manifest",
    "roomsight.records.scene",
    "roomsight.records.scoring",
    "roomsight.training.result",
    "svc_eval.rewards",
    "svc_llm.backends.base",
    "svc_parser.protocol",
    "svc_sim.assets",
    "svc_sim.houses",
    "svc_sim.render",
)


def surface(modules=MODULES):
    lines = set(of_command(build_parser()))
    for module in map(import_module, modules):
        own = [
            name
            for name, one in vars(module).items()
            if name[0] != "_" and getattr(one, "__module__", None) == module.__name__
        ]
        for name in getattr(module, "__all__", own):
            lines.update(of_object(f"{module.__name__}.{name}", getattr(module, name)))
    return lines


def of_command(parser):
    needs = [
        action.option_strings[0] if action.option_strings else action.dest
        for action in parser._actions
        if action.required and not isinstance(action, argparse._SubParsersAction)
    ]
    yield f"{parser.prog}: needs {' '.join(needs) or 'nothing'}"
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for inner in action.choices.values():
                yield from of_command(inner)
            continue
        for flag in action.option_strings or [action.dest]:
            yield f"{parser.prog}: {flag}"
            yield from (f"{parser.prog}: {flag} {choice}" for choice in action.choices or ())


def of_object(name, thing):
    yield name
    if inspect.isfunction(thing):
        yield from of_call(name, thing)
    elif inspect.isclass(thing):
        fields = thing.model_fields if issubclass(thing, BaseModel) else {}
        yield from (f"{name}.{field}" for field in fields)
        for base in (one for one in thing.__mro__ if one.__module__.startswith(("roomsi", "svc_"))):
            for member in (*vars(base), *vars(base).get("__annotations__", ())):
                if member == "__init__" or not member.startswith(("_", "model_config")):
                    yield from of_object(f"{name}.{member}", getattr(thing, member, None))


def of_call(name, function):
    given = inspect.signature(function).parameters.values()
    named = [one for one in given if one.kind not in (one.VAR_KEYWORD, one.VAR_POSITIONAL)]
    # A new argument with no default changes this line, and so counts as a break.
    yield f"{name}({', '.join(one.name for one in named if one.default is one.empty)})"
    for place, one in enumerate(given):
        if one.kind is one.POSITIONAL_OR_KEYWORD and one.name != "self":
            yield f"{name}: {one.name} at {place}"
        elif one.kind is one.KEYWORD_ONLY:
            yield f"{name}: {one.name}="
        elif one.kind is one.VAR_KEYWORD and typing.get_origin(one.annotation) is typing.Unpack:
            keywords = typing.get_args(one.annotation)[0].__annotations__
            yield from (f"{name}: {keyword}=" for keyword in keywords)


def released():
    return set(RELEASED.read_text().splitlines())


if __name__ == "__main__":
    RELEASED.write_text("".join(f"{line}\n" for line in sorted(released() | surface())))
