"""A model provider. A real one would call its API here; this one always says its own name."""

from collections.abc import Sequence

from roomsight.records.llm import ChatReply
from svc_llm.backends.base import Backend, Sampling, Turn


class Constant(Backend):
    abilities = ("chat", "images")

    def chat(self, turns: Sequence[Turn], sampling: Sampling, timeout: float) -> ChatReply:
        return ChatReply(status="ok", text=self.model.model)
