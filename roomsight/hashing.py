"""Stable hashes, for keys, ids and random streams."""

import hashlib
import json

from pydantic_core import to_jsonable_python


def hash_bytes(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def hash_values(*values: object) -> str:
    """Hash JSON-like values and records, the same on every machine and in any key order."""
    text = json.dumps(values, sort_keys=True, separators=(",", ":"), default=to_jsonable_python)
    return hash_bytes(text.encode())


def derive_seed(*values: object) -> int:
    """A 48-bit seed that depends on `values` alone. It is exact as a JSON number."""
    return int(hash_values(*values)[:12], 16)
