import os
import resource
import shutil
import signal
import subprocess

import psutil
import pytest

from roomsight import Client, Dataset, InputError
from tests.support import ROOMSIGHT, SMALL, SMALL_FLAGS, items_of, require, roomsight, wait_until

JOB = {"houses": 4, "items": 80, "seed": 0, **SMALL}
FLAGS = ["generate", "--houses", "4", "--items", "80", "--seed", "0", *SMALL_FLAGS]


@pytest.fixture(scope="module")
def reference(tmp_path_factory):
    return Client(workers=1).generate(tmp_path_factory.mktemp("reference"), **JOB).path


def stamps(folder, pattern="**/*"):
    return {path: path.stat().st_mtime_ns for path in folder.glob(pattern) if path.is_file()}


def start(out, markers):
    """Start the job with two workers, and return once that many steps have finished."""
    command = [*ROOMSIGHT, *FLAGS, "--workers", "2", "--out", out]
    process = subprocess.Popen(command, stderr=subprocess.PIPE, text=True, start_new_session=True)
    wait_until(lambda: len(list(out.glob(".roomsight/done/*.json"))) >= markers, "steps")
    return process


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize(("how", "markers"), [("ctrl-c", 3), ("kill", 17)])
def test_a_stopped_run_finishes_with_the_same_items(tmp_path, reference, how, markers):
    process = start(tmp_path, markers)
    children = psutil.Process(process.pid).children(recursive=True)
    os.killpg(process.pid, signal.SIGINT) if how == "ctrl-c" else process.kill()
    _, messages = process.communicate(timeout=60)
    wait_until(lambda: all(map(is_gone, children)), "the workers to end")
    if how == "ctrl-c":
        assert process.returncode == 130
        assert "Traceback" not in messages
    assert not (tmp_path / "manifest.json").exists()
    finished = stamps(tmp_path, ".roomsight/done/*.json")
    for marker in list(finished):
        finished |= stamps(tmp_path, f".roomsight/steps/{marker.stem}/**/*")

    assert roomsight(*FLAGS, "--workers", 2, "--out", tmp_path).returncode == 0
    assert items_of(tmp_path) == items_of(reference)
    assert finished.items() <= stamps(tmp_path).items()
    assert not list(tmp_path.rglob("*.unfinished"))


def test_a_second_run_is_kept_out_and_a_killed_worker_costs_nothing(tmp_path, reference):
    process = start(tmp_path, markers=2)
    with pytest.raises(InputError, match="another run is using"):
        Client().generate(tmp_path, **JOB)
    max(psutil.Process(process.pid).children(), key=lambda child: child.memory_info().rss).kill()
    process.communicate(timeout=200)
    assert process.returncode == 0
    assert items_of(tmp_path) == items_of(reference)


def test_another_seed_gives_other_items(tmp_path, reference):
    made = Client().generate(tmp_path, **{**JOB, "houses": 1, "seed": 1})
    assert not any(item.id[-12:] in str(items_of(reference)) for item in made)


def test_other_settings_are_refused_and_nothing_changes(reference):
    before = stamps(reference)
    result = roomsight(*FLAGS, "--seed", 1, "--out", reference)
    assert result.returncode == 2
    assert "seed was 0, now 1" in result.stderr
    assert "--reuse" in result.stderr
    assert stamps(reference) == before


def test_someone_else_s_folder_is_refused(tmp_path):
    (tmp_path / "train.jsonl").write_text("mine")
    with pytest.raises(InputError, match="already holds other files"):
        Client().generate(tmp_path, **JOB)
    assert [path.name for path in tmp_path.iterdir()] == ["train.jsonl"]


def test_running_again_restores_what_is_missing_and_keeps_edits(tmp_path, reference):
    copy = shutil.copytree(reference, tmp_path / "copy")
    (copy / "README.md").write_text("my notes")
    (copy / "train.jsonl").unlink()
    Client().generate(copy, **JOB)
    assert (copy / "README.md").read_text() == "my notes"
    assert items_of(copy) == items_of(reference)

    shutil.rmtree(copy / ".roomsight")
    assert len(Client().generate(copy, **JOB)) == 80
    with pytest.raises(InputError, match="other settings"):
        Client().generate(copy, **{**JOB, "items": 81})


def test_reuse_starts_from_finished_steps_and_changes_no_result(tmp_path, reference):
    before, last = stamps(reference), {}
    bigger = {**JOB, "houses": 5, "items": 120}
    client = Client(on_progress=lambda progress: last.update({progress.stage: progress}))
    client.generate(tmp_path / "reused", reuse=reference, **bigger)
    assert (last["build houses"].reused, last["build houses"].total) == (4, 5)
    assert last["render"].reused >= 4
    assert stamps(reference) == before
    assert items_of(tmp_path / "reused") == items_of(
        Client().generate(tmp_path / "fresh", **bigger).path
    )


@pytest.mark.parametrize("fault", ["no opengl", "full disk"])
def test_a_fault_of_the_machine_stops_the_job_and_costs_no_item(tmp_path, reference, fault):
    require(Dataset(reference).manifest.renderer == "gl", "OpenGL")
    process = start(tmp_path, markers=5)
    process.kill()
    process.communicate()

    def forbid_large_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))

    no_driver = {**os.environ, "__EGL_VENDOR_LIBRARY_FILENAMES": str(tmp_path / "none.json")}
    how = {"env": no_driver} if fault == "no opengl" else {"preexec_fn": forbid_large_files}
    result = roomsight(*FLAGS, "--out", tmp_path, **how)
    assert result.returncode == 1
    assert "Traceback" not in result.stderr
    assert items_of(Client().generate(tmp_path, **JOB).path) == items_of(reference)
