"""The steps from one checkpoint to the next."""

import io
import math
import time
from typing import Any

from roomsight.hashing import derive_seed
from roomsight.jobs.steps import data_prefix
from roomsight.records.base import Record
from roomsight.records.training import Example, TrainSpec
from roomsight.store import Store
from svc_eval.scoring.staged import load_lines
from svc_eval.training.network import network_of
from svc_eval.training.schedule import batch_of, rate_share

_LONGEST_GRADIENT = 1.0


class Stretch(Record):
    spec: TrainSpec
    seed: int
    blind: bool
    first: int
    stop: int
    previous: str | None = None
    """The job's step that holds the checkpoint before it."""


class Trained(Record):
    losses: tuple[float, ...]
    """Fewer than the steps, if one was not finite."""
    seconds: float


def checkpoint_key(step: str) -> str:
    return f"{data_prefix(step)}checkpoint.pt"


def load_checkpoint(store: Store, step: str) -> dict[str, Any]:
    import torch

    stored = io.BytesIO(store.get(checkpoint_key(step)))
    return dict(torch.load(stored, map_location="cpu", weights_only=True))


def batches_of(store: Store, stretch: Stretch) -> tuple[list[list[Example]], int]:
    """One for each of its steps, and the number of steps in the whole training."""
    settings = stretch.spec.settings
    examples = list(load_lines(store, stretch.spec.examples, Example, "examples"))
    if stretch.blind:
        examples = [example.blinded() for example in examples]
    batches = [
        [examples[place] for place in batch_of(step, settings.batch, len(examples), stretch.seed)]
        for step in range(stretch.first, stretch.stop)
    ]
    return batches, settings.steps_for(len(examples))


def train(store: Store, stretch: Stretch, key: str, place: int = 0, processes: int = 1) -> Trained:
    """Each process takes its share of a batch, an example at a time, so nothing is padded."""
    import torch

    settings = stretch.spec.settings
    batches, steps = batches_of(store, stretch)
    with network_of(store, stretch.spec, stretch.seed, place, processes) as network:
        weights = [one for one in network.adapted.train().parameters() if one.requires_grad]
        optimizer = torch.optim.AdamW(weights, weight_decay=0)
        if stretch.previous:
            checkpoint = load_checkpoint(store, stretch.previous)
            network.take(checkpoint["weights"])
            optimizer.load_state_dict(checkpoint["optimizer"])
        losses, started = [], time.monotonic()
        for step, batch in enumerate(batches, stretch.first):
            torch.manual_seed(derive_seed(stretch.seed, step, place))
            for one in weights:  # A layer that no example reaches must still join in the sum.
                one.grad = torch.zeros_like(one)
            total = weights[0].new_zeros(1)
            for example in batch[place::processes]:
                loss = network.loss(example) / len(batch)
                loss.backward()
                total += loss.detach()
            if processes > 1:
                _sum_over_processes([total, *(one.grad for one in weights)])
            length = torch.nn.utils.clip_grad_norm_(weights, _LONGEST_GRADIENT)
            if not math.isfinite(total.item() + length.item()):
                break
            optimizer.param_groups[0]["lr"] = settings.learning_rate * rate_share(step, steps)
            optimizer.step()
            losses.append(round(total.item(), 5))
        if place == 0:
            file = io.BytesIO()
            torch.save({"weights": network.weights(), "optimizer": optimizer.state_dict()}, file)
            store.put(checkpoint_key(key), file.getvalue())
    return Trained(losses=tuple(losses), seconds=round(time.monotonic() - started, 1))


def _sum_over_processes(tensors: list[Any]) -> None:
    import torch

    flat = torch.cat([tensor.flatten() for tensor in tensors])
    torch.distributed.all_reduce(flat)
    for tensor, summed in zip(tensors, flat.split([t.numel() for t in tensors]), strict=True):
        tensor.copy_(summed.view_as(tensor))
