"""The one conversion between records and the proto messages that share their field names."""

from typing import TypeVar

from google.protobuf import json_format
from google.protobuf.message import Message
from pydantic import ValidationError

from roomsight.errors import InputError, describe_invalid
from roomsight.records.base import Record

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
