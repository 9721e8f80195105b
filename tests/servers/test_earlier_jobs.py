"""A job recorded before `Capture` had all of today's fields."""

import pytest

from roomsight import InputError
from roomsight.client.output import OutputFolder
from roomsight.jobs.records import job_id, load_job, record_key
from roomsight.records.generation import GENERATE_JOB, Capture, GenerateSpec

ID = "1b0dab81de37cd62d48f"
RECORD = (
    b'{"format_version":1,"id":"1b0dab81de37cd62d48f","kind":"sim.generate","spec":{"exemplars":[],'
    b'"programs":[],"like":null,"scenes":[],"unreadable":[],"houses":1,"asset_sizes":null,'
    b'"items":10,"seed":0,"renderer":"auto","capture":{"camera":"walk","scope":"auto","frames":8,'
    b'"width":320,"height":240},"splits":[]}}'
)
SPEC = GenerateSpec(houses=1, items=10, capture=Capture(frames=8, width=320, height=240))


def test_it_keeps_its_id_and_its_folder(tmp_path):
    folder = OutputFolder(tmp_path)
    with folder.claim(ID):
        folder.store.put(record_key(ID), RECORD)
    assert GenerateSpec.model_validate(load_job(folder.store, ID).spec) == SPEC
    assert job_id(GENERATE_JOB, SPEC) == ID
    other = SPEC.model_copy(update={"seed": 4})
    with pytest.raises(InputError, match=r"\(seed was 0, now 4\)"):
        folder.check(job_id(GENERATE_JOB, other), other)
