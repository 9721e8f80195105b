import gzip
import json
import random

import pytest

from roomsight import InputError
from roomsight.inputs import load_document, put_houses
from roomsight.store import FolderStore

HOUSES = [{"rooms": [n], "objects": random.Random(n).sample(range(10**6), 3000)} for n in range(40)]
LINES = "".join(json.dumps(house) + "\n" for house in HOUSES).encode()


def read(tmp_path, files, limit=None):
    for name, contents in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(contents)
    store = FolderStore(tmp_path / "store")
    houses, skipped = put_houses(store, [tmp_path / name for name in files], limit)
    return {house.name: load_document(store, house) for house in houses}, skipped


@pytest.mark.parametrize(
    ("name", "contents"),
    [
        ("a.json", json.dumps(HOUSES).encode()),
        ("a.jsonl", LINES),
        ("a.jsonl.gz", gzip.compress(LINES)),
    ],
    ids=["list", "lines", "gzip"],
)
def test_many_houses_in_a_file(tmp_path, name, contents):
    assert read(tmp_path, {name: contents}, limit=2)[0] == {
        "a-00000": HOUSES[0],
        "a-00001": HOUSES[1],
    }


def test_an_archive_is_read_only_as_far_as_it_is_needed(tmp_path):
    cut = {"a.jsonl.gz": gzip.compress(LINES)[:-5000]}
    assert len(read(tmp_path, cut, limit=3)[0]) == 3
    with pytest.raises(InputError, match=r"a\.jsonl\.gz: the gzip data is truncated"):
        read(tmp_path, cut)


def test_names_are_safe_and_distinct(tmp_path):
    one, two = (json.dumps(house).encode() for house in HOUSES[:2])
    nested = json.dumps({"../../etc": HOUSES[2]}).encode()
    names = list(read(tmp_path, {"x/house.json": one, "y/House.json": two, "z.json": nested})[0])
    assert len({name.casefold() for name in names}) == 3
    assert not any("/" in name or name.startswith(".") for name in names)


def test_a_bad_file_among_good_ones_is_reported(tmp_path):
    houses, skipped = read(tmp_path, {"good.json": json.dumps(HOUSES[0]).encode(), "bad.json": b""})
    assert list(houses) == ["good"]
    assert [(one.what, one.reason) for one in skipped] == [("bad.json", "the file is empty")]
