"""The ways to reach a model. A package adds one under the entry-point group below."""

import threading
from importlib.metadata import EntryPoint, entry_points

from roomsight.errors import InputError
from svc_llm.backends.base import Backend
from svc_llm.settings import ModelSettings

GROUP = "roomsight.model_backends"
_BUILT_IN = {
    "openai": "openai:OpenAi",
    "openrouter": "openrouter:OpenRouter",
    "gemini": "gemini:Gemini",
    "vllm": "vllm:Vllm",
    "vllm-omni": "vllm_omni:VllmOmni",
    "transformers": "transformers:Transformers",
    "diffusers": "diffusers:Diffusers",
}
_made: dict[tuple[str, str], Backend] = {}
_lock = threading.Lock()


def backend_class(model: ModelSettings) -> type[Backend]:
    name = model.backend
    if name in _BUILT_IN:
        points = [EntryPoint(name, f"{__name__}.{_BUILT_IN[name]}", GROUP)]
    else:
        points = [one for one in entry_points(group=GROUP) if one.name.lower() == name.lower()]
    if not points:
        known = ", ".join([*_BUILT_IN, *entry_points(group=GROUP).names])
        raise InputError(f"model {model.name!r}: there is no back end {name!r}; use {known}")
    try:
        kind: type[Backend] = points[0].load()
    except Exception as error:  # Another package's code may raise anything.
        cause = f"the back end {points[0].value} could not be loaded: {error}"
        raise InputError(f"model {model.name!r}: {cause}") from None
    return kind


def backend_of(model: ModelSettings) -> Backend:
    """One a process, since it holds loaded weights and what it has learnt of its server."""
    key = model.model_dump_json(), model.fingerprint
    with _lock:
        if key not in _made:
            _made[key] = backend_class(model)(model)
        return _made[key]
