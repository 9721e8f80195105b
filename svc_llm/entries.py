"""The models file's entries, from YAML, JSON or a table, under the settings' own names."""

import re
from collections.abc import Collection
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

import yaml

from roomsight.errors import InputError
from roomsight.reading.tables import Columns, read_rows
from roomsight.reading.text import check_depth, parse_json, read_text, too_deep

MODELS_FORMAT = 1
KEY_NAMES = ("key", "api_key", "token")
_MOST_VALUES = 100_000
_OTHER_NAMES = {
    "url": ("base_url", "api_base", "endpoint"),
    "key_env": ("api_key_env",),
    "backend": ("provider",),
    "model": ("model_id",),
    "timeout": ("timeout_s", "timeout_seconds"),
    "spending_cap": ("spending_cap_usd",),
}
_PRICES = ("input", "output", "image")
_DECIMALS = ("timeout", "requests_per_minute", "spending_cap", *_PRICES)


def read_entries(path: Path, settings: Collection[str]) -> dict[str, Any]:
    names = {name: (name, *_OTHER_NAMES.get(name, ())) for name in (*settings, *KEY_NAMES)}
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix
    if suffix in (".csv", ".tsv", ".xlsx"):
        entries = _from_table(path, names)
    else:
        entries = _from_document(read_text(path), path, suffix == ".json")
    return {
        str(name): _tidied(entry, Columns(names, "name"), f"{path}: models.{name}")
        for name, entry in entries.items()
    }


def _from_table(path: Path, names: dict[str, tuple[str, ...]]) -> dict[str, Any]:
    prices = {part: (f"price_{part}", f"{part}_price") for part in _PRICES}
    entries: dict[str, Any] = {}
    for row in read_rows(path, Columns(names | prices, "name", _DECIMALS)):
        entry = {name: str(cell).strip() for name, cell in row.cells.items()}
        if (name := entry.pop("name")) in entries:
            raise InputError(f"{row.place}: {name} is given twice")
        price = {part: entry.pop(part) for part in _PRICES if part in entry}
        entries[name] = entry | ({"price": price} if price else {})
        # It is whole, so three digits after a separator can only be thousands.
        if re.fullmatch(r"[1-9]\d{0,2}([,.\s]\d{3})+", entry.get("context_tokens", "")):
            entries[name]["context_tokens"] = re.sub(r"\D", "", entry["context_tokens"])
        if "abilities" in entry:
            entries[name]["abilities"] = re.findall(r"\w+", entry["abilities"].lower())
        for field in {"parameters", "options"} & set(entry):
            entries[name][field] = parse_json(entry[field], f"{row.place}: {field}")
    return entries


@lru_cache(maxsize=4)
def _from_document(text: str, path: Path, is_json: bool) -> dict[Any, Any]:
    document = _load_yaml(text.replace("\t", " ") if is_json else text, path) or {}
    if is_json:
        # YAML finds a key given twice and forgives a last comma, but takes `1e-5` for text.
        with suppress(InputError):
            document = parse_json(text, path) or {}
    if isinstance(document, dict):
        known = Columns({name: [name] for name in ("format_version", "models")}, "models")
        document = _renamed(document, known, str(path))
    if not isinstance(document, dict) or set(document) - {"format_version", "models"}:
        raise InputError(f"{path}: should hold `models:`, and under it an entry for each name")
    version = document.get("format_version", MODELS_FORMAT)
    if version != MODELS_FORMAT:
        raise InputError(f"{path}: has format {version!r}: upgrade Roomsight")
    entries = document.get("models") or {}
    if not isinstance(entries, dict):
        raise InputError(f"{path}: models: should be a name, a colon and its settings, for each")
    return entries


def _tidied(entry: Any, columns: Columns, place: str) -> Any:
    if not isinstance(entry, dict):
        return entry
    entry = _renamed(entry, columns, place)
    if "price" in entry:
        prices = Columns({part: [part] for part in _PRICES}, "input")
        entry["price"] = _tidied(entry["price"], prices, f"{place}.price")
    for name, value in entry.items():
        if isinstance(value, str) and name in _DECIMALS:
            if re.fullmatch(r"[1-9]\d{0,2},\d{3}", value):
                raise InputError(f"{place}.{name}: {value} could be read two ways; use no comma")
            entry[name] = value.replace(",", ".")
        elif isinstance(value, str) and name in ("video", "backend"):
            entry[name] = value.lower()
    return entry


def _renamed(given: dict[Any, Any], columns: Columns, place: str) -> dict[Any, Any]:
    ours = {}
    for name, (first, *others) in columns.find(given).items():
        if others:
            raise InputError(f"{place}: {name} is given twice")
        ours[first] = name
    return {ours.get(name, name): value for name, value in given.items()}


class _Loader(yaml.SafeLoader):
    """Refuses a key given twice, of which YAML would silently keep the last."""

    def compose_mapping_node(self, anchor: Any) -> yaml.MappingNode:
        node = super().compose_mapping_node(anchor)
        seen: set[str] = set()
        for key, _ in node.value:
            if not isinstance(key.value, str) or key.value in seen:
                cause = "is given twice" if isinstance(key.value, str) else "should be a word"
                problem = f"{key.value if isinstance(key.value, str) else 'a key'} {cause}"
                raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
            seen.add(key.value)
        return node

    def construct_document(self, node: yaml.Node) -> Any:
        """A few lines of aliases can stand for more values than memory holds."""
        left, waiting = _MOST_VALUES, [node]
        while waiting:
            if isinstance(inner := waiting.pop().value, list):
                if (left := left - len(inner)) < 0:
                    problem = f"holds over {_MOST_VALUES:,} values once its aliases are followed"
                    raise yaml.MarkedYAMLError(problem=problem)
                waiting += (one[1] if isinstance(one, tuple) else one for one in inner)
        return super().construct_document(node)


def _load_yaml(text: str, path: Path) -> object:
    try:
        document = yaml.load(text, _Loader)
    except yaml.MarkedYAMLError as error:
        # The line itself is left out, as it may hold a secret.
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise InputError(f"{path}: line {line}: {error.problem}") from None
    except RecursionError:
        raise too_deep(path, "YAML") from None
    except (yaml.YAMLError, ValueError, LookupError, AttributeError, TypeError):
        raise InputError(f"{path}: is not YAML") from None
    check_depth(document, path, "YAML")
    return document
