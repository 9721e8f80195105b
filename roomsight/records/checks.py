"""What `doctor` finds."""

from typing import Literal

from roomsight.records.base import Record


class Check(Record):
    area: Literal["renderer", "sandbox", "extras", "models", "stack"]
    name: str
    status: Literal["ok", "absent", "problem"]
    """`absent` is something optional. `problem` is needed, or was set up and does not work."""
    detail: str
    fix: str | None = None
