"""The dataset folder as others' tools meet it."""

import json
import shutil
import subprocess

import pytest

from roomsight import Client, Dataset, InputError
from svc_sim.dataset.splits import split_of
from tests.support import SMALL, require


def test_the_folder_names_no_place_outside_itself(dataset):
    files = [path for path in dataset.path.rglob("*.*") if path.suffix not in (".jpg", ".png")]
    assert len(files) > 50
    for path in filter(lambda path: path.is_file(), files):
        assert str(dataset.path.parent) not in path.read_text()
    assert all(path.is_file() for item in dataset for path in dataset.images(item))


def test_a_house_is_in_the_split_of_its_hash(dataset):
    for split in ("train", "val", "test"):
        for name in {item.scene for item in dataset.items(split)}:
            assert split_of(dataset.scene(name).source.content_hash) == split


def test_the_split_rule_never_changes():
    splits = [split_of(str(number)) for number in range(5000)]
    assert [splits.count(name) for name in ("train", "val", "test")] == [4007, 471, 522]


def test_hugging_face_datasets_loads_it(dataset, tmp_path, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    import datasets

    loaded = datasets.load_dataset(str(dataset.path), cache_dir=str(tmp_path))
    rows = [row for split in loaded.values() for row in split]
    assert rows == [json.loads(item.model_dump_json()) for item in dataset]


def test_the_report_shows_in_a_browser_and_keeps_text_as_text(tmp_path):
    browser = require(shutil.which("chromium"), "Chromium")
    markup = "<script>document.title='ran'</script><img src=x>"
    (tmp_path / "mine.py").write_text(
        "from roomsight.questions import *\n"
        f"MARKUP = {markup!r}\n"
        "def answer(scene, a):\n"
        "    doubt = MARKUP if a.top > 1.5 else None\n"
        "    return Answer(MARKUP + a.category, rationale=MARKUP, doubt=doubt)\n"
        "PROGRAM = Program('mine', [MARKUP + '{a}'], {'a': unique()}, answer)\n"
    )
    made = Client().generate(
        tmp_path / "out",
        programs=tmp_path / "mine.py",
        like="vsi-bench",
        houses=1,
        items=30,
        **SMALL,
    )
    flags = ["--headless", "--no-sandbox", "--disable-background-networking", "--no-first-run"]
    flags += ["--host-resolver-rules=MAP * ~NOTFOUND", f"--user-data-dir={tmp_path / 'browser'}"]
    page = subprocess.run(
        [browser, *flags, "--dump-dom", made.report.as_uri()],
        capture_output=True,
        text=True,
        timeout=90,
    ).stdout
    assert "<title>Roomsight dataset: 30 items</title>" in page
    assert "&lt;script&gt;" in page
    assert "<script" not in page
    assert page.count("<img ") == page.count('<img src="data:image/jpeg') >= 30
    assert page.count("<svg ") == page.count("<article ")
    assert "not_unique" in page


def test_a_newer_format_is_named(dataset_copy):
    (dataset_copy.path / "manifest.json").write_text('{"format_version": 2}')
    with pytest.raises(InputError, match="format 2 needs a newer Roomsight"):
        Dataset(dataset_copy.path)
