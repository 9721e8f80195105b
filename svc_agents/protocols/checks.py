"""What can be told of a protocol before anything is drawn. None of it needs an answer."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from roomsight.records.building import BenchmarkTask
from roomsight.records.parsing import ProtocolSummary
from svc_agents.protocols.candidates import Candidate, Gate

CODE = "label_code"
_KINDS = {
    "choice": ("label", "count"),
    "picture_choice": ("label",),
    "boolean": ("boolean", "label"),
    "count": ("count",),
    "measure": ("measure",),
    "points": ("points",),
    "mask": ("mask",),
    "path": ("path",),
    "box": ("box",),
}
_JUDGED_FORMS = ("choice", "picture_choice", "boolean", "count", "measure", "text")
_TELLS_THE_ANSWER = re.compile(
    r"\{[^{}]*(answer|truth|label|correct|gt)[^{}]*\}|\bground[- ]truth\b|\banswer key\b"
    r"|\b(correct|right|true|expected|actual) (answer|option|choice|label)\s*(is\b|:|=)"
    r"|(?<!if the )(?<!if your )(?<!when the )\banswer is\b|(?<!your )\banswer\s*[:=]|\bhint\s*:"
    r"|\b(option|choice) \w+ is (correct|right|true)\b|\bis (always|usually) (true|false|yes|no)\b"
    r"|\bthere are (exactly )?\d+\b",
    re.IGNORECASE,
)
_A_LENGTH = re.compile(r"\d\s*(c?m|mm|ft|inch(es)?|feet|(centi|milli)?met(er|re)s?)\b", re.I)
_A_CODE = re.compile(
    r"(?i:\b(top|bottom|upper|lower)[- ](left|right) corner|\b(four corners|slots?|ticks?)\b"
    r"|\bcheck ?marks?\b|\bcross(es)?\b(?! (the|a|it|over)\b)"
    r"|\b(write|print|draw(?! \w+ answer)) (the |its |your |a )?(option'?s? )?"
    r"(letter|label|word|answer|yes|no)\b"
    r"|\b(if|when|for|means?|meaning) ((the|your) answer is |it is |that is )?"
    r"[\"']?(yes|no|true|false)\b(?! [a-z]+ (is|are)\b))"
    r"|\b(?i:if|when|for|means?|meaning) (?i:(the|your) answer is |option |choice )?\(?[A-H]\b"
)
_FORBIDS = re.compile(r"\b(no|not|never|without)\b[^.;\n]*", re.IGNORECASE)
_ONLY_FLAGS = {"color_presence", "mask_area_ratio"}
_PLACES = re.compile(r"component|point|line|path|count|clip|ocr|bbox")
_EVERYDAY = {
    *("yes", "no", "none", "nothing", "both", "one", "two", "three", "picture", "image", "object"),
    *("red", "green", "blue", "cyan", "magenta", "yellow", "white", "black", "box", "line"),
}
"""Words of any drawing instruction, which may also be some question's option."""


def fits(protocol: ProtocolSummary, task: BenchmarkTask) -> bool:
    """Whether the task's metric can score what the protocol reads."""
    if protocol.reader == task.settled:
        return True
    if "judge" in protocol.needs:
        return task.form in _JUDGED_FORMS
    is_region = protocol.kind == "mask" and task.metric == "point_in_mask"
    is_point = protocol.kind == "points" and task.metric == "mask_precision"
    return protocol.kind in kinds_for(task) or is_region or is_point


def kinds_for(task: BenchmarkTask) -> tuple[str, ...]:
    return _KINDS.get(task.form, ())


def can_fall_back(task: BenchmarkTask) -> bool:
    return task.form in _JUDGED_FORMS


def leak_in(fields: Mapping[str, Any]) -> str:
    """Looked for before the type check, which would take `{answer}` for a mere misspelling."""
    settings = fields.get("settings")
    texts = [fields.get("prompt", ""), *(settings.values() if isinstance(settings, dict) else ())]
    found = next(filter(None, (_TELLS_THE_ANSWER.search(str(text)) for text in texts)), None)
    return f"it leaks the answer, at {found[0]!r}" if found else ""


def check(candidate: Candidate, task: BenchmarkTask) -> Iterator[Gate]:
    summary = candidate.summary
    yield _gate("types", summary.unavailable or "")
    mismatch = (
        f"it reads {summary.kind}, and {task.metric} on {task.form} answers needs "
        f"{' or '.join(kinds_for(task)) or 'the fallback'}"
    )
    yield _gate("metric", "" if fits(summary, task) else mismatch)
    yield _gate("prompt", _favoured(candidate.own_prompt, task) or _unasked(candidate))
    yield _gate("evidence", "" if candidate.name == task.settled else _lack_of_evidence(candidate))


def _gate(name: str, fault: str) -> Gate:
    return Gate(name=name, passed=not fault, detail=fault)


def _favoured(prompt: str, task: BenchmarkTask) -> str:
    """One prompt serves every question, so whatever value it singles out is a hint."""
    if task.form == "measure" and (found := _A_LENGTH.search(prompt)):
        return f"it may leak the answer: it holds a length, at {found[0]!r}"
    for sample in task.samples:
        texts = {choice.text.casefold().strip(". ") for choice in sample.task.choices} - _EVERYDAY
        texts = {text for text in texts if len(text) > 1}
        named = {one for one in texts if re.search(rf"\b{re.escape(one)}\b", prompt.casefold())}
        if named and named != texts:
            return f"it may leak the answer: it names the option {min(named)!r} and not the others"
    return ""


def _unasked(candidate: Candidate) -> str:
    lacking = [one for one in candidate.colours if one not in candidate.own_prompt.casefold()]
    is_at_fault = candidate.own_prompt and lacking
    return f"it never asks for {lacking[0]}, which its reader looks for" if is_at_fault else ""


def _lack_of_evidence(candidate: Candidate) -> str:
    advice = "which is a code for a label. Have the model draw what the answer rests on"
    if candidate.name == CODE:
        return f"it reads which slot is marked, {advice}"
    operators = set(candidate.operators)
    is_flag = operators & _ONLY_FLAGS and not any(map(_PLACES.search, operators))
    if is_flag and candidate.summary.kind in ("boolean", "label"):
        return f"it reads only how much there is of a colour, {advice}"
    found = code_in(candidate.own_prompt)
    return f"its prompt has {found!r}, {advice}" if found else ""


def code_in(prompt: str) -> str:
    """The words that ask for a code, other than those that forbid one."""
    asked = re.sub(r"(?i)\b(if|when|for|means?|is) no\b", r"\1 false", prompt)
    found = _A_CODE.search(_FORBIDS.sub("", asked))
    return found[0] if found else ""
