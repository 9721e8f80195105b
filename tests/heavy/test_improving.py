"""Two rounds of `improve` on a small real model. They are far too short to show a gain."""

import json

from roomsight import Dataset, Run
from roomsight.improving.houses import content_hashes
from roomsight.training.result import read_adapter
from tests.heavy.test_training import SMOL, furthest
from tests.support import roomsight


def test_two_rounds_tune_one_adapter_on_new_houses(three_houses, tmp_path):
    command = ["improve", three_houses.path, "--model", SMOL, "--out", tmp_path, "--json"]
    command += ["--houses", 1, "--items", 4, "--val-items", 3, "--test-items", 3, "--workers", 1]
    command += ["--frames", 1, "--max-pixels", 128 * 128, "--max-tokens", 4, "--threads", 1]
    command += ["--steps", 2, "--batch", 2, "--learning-rate", 1e-3]
    done = roomsight(*command, timeout=1800)
    assert done.returncode == 0, done.stderr
    rounds = json.loads(done.stdout)["rounds"]
    assert [one["steps"] for one in rounds] == [0, 2, 2]

    first, second = (tmp_path / one["adapter"] for one in rounds[1:])
    new = [content_hashes(Dataset(tmp_path / f"round-{n}/data")) for n in (1, 2)]
    assert set(read_adapter(first).houses) == new[0] != new[1]
    assert set(read_adapter(second).houses) == new[0] | new[1]
    assert not (new[0] | new[1]) & content_hashes(three_houses)
    assert furthest(first, second) > 0

    replies = [{one.id: one.reply for one in Run(tmp_path / f"round-{n}/test")} for n in range(3)]
    assert replies[0].keys() == replies[1].keys() == replies[2].keys()
    assert replies[0].keys() <= {item.id for item in three_houses.items("test")}
    assert all(replies[0].values()) and replies[0] != replies[2]

    again = roomsight(*command)
    assert (again.stdout, "Round" in again.stderr) == (done.stdout, False)
