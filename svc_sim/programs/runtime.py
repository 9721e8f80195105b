"""Calling a program: natively if it is one of the library's, word for word; else in the sandbox."""

import importlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache, partial
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from roomsight.errors import describe_invalid
from roomsight.records.generation import ProgramSource
from svc_sim.programs import library
from svc_sim.programs.harness import RoomsightHarness
from svc_sim.programs.sandbox import Call, ProgramError, sandboxed
from svc_sim.programs.spec import Binding, ProgramSpec, Reply

T = TypeVar("T")
_SPEC = TypeAdapter(ProgramSpec)
_BINDINGS = TypeAdapter(list[Binding])
_REPLIES = TypeAdapter(list[Reply])
_NAMES: TypeAdapter[dict[str, str | list[str]] | None] = TypeAdapter(
    dict[str, str | list[str]] | None
)


class Session:
    """A loaded program. Any call may raise `ProgramError`, after which it is of no more use."""

    def __init__(self, name: str, call: Call) -> None:
        self.name = name
        self._call = call
        self.spec = self._checked(_SPEC, "describe")

    def enter(self, facts: dict[str, Any]) -> None:
        """Set the scene that later calls are about."""
        self._call("enter", [facts])

    def propose(self) -> list[Binding]:
        return self._checked(_BINDINGS, "propose")

    def answer(self, bindings: Sequence[Binding]) -> list[Reply]:
        replies = self._checked(_REPLIES, "answer", list(bindings))
        if len(replies) != len(bindings):
            raise ProgramError(f"{self.name}.py: it did not answer every binding once")
        return replies

    def read(self, texts: dict[str, str]) -> dict[str, str | list[str]] | None:
        return self._checked(_NAMES, "read", texts)

    def _checked(self, shape: TypeAdapter[T], method: str, *arguments: Any) -> T:
        try:
            return shape.validate_python(self._call(method, list(arguments)))
        except ValidationError as error:
            raise ProgramError(f"{self.name}.py: {describe_invalid(error)}") from None


@contextmanager
def open_program(program: ProgramSource, *, sandbox: bool = False) -> Iterator[Session]:
    """`sandbox` sends a library program there too."""
    if not sandbox and library.programs().get(program.name) == program:
        module = importlib.import_module(library.module_name(program.name))
        yield Session(program.name, partial(_call, program.name, RoomsightHarness(module.PROGRAM)))
    else:
        with sandboxed(program) as call:
            yield Session(program.name, call)


def _call(name: str, harness: RoomsightHarness, method: str, values: list[Any]) -> Any:
    """A scene that trips one program must not cost the others their items."""
    try:
        return getattr(harness, method)(*values)
    except (ArithmeticError, LookupError, TypeError, ValueError) as error:
        raise ProgramError(f"{name}.py: {type(error).__name__}: {error}") from error


@lru_cache(maxsize=256)
def describe(program: ProgramSource) -> ProgramSpec:
    with open_program(program) as session:
        return session.spec
