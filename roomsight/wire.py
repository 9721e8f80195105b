"""What both ends of a call agree on, and the one conversion between records and messages."""

from typing import TypeVar

from google.protobuf import json_format
from google.protobuf.message import Message
from pydantic import ValidationError

from roomsight.errors import InputError, describe_invalid
from roomsight.records.base import Record

CHUNK_BYTES = 2**20
KEYS_PER_CALL = 1000
INTERNAL_ERROR = "the server failed"
"""Starts the detail of an INTERNAL status that is ours, and not a proxy's."""
CHANNEL_OPTIONS = (
    # A spec lists every house and exemplar, which can pass gRPC's default of 4 MB.
    ("grpc.max_receive_message_length", 64 * 2**20),
    ("grpc.keepalive_time_ms", 60_000),
)

M = TypeVar("M", bound=Message)
R = TypeVar("R", bound=Record)


def to_message(record: Record, kind: type[M]) -> M:
    return json_format.ParseDict(record.model_dump(mode="json", exclude_none=True), kind())


def from_message(message: Message, kind: type[R]) -> R:
    """An optional field that is not set takes the record's default."""
    fields = json_format.MessageToDict(
        message, preserving_proto_field_name=True, always_print_fields_with_no_presence=True
    )
    try:
        return kind.model_validate(fields)
    except ValidationError as error:
        raise InputError(describe_invalid(error)) from None
