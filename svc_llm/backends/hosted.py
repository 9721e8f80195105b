"""What back ends that speak HTTP have in common."""

import base64
import math
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, ClassVar
from urllib.parse import unquote, urlsplit

import httpx
from pydantic import ValidationError

from roomsight.endpoints import public_url, whole_url
from roomsight.errors import InputError
from roomsight.records.llm import Embedding
from svc_llm.backends.base import Backend, ModelFault
from svc_llm.backends.faults import dig, fault_in, fault_of, list_at, text_at
from svc_llm.backends.transport import Answer, OnEvent, send
from svc_llm.keys import find_key, secrets_in

RATIOS = ("1:1", "4:3", "3:4", "16:9", "9:16", "3:2", "2:3", "5:4", "4:5", "21:9")
_PROBE_S = 8


class Hosted(Backend):
    default_url: ClassVar[str | None] = None
    _has_other_base = False

    def url(self) -> str:
        """It may hold a login."""
        url = self.model.url or self.default_url
        if url is None:
            raise InputError(f"model {self.model.name!r} needs a `url` in the models file")
        return url if "://" in url else whole_url(url)

    def check(self) -> None:
        find_key(self.model, self.url())

    def probe(self) -> str:
        try:
            listed = list_at(self.request_json("models", _PROBE_S), "data")
        except ModelFault as fault:
            # "Route /v1/models not found" reads as an unknown model, but none was named.
            if fault.status != "unknown_model" and "has no /models" not in fault.detail:
                raise
            return "a server answers, but lists no models; `models test` would try it"
        names = [name for entry in listed if (name := text_at(entry, "id"))]
        if not names or _is_listed(self.model.model, names):
            return f"{public_url(self.url())} answers"
        some = ", ".join(name[:80] for name in names[:5])
        if len(names) > 1:
            raise ModelFault("unknown_model", f"the server lists {len(names)}, such as {some}")
        # A server of one model often answers to any name.
        return f"{public_url(self.url())} answers, but calls its model {some}"

    def secrets(self) -> list[str]:
        login = self.headers().get("authorization", "").partition(" ")[2]
        return [find_key(self.model, self.url()) or "", login, *secrets_in(self.url())]

    def headers(self) -> dict[str, str]:
        parts = urlsplit(self.url())
        if parts.username is not None:
            login = f"{unquote(parts.username)}:{unquote(parts.password or '')}"
            return {"authorization": f"Basic {base64.b64encode(login.encode()).decode()}"}
        key = find_key(self.model, self.url())
        return {"authorization": f"Bearer {key}"} if key else {}

    def request(
        self, route: str, timeout: float, on_event: OnEvent | None = None, **content: Any
    ) -> Answer:
        """A POST, or a GET if there is no content. The URL is tried with and without `/v1`."""
        url = self.url()
        given, query = public_url(url), urlsplit(url).query
        bases = {False: given, True: given[:-3] if given.endswith("/v1") else f"{given}/v1"}
        faults = []
        for is_other in (self._has_other_base, not self._has_other_base):
            whole = f"{bases[is_other]}/{route}" + (f"?{query}" if query else "")
            try:
                request = httpx.Request(
                    "POST" if content else "GET", whole, headers=self.headers(), **content
                )
            except (httpx.InvalidURL, UnicodeError):
                raise ModelFault("unusable", f"{given} is not a valid URL") from None
            answer = send(request, timeout, on_event)
            if 200 <= answer.status < 300:
                self._has_other_base = is_other
                return answer
            faults.append(fault_of(answer))
            if answer.status not in (404, 405) or faults[-1].status != "unusable":
                raise faults[-1]
        raise ModelFault("unusable", f"{given} has no /{route} ({faults[0].detail})")

    def request_json(self, route: str, timeout: float, **content: Any) -> dict[str, Any]:
        return document_of(self.request(route, timeout, **content))


def _is_listed(model: str, names: Sequence[str]) -> bool:
    """Ollama lists `NAME:latest` and Google `models/NAME`; OpenRouter adds routes as `:nitro`."""
    plain = {name.casefold().removeprefix("models/").removesuffix(":latest") for name in names}
    given = model.casefold().removeprefix("models/")
    return re.sub(r":(latest|nitro|floor|online)$", "", given) in plain or model in names


def document_of(answer: Answer) -> dict[str, Any]:
    document = answer.json()
    if not isinstance(document, dict):
        raise ModelFault("transport_error", "the server's reply is not the JSON of a model's API")
    if dig(document, "error"):
        raise fault_in(document)
    return document


def vectors_of(rows: Sequence[Any], count: int) -> tuple[Embedding, ...]:
    with suppress(ValidationError):
        if len(rows) == count and all(rows):
            return tuple(Embedding(values=row) for row in rows)
    raise ModelFault("transport_error", "the reply does not hold a vector for each text")


def nearest_shape(size: tuple[int, int], shapes: Sequence[str], mark: str = ":") -> str:
    """Of shapes such as `4:3` or `1536x1024`, the one most like `size`."""

    def difference(shape: str) -> float:
        width, height = map(int, shape.split(mark))
        return abs(math.log(width * size[1] / (height * size[0])))

    return min(shapes, key=difference)
