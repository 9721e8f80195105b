"""Remembering what a frozen vision tower made of each picture. On a CPU that is half the work."""

import copy
import hashlib
from collections.abc import Iterator, Mapping
from typing import Any

_MOST_BYTES = 2 * 2**30


def remember_features(tower: Any) -> None:
    """Once full it keeps what it has: pictures come round in turn, so the oldest is due next."""
    import torch

    compute = tower.forward
    kept: dict[bytes, Any] = {}
    room = _MOST_BYTES

    def forward(*arguments: Any, **named: Any) -> Any:
        nonlocal room
        digest = hashlib.sha256(repr(list(named)).encode())
        for value in (*arguments, *named.values()):
            if torch.is_tensor(value):
                digest.update(value.contiguous().flatten().view(torch.uint8).numpy())
            digest.update(repr(value.shape if torch.is_tensor(value) else value).encode())
        if (found := kept.get(digest.digest())) is None:
            with torch.no_grad():
                found = compute(*arguments, **named)
            if (size := sum(_sizes(found))) <= room:
                kept[digest.digest()], room = found, room - size
        return copy.deepcopy(found)  # Callers change what they are given.

    tower.forward = forward


def _sizes(value: Any) -> Iterator[int]:
    if isinstance(value, Mapping | list | tuple):
        for inner in value.values() if isinstance(value, Mapping) else value:
            yield from _sizes(inner)
    else:
        yield getattr(value, "nbytes", 0)
