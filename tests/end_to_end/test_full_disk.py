"""A limit on the size of a file stands for a full disk. test_resuming.py has `generate`."""

import resource

import pytest

from tests.support import roomsight


@pytest.mark.parametrize(
    ("command", "last_file"),
    [
        ("evaluate --model oracle --limit 6 --workers 1", "run.json"),
        ("export --format parquet --limit 6", "export.json"),
    ],
)
def test_it_says_so_looks_unfinished_and_then_finishes(dataset, tmp_path, command, last_file):
    def forbid_large_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))

    words = [*command.split(), dataset.path, "--out", tmp_path / "out"]
    stopped = roomsight(*words, preexec_fn=forbid_large_files)
    assert stopped.returncode == 1, stopped.stderr
    assert "too large" in stopped.stderr and "Traceback" not in stopped.stderr
    assert not (tmp_path / "out" / last_file).exists()
    assert roomsight(*words).returncode == 0
    assert (tmp_path / "out" / last_file).is_file()
