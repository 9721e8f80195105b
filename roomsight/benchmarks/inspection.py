"""Going through every row of a benchmark: that nothing is lost, and which tasks it holds."""

import io
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
from PIL import Image

from roomsight.benchmarks.opening import Benchmark
from roomsight.benchmarks.tasks import TaskKey, task_key
from roomsight.errors import InputError
from roomsight.hashing import derive_seed
from roomsight.records.building import MOST_TASKS
from roomsight.records.scoring import BenchmarkItem

SAMPLES = 8
_LOST_NAMED = 3


class LostMediaError(InputError):
    """Some files are there and others are not, so no other mapping would help."""


@dataclass
class TaskRows:
    items: int = 0
    needs_board: bool = False
    """A count that stars cannot show: it is zero, or is over several pictures."""
    _by_options: dict[object, tuple[int, str]] = field(default_factory=dict)
    _any: dict[object, tuple[int, str]] = field(default_factory=dict)

    @property
    def samples(self) -> list[str]:
        """Ids. Those with unlike options come first, since each set must be drawable."""
        ranked = (*sorted(self._by_options.values()), *sorted(self._any.values()))
        return list(dict.fromkeys(name for _, name in ranked))[:SAMPLES]

    def add(self, item: BenchmarkItem) -> None:
        self.items += 1
        if item.form == "count":
            self.needs_board |= item.answer == "0" or len(item.images) != 1
        entry = derive_seed(item.id), item.id
        for kept, key in ((self._by_options, frozenset(item.options)), (self._any, item.id)):
            kept[key] = min(entry, kept.get(key, entry))
            if len(kept) > SAMPLES:
                del kept[max(kept, key=kept.__getitem__)]


def inspect(benchmark: Benchmark) -> dict[TaskKey, TaskRows]:
    """Raises `InputError` with what the user must supply, if truth or media are lost."""
    tasks: dict[TaskKey, TaskRows] = {}
    faults: dict[tuple[str, bool], str | None] = {}
    lost: dict[str, str] = {}
    spoilt = total = 0
    for item in benchmark.items(pictures=True):
        tasks.setdefault(task_key(item), TaskRows()).add(item)
        if len(tasks) > MOST_TASKS:
            raise InputError(f"{benchmark.name}: has over {MOST_TASKS} tasks; is `task` an id?")
        own = list(_lost(benchmark, item, faults))
        total, spoilt = total + 1, spoilt + bool(own)
        lost |= {name: f"question {item.id}: {name[:200]} {fault}" for name, fault in own}
    if lost:
        named = "; ".join(list(lost.values())[:_LOST_NAMED])
        raise (InputError if spoilt > total / 2 else LostMediaError)(
            f"{benchmark.name}: {spoilt:,} of {total:,} questions lack a picture or mask "
            f"({named}). Supply those files, in its folder or in one that --media names"
        )
    return tasks


def _lost(
    benchmark: Benchmark, item: BenchmarkItem, faults: dict[tuple[str, bool], str | None]
) -> Iterator[tuple[str, str]]:
    media = benchmark.media
    if not item.images and not item.video:
        yield "its picture", "is not named"
    elif not item.images and item.video and not media.has(item.video):
        yield item.video, "is missing"
    if item.mask and (mask := media.read(item.mask)) and mask in map(media.read, item.images):
        raise InputError(f"question {item.id}: its picture is its mask, which is the answer")
    wanted = [(name, False) for name in (*item.images, *item.option_images)]
    for name, is_mask in (*wanted, *([(item.mask, True)] if item.mask else [])):
        if (name, is_mask) not in faults:
            faults[name, is_mask] = _fault(media.read(name), is_mask)
        if fault := faults[name, is_mask]:
            yield name, fault


def _fault(data: bytes | None, is_mask: bool) -> str | None:
    if data is None:
        return "is missing"
    try:
        picture = Image.open(io.BytesIO(data))
        if not is_mask:
            return None
        levels = np.asarray(picture.convert("L"))
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return "is no picture"
    if not (top := int(levels.max())):
        return "is an empty mask"
    is_between = (levels > 0.1 * top) & (levels < 0.9 * top)
    return "is no mask: it is not black and white" if is_between.mean() > 0.2 else None
