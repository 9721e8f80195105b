"""One stretch of training on several processes of this machine, each with a GPU if there are any.

They are plain child processes, since a Celery worker may start no other kind.
"""

import os
import subprocess
import sys
import threading
import time
from pathlib import Path

from roomsight.errors import RoomsightError
from roomsight.inputs import is_uploaded
from roomsight.store import FolderStore, Store, scratch_store
from svc_eval.training.network import forget_model
from svc_eval.training.stretch import Stretch, Trained, batches_of, checkpoint_key, train

_ASKED, _DONE, _STEP = "stretch.json", "trained.json", "new"
_LOOPBACK = "lo0" if sys.platform == "darwin" else "lo"


def train_together(store: Store, stretch: Stretch, key: str) -> Trained:
    import torch

    count = stretch.spec.settings.processes or torch.cuda.device_count()
    if count <= 1:
        return train(store, stretch, key)
    forget_model()
    with scratch_store() as shared:
        for name in _needed(store, stretch):
            store.download(name, shared.path(name))
        shared.save(_ASKED, stretch)
        _run(shared, count)
        store.put(checkpoint_key(key), shared.get(checkpoint_key(_STEP)))
        return shared.load(_DONE, Trained)


def _needed(store: Store, stretch: Stretch) -> set[str]:
    batches, _ = batches_of(store, stretch)
    pictures = {key for batch in batches for example in batch for key in example.pictures}
    named = {stretch.spec.examples, stretch.spec.start or "", *pictures}
    uploads = {key for key in named if is_uploaded(store, key)}
    return uploads | ({checkpoint_key(stretch.previous)} if stretch.previous else set())


def _run(shared: FolderStore, count: int) -> None:
    environment = {"GLOO_SOCKET_IFNAME": _LOOPBACK, "NCCL_SOCKET_IFNAME": _LOOPBACK, **os.environ}
    children: list[subprocess.Popen[bytes]] = []
    try:
        for place in range(count):
            command = [sys.executable, "-P", "-m", __name__, *map(str, (shared.root, place, count))]
            with shared.path(f"{place}.log").open("wb") as log:
                children.append(
                    subprocess.Popen(
                        command, stdin=subprocess.PIPE, stdout=log, stderr=log, env=environment
                    )
                )
        while set(endings := [child.poll() for child in children]) != {0}:
            for place, ending in enumerate(endings):
                if ending:
                    said = shared.get(f"{place}.log").decode(errors="replace").strip()
                    cause = said.rpartition("\n")[2][:500] or f"status {ending}"
                    raise RoomsightError(f"training process {place} failed: {cause}")
            time.sleep(0.2)
    finally:
        for child in children:
            child.kill()
            child.communicate()


def _take_part(shared: FolderStore, place: int, count: int) -> None:
    import torch

    if has_gpu := torch.cuda.is_available():
        torch.cuda.set_device(place)
    torch.distributed.init_process_group(
        "nccl" if has_gpu else "gloo",
        store=torch.distributed.FileStore(str(shared.path("meeting")), count),
        rank=place,
        world_size=count,
    )
    trained = train(shared, shared.load(_ASKED, Stretch), _STEP, place, count)
    if place == 0:
        shared.save(_DONE, trained)
    torch.distributed.destroy_process_group()


def _end_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


if __name__ == "__main__":
    threading.Thread(target=_end_with_parent, daemon=True).start()
    _take_part(FolderStore(Path(sys.argv[1])), int(sys.argv[2]), int(sys.argv[3]))
