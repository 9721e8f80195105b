"""What is made from a checkpoint: replies to the test questions, an adapter, a merged model."""

import itertools
from collections.abc import Iterator
from contextlib import contextmanager

from roomsight.jobs.steps import Workspace, data_prefix
from roomsight.records.base import Record
from roomsight.records.scoring import SavedReply
from roomsight.records.training import (
    ADAPTER_FILE,
    MERGED_FOLDER,
    AdapterRecord,
    Example,
    TrainSpec,
)
from roomsight.store import Store, scratch_store
from svc_eval.running.questions import save_lines
from svc_eval.scoring.staged import load_lines
from svc_eval.training.network import Network, forget_model, network_of
from svc_eval.training.stretch import load_checkpoint
from svc_eval.training.tiles import fit_tower

QUESTIONS_A_STEP = 50


class Asking(Record):
    spec: TrainSpec
    checkpoint: str | None
    """The step that holds it. None for the model as the job found it."""
    first: int


class Saving(Record):
    spec: TrainSpec
    checkpoint: str
    folder: str
    record: AdapterRecord | None = None
    """None to merge the adapter into the model."""


class Gathering(Record):
    replies: dict[str, tuple[str, ...]]
    """By the name of the model that gave them, the steps that hold them."""


class Done(Record):
    pass


def ask(asking: Asking, workspace: Workspace) -> Done:
    store, spec = workspace.store, asking.spec
    questions = load_lines(store, spec.questions or "", Example, "questions")
    some = list(itertools.islice(questions, asking.first, asking.first + QUESTIONS_A_STEP))
    with _at(store, spec, asking.checkpoint) as network:
        most = spec.settings.max_tokens
        replies = [SavedReply(id=one.id, reply=network.reply(one, most)) for one in some]
    save_lines(store, _replies_key(workspace.key), replies)
    return Done()


def save(saving: Saving, workspace: Workspace) -> Done:
    with scratch_store() as made:
        with _at(workspace.store, saving.spec, saving.checkpoint) as network:
            if saving.record:
                network.adapted.save_pretrained(made.root, save_embedding_layers=False)
                made.path("README.md").unlink(missing_ok=True)  # PEFT's blank form.
                made.put(ADAPTER_FILE, saving.record.model_dump_json(indent=1).encode())
            else:
                forget_model()  # No later step may take the merged weights for the model's own.
                merged = network.adapted.merge_and_unload()
                fit_tower(merged, network.processor)
                merged.save_pretrained(made.root)
            network.processor.save_pretrained(made.root)
        with workspace.output_files() as files:
            for name, stream in made.each_file():
                files.write(f"{saving.folder}/{name}", stream, made.path(name).stat().st_size)
    return Done()


def merging(spec: TrainSpec, checkpoint: str) -> Saving:
    return Saving(spec=spec, checkpoint=checkpoint, folder=MERGED_FOLDER)


def gather(gathering: Gathering, workspace: Workspace) -> Done:
    with workspace.output_files() as files:
        for name, steps in gathering.replies.items():
            lines = b"".join(workspace.store.get(_replies_key(step)) for step in steps)
            files.put(f"replies/{name}.jsonl", lines)
    return Done()


@contextmanager
def _at(store: Store, spec: TrainSpec, checkpoint: str | None) -> Iterator[Network]:
    with network_of(store, spec) as network:
        if checkpoint:
            network.take(load_checkpoint(store, checkpoint)["weights"])
        yield network


def _replies_key(step: str) -> str:
    return f"{data_prefix(step)}replies.jsonl"
