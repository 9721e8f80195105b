"""What a back end is asked, and what it must offer."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from roomsight.records.llm import Ability, ChatReply, EmbedReply, ImageReply, ReplyStatus, Role
from svc_llm.media import Clip, Picture
from svc_llm.settings import ModelSettings

_TIMEOUTS_IN_ALL = 10
_LONGEST_CALL_S = 3000


class ModelFault(Exception):
    """A call that gave no reply. It reaches the caller as a status."""

    def __init__(self, status: ReplyStatus, detail: str, retry_after: float | None = None) -> None:
        super().__init__(detail)
        self.status, self.detail, self.retry_after = status, detail, retry_after


@dataclass(frozen=True)
class Turn:
    role: Role
    parts: Sequence[str | Picture | Clip]


@dataclass(frozen=True)
class Sampling:
    max_tokens: int
    schema: dict[str, Any] | None = None
    temperature: float = 0
    seed: int | None = None
    stop: Sequence[str] = ()


@dataclass(frozen=True)
class Edit:
    prompt: str
    images: Sequence[Picture]
    size: tuple[int, int]
    seed: int | None = None


class Backend:
    """One model, in one process, for many threads. Making one must be quick and call nothing.

    A call makes one try, and raises `ModelFault` once the model has been silent for `timeout`
    seconds. Retries, limits, prices, the cache and the check of a schema are not its concern.
    """

    abilities: ClassVar[tuple[Ability, ...]] = ()
    concurrency: ClassVar[int] = 4
    in_process: ClassVar[bool] = False

    def __init__(self, model: ModelSettings) -> None:
        self.model = model

    def check(self) -> None:
        """Raise `InputError` if a key or a library is missing."""

    def probe(self) -> str:
        """For `doctor`: what a free, quick look shows. Raises `ModelFault` if it cannot work."""
        return "set up; `models test` would try it"

    def secrets(self) -> list[str]:
        """These are blanked wherever a server repeats them."""
        return []

    def context_tokens(self) -> int | None:
        return None

    def chat(self, turns: Sequence[Turn], sampling: Sampling, timeout: float) -> ChatReply:
        raise self._cannot("chat")

    def edit_image(self, edit: Edit, timeout: float) -> ImageReply:
        raise self._cannot("edit images")

    def embed(self, texts: Sequence[str], timeout: float) -> EmbedReply:
        raise self._cannot("embed text")

    def _cannot(self, what: str) -> ModelFault:
        return ModelFault("unusable", f"the {self.model.backend} back end cannot {what}")


def longest_call(timeout: float) -> float:
    """A model that keeps talking must still finish in this time."""
    return min(timeout * _TIMEOUTS_IN_ALL, _LONGEST_CALL_S)


def about_a_megapixel(size: tuple[int, int]) -> tuple[int, int]:
    """The same shape at the size that editors are trained on, in whole patches."""
    root = math.sqrt(min(max(size[0] / size[1], 0.34), 2.9))
    return round(64 * root) * 16, round(64 / root) * 16
