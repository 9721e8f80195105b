"""A model with an adapter on it: its loss on an example, and its reply to a question."""

import inspect
import io
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from PIL import Image

from roomsight.errors import RoomsightError
from roomsight.jobs.pool import available_cores
from roomsight.records.training import Example, TrainSettings, TrainSpec
from roomsight.store import Store
from svc_eval.scoring.staged import read_media
from svc_eval.training.features import remember_features
from svc_eval.training.loading import load_model, load_processor


@dataclass(frozen=True)
class Network:
    adapted: Any
    processor: Any
    store: Store

    def loss(self, example: Example) -> Any:
        """The mean over the reply's tokens, which follow the prompt just as they are generated."""
        import torch

        inputs, ending = self._encode(example)
        prompt = inputs["input_ids"]
        reply = prompt.new_tensor(
            [self.processor.tokenizer.encode(ending, add_special_tokens=False)]
        )
        given = reply[:, :-1]
        longer = {"input_ids": given, "attention_mask": torch.ones_like(given)}
        for name, value in list(inputs.items()):
            if name in longer or name.endswith("token_type_ids"):
                inputs[name] = torch.cat([value, longer.get(name, torch.zeros_like(given))], 1)
        if "logits_to_keep" in inspect.signature(self.adapted.get_base_model().forward).parameters:
            inputs["logits_to_keep"] = reply.shape[1]
        logits = self.adapted(**inputs, use_cache=False).logits[0, -reply.shape[1] :]
        return torch.nn.functional.cross_entropy(logits.float(), reply[0])

    def reply(self, question: Example, max_tokens: int) -> str:
        inputs, _ = self._encode(question)
        tokens = self.adapted.generate(
            **inputs, max_new_tokens=max_tokens, do_sample=False, repetition_penalty=1.0
        )[0, inputs["input_ids"].shape[1] :]
        text: str = self.processor.tokenizer.decode(tokens, skip_special_tokens=True)
        return text.removeprefix(" ")

    def weights(self) -> dict[str, Any]:
        import peft

        return dict(peft.get_peft_model_state_dict(self.adapted, save_embedding_layers=False))

    def take(self, weights: dict[str, Any]) -> None:
        import peft

        if set(weights) != set(self.weights()):
            raise RoomsightError("the adapter to carry on from does not fit this model")
        peft.set_peft_model_state_dict(self.adapted, weights)

    def _encode(self, example: Example) -> tuple[dict[str, Any], str]:
        """The prompt as tensors, and the text that the chat template puts after it."""
        content = [
            {"type": "image"} if part.picture else {"type": "text", "text": part.text}
            for part in example.parts
        ]
        asked = {"role": "user", "content": content}
        said = {"role": "assistant", "content": [{"type": "text", "text": example.reply}]}
        template = self.processor.apply_chat_template
        prompt = template([asked], add_generation_prompt=True, tokenize=False)
        whole = template([asked, said], tokenize=False)
        ending = whole.removeprefix(prompt).rstrip("\n")
        if not whole.startswith(prompt):
            ending = example.reply + self.processor.tokenizer.eos_token
        pictures = [self._picture(key) for key in example.pictures]
        shown = {"images": [pictures]} if pictures else {}
        inputs = self.processor(
            text=[prompt], **shown, add_special_tokens=False, return_tensors="pt"
        )
        return dict(inputs.to(self.adapted.device, dtype=self.adapted.dtype)), ending

    def _picture(self, key: str) -> Image.Image:
        return Image.open(io.BytesIO(read_media(self.store, key) or b"")).convert("RGB")


@contextmanager
def network_of(
    store: Store, spec: TrainSpec, seed: int = 0, place: int = 0, processes: int = 1
) -> Iterator[Network]:
    """With a new adapter, which changes nothing, or else the one that the job starts from."""
    import torch

    settings = spec.settings
    torch.set_num_threads(settings.threads or max(1, available_cores() // processes))
    model, processor = _base(settings, spec.model_fingerprint, place)
    torch.manual_seed(seed)
    network = Network(with_adapter(model, settings).eval(), processor, store)
    try:
        if spec.start:
            import safetensors.torch

            network.take(safetensors.torch.load(read_media(store, spec.start) or b""))
        yield network
    finally:
        network.adapted.unload()


def with_adapter(model: Any, settings: TrainSettings) -> Any:
    """LoRA on every linear layer but the output's, and the vision tower's only if asked."""
    import peft
    import torch

    spared = {model.get_output_embeddings()}
    if not settings.tune_vision and (tower := _tower(model)):
        spared.update(tower.modules())
    names = [
        name
        for name, layer in model.named_modules()
        if isinstance(layer, torch.nn.Linear) and layer not in spared
    ]
    rank = settings.rank
    return peft.get_peft_model(
        model, peft.LoraConfig(r=rank, lora_alpha=2 * rank, target_modules=names)
    )


def forget_model() -> None:
    """Frees its memory for another copy."""
    import gc

    import torch

    _base.cache_clear()
    gc.collect()
    torch.cuda.empty_cache()


@lru_cache(maxsize=1)
def _base(settings: TrainSettings, fingerprint: str, place: int) -> tuple[Any, Any]:
    """It stays loaded from step to step."""
    model = load_model(settings.model, settings.precision, place)
    if settings.gradient_checkpointing:
        model.gradient_checkpointing_enable({"use_reentrant": False})
    if model.device.type == "cpu" and not settings.tune_vision and (tower := _tower(model)):
        remember_features(tower)
    return model, load_processor(settings)


def _tower(model: Any) -> Any:
    found = model.get_encoder(modality="image")
    return None if found is model else found
