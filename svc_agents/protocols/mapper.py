"""Asking a model how to read a benchmark. It answers with a mapping, never with code."""

from collections.abc import Sequence
from typing import Any

from pydantic import ValidationError

from roomsight import llm
from roomsight.errors import describe_invalid
from roomsight.records.building import BenchmarkMapping, BenchmarkSurvey, MappingAttempt
from roomsight.records.llm import ModelChoice
from roomsight.store import Store
from svc_agents.protocols.asking import ask, why_unusable
from svc_agents.templating import render

_ALWAYS_GIVEN = ["files", "task", "question", "options", "answer", "answer_is", "images"]


def propose_mapping(
    store: Store, model: ModelChoice, survey: BenchmarkSurvey, earlier: Sequence[MappingAttempt]
) -> MappingAttempt:
    """The caller has the files, so it is the caller that checks the mapping on them."""
    messages = [
        llm.system(render("protocols/mapper")),
        llm.user(render("protocols/survey", survey=survey)),
    ]
    for attempt in earlier:
        again = f"That does not work: {attempt.fault}\nGive the whole mapping again, mended."
        messages += [llm.assistant(attempt.reply or "(nothing)"), llm.user(again)]
    reply = ask(store, model, messages, _schema(survey))
    if not reply.ok:
        return MappingAttempt(reply=reply.text[:2000], fault=f"its reply was {why_unusable(reply)}")
    try:
        mapping = BenchmarkMapping.model_validate_json(reply.text)
    except ValidationError as error:
        return MappingAttempt(reply=reply.text, fault=describe_invalid(error))
    return MappingAttempt(reply=reply.text, mapping=mapping)


def _schema(survey: BenchmarkSurvey) -> dict[str, Any]:
    """Fields that name one column offer only those that there are."""
    fields = BenchmarkMapping.model_json_schema()["properties"]
    kept = ("type", "items", "enum")
    properties = {
        name: {key: value for key, value in fields[name].items() if key in kept}
        for name in dict.fromkeys((*_ALWAYS_GIVEN, *fields))
    }
    columns = list(dict.fromkeys(n for table in survey.tables for n in table.columns + table.inner))
    properties["question"]["enum"] = properties["options"]["items"]["enum"] = columns
    properties["answer"]["enum"] = [*columns, ""]
    properties["task"]["enum"] = [*columns, "", "$file", "$folder"]
    return {
        "title": "Mapping",
        "type": "object",
        "properties": properties,
        "required": _ALWAYS_GIVEN,
        "additionalProperties": False,
    }
