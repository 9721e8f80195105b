"""Checking an installation and a stack."""

import shutil
import subprocess
from collections.abc import Iterator
from functools import partial
from importlib.util import find_spec

from roomsight.client.models import ModelCalls
from roomsight.endpoints import remember_url
from roomsight.errors import InputError
from roomsight.records.checks import Check
from roomsight.services import find_service, service_names

_EXTRAS = {
    "stack": ("serve and worker, outside containers", "celery grpc_health minio pydantic_settings"),
    "transformers": ("models named hf:ORG/NAME", "accelerate peft torch transformers"),
    "train": ("train and improve", "accelerate peft torch torchvision transformers"),
    "vllm": ("a supervised vLLM server", "vllm"),
    "diffusers": ("local image editors", "diffusers torch transformers"),
    "ocr": ("reading drawn lengths", "onnxruntime rapidocr"),
    "clip": ("matching drawings to options", "torch transformers"),
}
_DOCKER_S = 10


class DoctorCalls(ModelCalls):
    def doctor(self, *, model: str | None = None, model_url: str | None = None) -> list[Check]:
        """Check this machine, or the stack if there is a server. `model` checks only that model."""
        if self._is_remote:
            return list(self._check_stack(model, model_url))
        url = remember_url(model_url) if model_url else None
        found = [check for name in service_names() for check in _of_service(name, model, url)]
        order = ["renderer", "sandbox", "extras", "models", "stack"]
        return sorted([*_extras(), *found, _docker()], key=lambda one: order.index(one.area))

    def _check_stack(self, model: str | None, url: str | None) -> Iterator[Check]:
        parts = self._backend.check()
        yield from parts
        if not any(part.name == "llm" and part.status == "ok" for part in parts):
            return
        names = [model] if model or url else [one.name for one in self.models()]
        for name in names:
            check = partial(Check, area="models", name=name or "")
            try:
                self.describe_model(name, url)
            except InputError as error:
                yield check(status="problem", detail=str(error), fix="see docs/compose.md")
            else:
                yield check(status="ok", detail="set up; `models test` would call it")


def _of_service(name: str, model: str | None, url: str | None) -> Iterator[Check]:
    try:
        yield from find_service(name).checks(model, url)
    except (ImportError, OSError) as error:
        detail, fix = f"it cannot be loaded: {error}", "install Roomsight again with pip"
        yield Check(area="extras", name=name, status="problem", detail=detail, fix=fix)


def _extras() -> Iterator[Check]:
    for name, (use, modules) in _EXTRAS.items():
        check = partial(Check, area="extras", name=name, detail=f"for {use}")
        if all(map(find_spec, modules.split())):
            yield check(status="ok")
        else:
            yield check(status="absent", fix=f"pip install 'roomsight[{name}]'")


def _docker() -> Check:
    absent = partial(Check, area="stack", name="docker", status="absent")
    if not shutil.which("docker"):
        return absent(detail="for `make up`", fix="install Docker with Compose")
    if not _works("docker", "version"):
        fix = "start it, and join the group `docker`"
        return absent(detail="its daemon does not answer", fix=fix)
    if not (_works("docker", "compose", "version") or _works("docker-compose", "version")):
        return absent(detail="it has no Compose", fix="install Docker's Compose plugin")
    detail = "`make up` can start a stack, and `doctor --server HOST` checks one"
    return Check(area="stack", name="docker", status="ok", detail=detail)


def _works(*command: str) -> bool:
    try:
        return not subprocess.run(command, capture_output=True, timeout=_DOCKER_S).returncode
    except (OSError, subprocess.TimeoutExpired):
        return False
