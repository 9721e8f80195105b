"""A short run of the fuzzer, and what longer ones have found."""

import json

import pyarrow
import pyarrow.parquet
import pytest

from roomsight import InputError
from roomsight.benchmarks import open_benchmark
from roomsight.reading.meshes.templates import Templates
from roomsight.reading.questions import read_exemplars
from tests.fuzzing import findings


def test_a_spoilt_file_is_read_or_refused():
    assert [told for _, _, told in findings(rounds=30)] == []


@pytest.mark.parametrize("spoilt", [b"ground_truth", b"How many"])
@pytest.mark.parametrize("read", [read_exemplars, lambda path: list(open_benchmark(path).items())])
def test_parquet_whose_name_or_cell_is_not_utf_8(tmp_path, spoilt, read):
    row = {"question_type": "object_counting", "question": "How many?", "ground_truth": "2"}
    path = tmp_path / "a.parquet"
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist([row]), path, compression="none")
    path.write_bytes(path.read_bytes().replace(spoilt, b"\xb4" + spoilt[1:]))
    with pytest.raises(InputError, match="truncated or damaged"):
        read(path)


def test_a_mesh_name_too_long_for_the_file_system(tmp_path):
    (tmp_path / "a.object_config.json").write_text(json.dumps({"render_asset": "a" * 5000}))
    with pytest.raises(InputError, match="is missing"):
        Templates(tmp_path, [], {}).find("a", "object")
