"""One call to the builder's model, whose reply is held to a schema."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from roomsight import llm
from roomsight.records.llm import ChatMessage, ChatReply, ModelChoice, ModelReply
from roomsight.store import Store
from svc_agents.roles import ModelAwayError

_REPLY_TOKENS, _THINKING_REPLY_TOKENS = 1200, 16_000


def ask(
    store: Store, model: ModelChoice, messages: Sequence[ChatMessage], schema: Mapping[str, Any]
) -> ChatReply:
    """Raises `ModelAwayError` if the model cannot be reached or used."""
    chat = partial(llm.chat, store, model, messages, schema=schema)
    reply = chat(max_tokens=_REPLY_TOKENS)
    # One that has begun its JSON and not ended it is running on, and more room would not help.
    if reply.status == "cut_off" and not reply.text.lstrip().startswith("{"):
        longer = chat(max_tokens=_THINKING_REPLY_TOKENS)
        reply = longer if longer.is_from_model else reply
    check_heard(model, reply)
    return reply


def check_heard(model: ModelChoice, reply: ModelReply) -> None:
    """An outage says nothing of a protocol, and must not be frozen as its failure."""
    if reply.is_passing or reply.is_fatal:
        raise ModelAwayError(f"{model.name}: {why_unusable(reply)}")


def why_unusable(reply: ModelReply) -> str:
    return f"{reply.status.replace('_', ' ')}: {reply.detail}".rstrip(": ")
