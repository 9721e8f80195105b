"""Carrying a user's local files to the store, under keys that are hashes of their contents."""

import ast
import contextlib
import json
import re
import zlib
from collections.abc import Iterable, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from roomsight.errors import InputError, describe_invalid
from roomsight.hashing import hash_bytes, hash_values
from roomsight.reading.houses import HouseText, house_files, read_houses
from roomsight.reading.meshes import is_mesh_scene, read_mesh_scene
from roomsight.reading.text import MAX_TEXT_CHARS, BrokenArchiveError, parse_json, read_text
from roomsight.records.generation import Input, ProgramSource, Skipped
from roomsight.records.meshes import Framing
from roomsight.store import Store

INPUTS_PREFIX = "inputs/"
_MAX_MESH_BYTES = 2 * 2**30
HINT_LEAD = "Written to this hint:"
"""Starts the last paragraph of such a program's docstring."""


def put_houses(
    store: Store, paths: Sequence[Path], limit: int | None = None, framing: Framing | None = None
) -> tuple[list[Input], list[Skipped]]:
    """The first `limit` houses, by name, and the files that could not be read."""
    houses: list[tuple[Path, Input]] = []
    unreadable: list[tuple[Path, InputError]] = []
    files, put_mesh = house_files(paths), cache(partial(_put_mesh, store))
    if framing and not any(map(is_mesh_scene, files)):
        raise InputError("scene-up and scene-unit apply to scenes of meshes, and these are not")

    def read(path: Path) -> Iterable[HouseText]:
        if not is_mesh_scene(path):
            return read_houses(path)
        scene = read_mesh_scene(path, put_mesh).model_copy(update={"framing": framing or Framing()})
        place = path.name if scene.original_id in path.name else scene.original_id
        return [HouseText(scene.original_id, place, scene.model_dump_json())]

    for path in files:
        if len(houses) == limit:
            break
        try:
            for house in read(path):
                key = put_text(store, house.text)
                houses.append((path, Input(name=safe_name(house.name), place=house.place, key=key)))
                if len(houses) == limit:
                    break
        except BrokenArchiveError:
            raise
        except InputError as error:
            unreadable.append((path, error))
    if not houses:
        raise InputError("\n".join(str(error) for _, error in unreadable[:10]))
    skipped = [
        Skipped(what=path.name, reason=str(error).removeprefix(f"{path}: "))
        for path, error in unreadable
    ]
    return _named_apart(houses), skipped


def _put_mesh(store: Store, path: Path) -> Input:
    try:
        if path.stat().st_size > _MAX_MESH_BYTES:
            raise InputError(f"{path}: is over {_MAX_MESH_BYTES >> 30} GB")
        data = path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror})") from None
    return Input(name=safe_name(path.stem), place=path.name, key=_put_bytes(store, data))


def _named_apart(houses: Sequence[tuple[Path, Input]]) -> list[Input]:
    """No house keeps a name that another could claim: a question would reach the wrong one."""
    keys: dict[str, set[str]] = {}
    for _, house in houses:
        keys.setdefault(house.name.casefold(), set()).add(house.key)
    named: dict[str, Input] = {}
    for path, house in houses:
        name, folder = house.name, path.resolve().parent.name
        if len(keys[name.casefold()]) > 1:
            name = safe_name(f"{folder}_{name}")
            house = house.model_copy(update={"place": f"{folder}/{house.place}"})
        while name.casefold() in named:
            name = f"{name[:70]}-{hash_values(name, house.key, len(named))[:6]}"
        named[name.casefold()] = house.model_copy(update={"name": name})
    return sorted(named.values(), key=lambda house: house.name)


def scene_spellings(text: str) -> list[str]:
    """The scene names that a user's text may mean, best first: it may be a file or a video."""
    *folders, last = text.replace("\\", "/").split("/")
    stem = re.sub(r"(\.[A-Za-z]\w{1,4})+$", "", last)
    meanings = [text, "_".join([*folders[-1:], stem]), stem]
    return [safe_name(meaning).casefold() for meaning in meanings]


def put_document(store: Store, path: Path) -> Input:
    text = json.dumps(parse_json(read_text(path), path))
    return Input(name=safe_name(path.stem), place=path.name, key=put_text(store, text))


def put_library(store: Store, name: str, path: Path) -> Input:
    return Input(name=name, place=name, key=_put_bytes(store, path.read_bytes()))


def is_uploaded(store: Store, key: str) -> bool:
    """Requests name files by these keys alone, so they can reach nothing else in the store."""
    return bool(re.fullmatch(INPUTS_PREFIX + "[0-9a-f]{64}", key)) and store.exists(key)


def load_document(store: Store, stored: Input) -> Any:
    """The JSON value of an input. Errors do not repeat its place."""
    if not is_uploaded(store, stored.key):
        raise InputError("was never uploaded")
    data = store.get(stored.key)
    if data.startswith(b"\x1f\x8b"):
        data = _unzipped(data)
    try:
        return parse_json(data.decode("utf-8-sig", "replace"), "")
    except InputError as error:
        raise InputError(str(error).removeprefix(": ")) from None


def read_programs(paths: Sequence[Path]) -> list[ProgramSource]:
    """Each path is a Python file or a folder of them."""
    programs: dict[str, ProgramSource] = {}
    for path in paths:
        files = sorted(path.glob("[!_.]*.py")) if path.is_dir() else [path]
        if not files:
            raise InputError(f"{path}: the folder holds no .py file")
        for file in files:
            try:
                program = ProgramSource(name=safe_name(file.stem), source=read_text(file))
            except ValidationError as error:
                raise InputError(f"{file}: {describe_invalid(error)}") from None
            if programs.setdefault(program.name, program) != program:
                raise InputError(f"{file}: another program is also named {program.name!r}")
    return sorted(programs.values(), key=lambda program: program.name)


def docstring_of(source: str) -> str:
    """A program's definition; empty if it has none or is not Python."""
    with contextlib.suppress(SyntaxError, ValueError, RecursionError, MemoryError):
        return ast.get_docstring(ast.parse(source)) or ""
    return ""


def hint_of(source: str) -> str:
    """The hint that a program was written to; empty if there was none."""
    return " ".join(docstring_of(source).split()).partition(HINT_LEAD)[2].strip()


def instruction_of(program: ProgramSource) -> str | None:
    """The words that a camera program was written for. None for any other file."""
    with contextlib.suppress(SyntaxError, ValueError, RecursionError, MemoryError):
        for node in ast.walk(ast.parse(program.source)):
            if isinstance(node, ast.Call) and ast.unparse(node.func) == "CameraProgram":
                values = [one.value for one in node.keywords if one.arg == "instruction"]
                return str(ast.literal_eval([*values, *node.args, ast.Constant("")][0]))
    return None


def safe_name(text: str) -> str:
    """A name that can be one part of a path on any system."""
    name = re.sub(r"[^\w.-]+", "_", text).encode()[:90].decode(errors="ignore")
    return name.strip(".-") or "unnamed"


def put_text(store: Store, text: str) -> str:
    return _put_bytes(store, text.encode("utf-8", "replace"))


def _put_bytes(store: Store, data: bytes) -> str:
    key = INPUTS_PREFIX + hash_bytes(data)
    if not store.exists(key):
        store.put(key, data)
    return key


def _unzipped(data: bytes) -> bytes:
    unzipper = zlib.decompressobj(zlib.MAX_WBITS | 16)
    try:
        plain = unzipper.decompress(data, MAX_TEXT_CHARS)
    except zlib.error:
        plain = b""
    if not unzipper.eof:
        raise InputError(f"the gzip data is damaged, or over {MAX_TEXT_CHARS >> 20} MB unpacked")
    return plain
