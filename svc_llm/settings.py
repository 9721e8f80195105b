"""What the models file holds, and how a name that the user gave becomes a model's settings."""

import difflib
import os
from pathlib import Path
from typing import Literal, TypeVar

import platformdirs
from pydantic import ConfigDict, Field, JsonValue, ValidationError, field_validator

from roomsight.endpoints import public_url, whole_url
from roomsight.errors import InputError, describe_invalid
from roomsight.hashing import hash_values
from roomsight.peers import is_on_stack
from roomsight.records.base import Record
from roomsight.records.llm import Ability
from svc_llm.entries import KEY_NAMES, read_entries
from svc_llm.entries import MODELS_FORMAT as MODELS_FORMAT

R = TypeVar("R", bound=Record)
_PREFIXES = {"hf": "transformers", "vllm": "vllm", "diffusers": "diffusers"}
_FROM_ENVIRONMENT = {"timeout": "ROOMSIGHT_MODEL_TIMEOUT", "retries": "ROOMSIGHT_MODEL_RETRIES"}
_DECIDE_REPLIES = {"backend", "model", "options", "parameters", "video", "video_frames"}


class StrictRecord(Record):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)


class Price(StrictRecord):
    """In US dollars: per million tokens, and per image drawn."""

    input: float = Field(default=0, ge=0)
    output: float = Field(default=0, ge=0)
    image: float = Field(default=0, ge=0)


class ModelSettings(StrictRecord):
    """One entry of the models file. docs/models.md explains each field."""

    name: str = Field(min_length=1, max_length=300)
    backend: str = "openai"
    model: str = Field(min_length=1)
    url: str | None = Field(default=None, repr=False)
    key_env: str | None = Field(default=None, pattern=r"^[A-Z_][A-Z0-9_]*$")
    key_file: Path | None = None
    abilities: tuple[Ability, ...] | None = None
    context_tokens: int | None = Field(default=None, ge=1, lt=2**31)
    concurrency: int | None = Field(default=None, ge=1, le=1024)
    timeout: float = Field(default=120, gt=0, le=3000)
    retries: int = Field(default=3, ge=0, le=20)
    requests_per_minute: float | None = Field(default=None, gt=0)
    price: Price | None = None
    spending_cap: float | None = Field(default=None, ge=0)
    video: Literal["frames", "file"] = "frames"
    video_frames: int = Field(default=16, ge=1, le=768)
    parameters: dict[str, JsonValue] = Field(default_factory=dict)
    """Added to every request."""
    options: dict[str, JsonValue] = Field(default_factory=dict)
    """For starting or loading the model."""

    @field_validator("url")
    @classmethod
    def _is_a_url(cls, url: str | None) -> str | None:
        try:
            return url and public_url(url) and url
        except InputError:
            raise ValueError("should be like http://HOST:8000/v1") from None

    @property
    def fingerprint(self) -> str:
        fields = self.model_dump(mode="json", include=_DECIDE_REPLIES, exclude_defaults=True)
        weights = None if self.url else _folder_state(self.model)
        return hash_values(fields, self.url and public_url(self.url), weights)[:16]


def options_of(model: ModelSettings, kind: type[R]) -> R:
    """Each back end has options of its own."""
    try:
        return kind.model_validate(model.options)
    except ValidationError as error:
        place = f"{models_file()}: models.{model.name}.options"
        raise InputError(f"{place}.{describe_invalid(error)}") from None


def models_file() -> Path:
    given = os.environ.get("ROOMSIGHT_MODELS")
    default = platformdirs.user_config_path("roomsight") / "models.yaml"
    return Path(given).expanduser() if given else default


def named_models() -> dict[str, ModelSettings]:
    path = models_file()
    if not os.environ.get("ROOMSIGHT_MODELS") and not path.exists():
        return {}
    entries = read_entries(path, ModelSettings.model_fields)
    return {name: _entry(name, entry, path) for name, entry in entries.items()}


def find_model(name: str, url: str | None = None) -> ModelSettings:
    if not 0 < len(name) <= 300:
        raise InputError("a model's name should have 1 to 300 characters")
    found = at_endpoint(name, url) if url is not None else _by_name(name)
    return with_overrides(found)


def at_endpoint(name: str, url: str) -> ModelSettings:
    if is_on_stack():
        raise InputError("a stack calls only the models in its own models file: give no URL")
    public_url(url)
    key = "ROOMSIGHT_API_KEY" if os.environ.get("ROOMSIGHT_API_KEY", "").strip() else None
    return ModelSettings(name=name, model=name, url=whole_url(url), key_env=key)


def with_overrides(model: ModelSettings) -> ModelSettings:
    for field, variable in _FROM_ENVIRONMENT.items():
        if value := os.environ.get(variable, "").strip():
            try:
                model = ModelSettings.model_validate({**dict(model), field: value})
            except ValidationError as error:
                raise InputError(f"{variable}: {error.errors()[0]['msg']}") from None
    return model


def _by_name(name: str) -> ModelSettings:
    models = named_models()
    if name in models:
        return models[name]
    if not is_on_stack() and (local := _local_model(name)):
        return local
    near = difflib.get_close_matches(name, models, n=10, cutoff=0)
    known = f"it has {', '.join(near)}" if near else "it has none"
    if is_on_stack():
        raise InputError(f"the stack's models file has no model {name!r}; {known}")
    raise InputError(
        f"{models_file()} has no model {name!r}; {known}. Add it there, give --model-url URL, "
        "or name weights to load as hf:ORG/NAME or a folder"
    )


def _local_model(name: str) -> ModelSettings | None:
    prefix, _, rest = name.partition(":")
    backend = _PREFIXES.get(prefix) if rest else None
    model = rest if backend else name
    folder = Path(os.path.expanduser(model))  # noqa: PTH111 (`Path` raises for an unknown user)
    if os.path.isdir(folder):  # noqa: PTH112 (`Path` raises for a long name)
        model = str(folder.resolve())
        if backend is None and (folder / "model_index.json").is_file():
            backend = "diffusers"
        elif backend is None and any(folder.glob("*config.json")):
            backend = "transformers"
    return ModelSettings(name=name, backend=backend, model=model) if backend else None


def _folder_state(model: str) -> object:
    """Training again into the same folder must not bring back the old model's replies."""
    if not (Path(model).is_absolute() and Path(model).is_dir()):
        return None
    kinds = (".safetensors", ".bin", ".json", ".jinja", ".gguf")
    files = [path for pattern in ("*", "*/*") for path in Path(model).glob(pattern)]
    return sorted(
        (str(path), path.stat().st_size, path.stat().st_mtime_ns)
        for path in files
        if path.suffix in kinds and path.is_file()
    )


def _entry(name: str, entry: object, path: Path) -> ModelSettings:
    place = f"{path}: models.{name}"
    if not isinstance(entry, dict):
        raise InputError(f"{place}: should hold settings, such as `url:` or `backend:`")
    for field in set(entry) - set(ModelSettings.model_fields):
        if field in KEY_NAMES:
            raise InputError(
                f"{place}.{field}: keys stay out of this file; use key_env or key_file"
            )
        near = difflib.get_close_matches(str(field), ModelSettings.model_fields, n=1, cutoff=0.4)
        raise InputError(f"{place}.{field}: is not a setting" + "".join(f"; try {n}" for n in near))
    try:
        model = ModelSettings.model_validate({"model": name, **entry, "name": name})
    except ValidationError as error:
        raise InputError(f"{place}.{describe_invalid(error)}") from None
    if model.spending_cap is not None and model.price is None and model.backend != "openrouter":
        raise InputError(f"{place}.spending_cap: needs a `price`, or nothing would count to it")
    beside: dict[str, object] = {}
    if model.key_file:
        beside["key_file"] = path.parent / model.key_file.expanduser()
    if model.model.startswith(("./", "../", "~/")) and not model.url:
        beside["model"] = str((path.parent / Path(model.model).expanduser()).resolve())
    return model.model_copy(update=beside)
