"""Finding and loading the model to tune, and the processor that feeds it."""

import os
from importlib.util import find_spec
from typing import Any

from roomsight.errors import InputError
from roomsight.peers import is_on_stack
from roomsight.records.training import TrainSettings
from svc_eval.training.tiles import cap_tiles

_ALLOWED = "ROOMSIGHT_TRAIN_MODELS"


def check_model(settings: TrainSettings) -> None:
    """Raises `InputError` for what would stop the job, before any weights are fetched."""
    name = settings.model
    if is_on_stack() and name not in os.environ.get(_ALLOWED, "").replace(",", " ").split():
        raise InputError(f"this stack may not tune {name!r}: list it in its workers' {_ALLOWED}")
    if not all(map(find_spec, ("torch", "transformers", "peft", "accelerate"))):
        where = ", on the stack's eval workers" if is_on_stack() else ""
        raise InputError(f"training needs more{where}: pip install 'roomsight[train]'")
    import torch

    transformers = quiet_transformers()
    try:
        config = transformers.AutoConfig.from_pretrained(name, trust_remote_code=False)
        sees = type(config) in transformers.MODEL_FOR_IMAGE_TEXT_TO_TEXT_MAPPING
        processor = load_processor(settings) if sees else None
    except Exception as error:  # The libraries raise every kind.
        cause = " ".join(str(error).split())[:300]
        raise InputError(f"model {name!r} cannot be loaded: {cause}") from None
    if processor is None or config.is_encoder_decoder:
        raise InputError(f"model {name!r} is not one that chats about pictures")
    if not processor.chat_template:
        raise InputError(f"model {name!r} has no chat template; use its instruction-tuned version")
    if 0 < (gpus := torch.cuda.device_count()) < (settings.processes or 0):
        raise InputError(f"processes: {settings.processes} is more than the {gpus} GPUs here")


def quiet_transformers() -> Any:
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    return transformers


def load_model(name: str, precision: str, place: int = 0) -> Any:
    """Onto the GPU of that number, if there are any. A CPU is slow at anything but float32."""
    import torch

    has_gpu = torch.cuda.is_available()
    if precision == "auto":
        is_quick = has_gpu and torch.cuda.is_bf16_supported(including_emulation=False)
        precision = "bf16" if is_quick else "fp32"
    return quiet_transformers().AutoModelForImageTextToText.from_pretrained(
        name,
        dtype=torch.bfloat16 if precision == "bf16" else torch.float32,
        device_map=f"cuda:{place}" if has_gpu else "cpu",
        trust_remote_code=False,
    )


def load_processor(settings: TrainSettings) -> Any:
    auto = quiet_transformers().AutoProcessor
    processor = auto.from_pretrained(settings.model, trust_remote_code=False)
    if settings.max_pixels and hasattr(processor.image_processor, "max_image_size"):
        cap_tiles(processor, settings.max_pixels, by_halves=settings.merge)
    return processor
