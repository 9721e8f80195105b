"""What is known of a model before it is asked anything."""

from roomsight.endpoints import public_url
from roomsight.errors import InputError
from roomsight.records.llm import ModelChoice, ModelInfo
from svc_llm.backends import backend_class, backend_of
from svc_llm.backends.base import ModelFault
from svc_llm.backends.openai import OpenAi
from svc_llm.settings import ModelSettings, at_endpoint, find_model, with_overrides


def chosen_model(choice: ModelChoice) -> ModelSettings:
    model = find_model(choice.name, choice.url)
    if choice.fingerprint not in ("", model.fingerprint):
        raise InputError(
            f"the settings or weights of model {choice.name!r} have changed since this job began"
        )
    return model


def summarise(model: ModelSettings) -> ModelInfo:
    """From the settings alone."""
    kind = backend_class(model)
    return ModelInfo(
        name=model.name,
        backend=model.backend,
        model=model.model,
        fingerprint=model.fingerprint,
        context_tokens=model.context_tokens,
        abilities=model.abilities or kind.abilities,
        concurrency=model.concurrency or kind.concurrency,
        in_process=kind.in_process,
    )


def describe(name: str, url: str | None) -> ModelInfo:
    """It may ask the endpoint for its list of models, but does not need an answer."""
    model = find_model(name or (only_model(url) if url else ""), url)
    backend = backend_of(model)
    backend.check()
    found = backend.context_tokens()
    context = model.context_tokens or found
    return summarise(model).model_copy(update={"context_tokens": context})


def only_model(url: str) -> str:
    endpoint = OpenAi(with_overrides(at_endpoint("the endpoint's", url)))
    try:
        names = [str(entry["id"]) for entry in endpoint.served_models()]
    except ModelFault as fault:
        cause = fault.status.replace("_", " ")
        is_locked = fault.status == "unauthorized"
        fix = "set ROOMSIGHT_API_KEY" if is_locked else "check it, or give --model NAME"
        raise InputError(f"{public_url(url)} did not list its models ({cause}): {fix}") from None
    if len(names) != 1:
        some = ", ".join(name[:80] for name in names[:10]) or "no model"
        raise InputError(f"{public_url(url)} serves {some}: give --model NAME")
    return names[0]
