"""Whether each model can be reached, for `doctor`. None is loaded, started or paid for."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from roomsight.errors import InputError
from roomsight.records.checks import Check
from svc_llm.backends import backend_of
from svc_llm.backends.base import ModelFault
from svc_llm.describing import only_model
from svc_llm.settings import ModelSettings, find_model, models_file, named_models

_AT_ONCE = 8
_FIXES = {
    "unauthorized": "check its key: key_env or key_file, or ROOMSIGHT_API_KEY with --model-url",
    "unknown_model": "give the name that the server uses, as `model` or --model",
    "over_budget": "add credit with its provider, or raise the key's limit there",
}


def checks(name: str | None, url: str | None) -> Iterator[Check]:
    """Of one model, or else of all in the models file."""
    check = partial(
        Check, area="models", name=(name or "endpoint") if name or url else "models file"
    )
    try:
        if name or url:
            models = [find_model(name or only_model(url or ""), url)]
        else:
            models = list(named_models().values())
    except InputError as error:
        yield check(status="problem", detail=str(error), fix="see docs/models.md")
        return
    if not models:
        detail = "no model is named; one is needed only to write programs or to be scored"
        yield check(status="absent", detail=detail, fix=f"see docs/models.md for {models_file()}")
    with ThreadPoolExecutor(_AT_ONCE) as threads:
        yield from threads.map(_check, models)


def _check(model: ModelSettings) -> Check:
    check = partial(Check, area="models", name=model.name)
    try:
        backend = backend_of(model)
        backend.check()
        try:
            return check(status="ok", detail=backend.probe())
        except ModelFault as fault:
            detail = f"{fault.status.replace('_', ' ')}: {fault.detail}"
            for secret in filter(None, backend.secrets()):
                detail = detail.replace(secret, "***")
            fix = _FIXES.get(
                fault.status, "start its server or correct its URL; if it is busy, wait"
            )
            return check(status="problem", detail=detail, fix=fix)
    except InputError as error:
        return check(status="problem", detail=str(error), fix="see docs/models.md")
