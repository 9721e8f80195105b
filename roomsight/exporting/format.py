"""What a format is."""

from collections.abc import Callable
from dataclasses import dataclass

from roomsight.exporting.export import Export

EXAMPLE_MODEL = "Qwen/Qwen2.5-VL-3B-Instruct"
LOAD_WITH_DATASETS = 'python -c "import datasets, os; print(datasets.load_dataset(os.getcwd()))"'
TUNED = '"$PWD-tuned"'
"""Each export has its own: a trainer would resume from another's checkpoints, or overwrite them."""
MOST_TOKENS = 16384
"""That model spends 12,500 on a walk of 32 frames at 640x480."""
VIDEO_FPS = 4
"""A dataset's MP4s have this rate. A loader that takes fewer drops frames that answers rest on."""


@dataclass(frozen=True)
class Format:
    """Other packages add theirs under the entry-point group `roomsight.exports`."""

    name: str
    write: Callable[[Export], str]
    """Fills `export.folder`, and returns the shell commands that use it from there."""
    about: str
    """Markdown for the card: its files and columns."""
    takes: frozenset[str] = frozenset({"answers", "points", "video", "labels"})
    """The options that it heeds. Any other of these four is refused."""
