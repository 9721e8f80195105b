"""The folder store and the S3 store, held to one contract."""

import io
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from roomsight import InputError
from roomsight.store import FolderStore, MissingKeyError, StoreUnavailableError
from tests.servers.processes import Processes
from tests.support import require


@pytest.fixture(scope="module", params=["folder", "minio"])
def store(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("store")
    if request.param == "folder":
        yield FolderStore(folder)
        return
    require(shutil.which("minio"), "minio")
    with Processes(folder) as processes:
        processes.minio()
        yield processes.typed_settings().open_store()


@pytest.mark.parametrize("data", [b"", b"one\ntwo\n", bytes(range(256)) * 140_000], ids=len)
def test_bytes_come_back(store, tmp_path, data):
    key = f"bytes/a b é+%/{len(data)}.png"
    store.put(key, data)
    store.download(key, tmp_path / "new/folder/file.png")
    assert store.exists(key)
    assert store.get(key) == (tmp_path / "new/folder/file.png").read_bytes() == data


def test_a_stream_reads_by_line(store):
    store.put("lines", b"one\ntwo")
    with store.open("lines") as stream:
        assert list(stream) == [b"one\n", b"two"]


def test_what_is_missing(store, tmp_path):
    store.put("present/inner", b"x")
    for key in ("absent", "present"):
        assert not store.exists(key)
        with pytest.raises(MissingKeyError):
            store.get(key)
        with pytest.raises(MissingKeyError):
            store.download(key, tmp_path / "file")
    with pytest.raises(MissingKeyError):
        list(store.read_bundle("absent"))
    assert not list(tmp_path.iterdir())


def test_listing_is_recursive_and_stops_at_its_prefix(store):
    for key in ("list/a", "list/b/c", "listing/d"):
        store.put(key, b"x")
    assert sorted(store.keys("list/")) == ["list/a", "list/b/c"]
    assert list(store.keys("nothing/")) == []


@pytest.mark.parametrize("key", ["../out", "/root", "a/../../b", "a//b", "a\\b", ""])
def test_a_key_cannot_reach_outside(store, key):
    with pytest.raises(InputError):
        store.put(key, b"x")


def test_a_write_that_fails_leaves_the_old_bytes(store):
    class Failing(io.BytesIO):
        def read(self, size=-1):
            if self.tell():
                raise ValueError
            return super().read(3)

    store.put("whole/key", b"old")
    with pytest.raises(ValueError):
        store.write("whole/key", Failing(b"new bytes"), 9)
    assert (store.get("whole/key"), list(store.keys("whole/"))) == (b"old", ["whole/key"])


def test_racing_writers_never_mix(store):
    def write_then_read(number):
        store.put("race", bytes([number]) * 200_000)
        return store.get("race")

    with ThreadPoolExecutor(4) as pool:
        assert {(len(d), len(set(d))) for d in pool.map(write_then_read, range(24))} == {
            (200_000, 1)
        }


def test_a_bundle_holds_its_files(store):
    files = {"scenes/é/a.jpg": b"picture", "manifest.json": b"", "x" * 120 + "/long": b"name"}
    files |= {"large": bytes(range(251)) * 9000}
    with store.new_bundle("step/files") as bundle:
        for name, data in files.items():
            bundle.put(name, data)
    found = [(name, stream.read()) for name, stream in store.read_bundle("step/files")]
    assert dict(found) == files
    assert found[-1][0] == "manifest.json"
    begun = {name: stream.read(3) for name, stream in store.read_bundle("step/files")}
    assert begun == {name: data[:3] for name, data in files.items()}


def test_an_outage_is_never_taken_for_a_missing_key(with_minio):
    store = with_minio.typed_settings().open_store()
    with_minio.kill("minio")
    for call in (
        store.exists,
        store.get,
        lambda key: store.put(key, b"x"),
        lambda _: store.prepare(),
    ):
        with pytest.raises(StoreUnavailableError):
            call("key")
