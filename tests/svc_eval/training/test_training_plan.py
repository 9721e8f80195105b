"""The job's control flow, with made-up outcomes for its steps."""

from collections import Counter

import pytest

from roomsight import InputError, RoomsightError, peers
from roomsight.inputs import put_text
from roomsight.jobs.records import job_record
from roomsight.jobs.runner import run_plan
from roomsight.jobs.steps import Workspace
from roomsight.records.job import Outcome
from roomsight.records.training import TRAIN_JOB, Example, ExamplePart, TrainSettings, TrainSpec
from roomsight.store import FolderStore
from svc_eval.training.loading import check_model
from svc_eval.training.plan import CHECK, plan_training
from svc_eval.training.schedule import batch_of, rate_share


def played(train=None, **settings):
    spec = TrainSpec(settings=TrainSettings(model="m", batch=2, **settings), examples="e")
    steps = []

    def outcome(step):
        steps.append(step)
        if step.task == "eval.train":
            losses = [1.0] * (step.payload["stop"] - step.payload["first"])
            return train or Outcome(summary={"losses": losses, "seconds": 1})
        return Outcome(summary={"examples": 9, "questions": 60})

    run_plan(plan_training(job_record(TRAIN_JOB, spec)), lambda s: [*map(outcome, s.steps)])
    return steps


def test_each_checkpoint_is_a_step_that_names_the_one_before():
    steps = played(checkpoint_steps=2)
    training = [step for step in steps if step.task == "eval.train"]
    assert [(s.payload["first"], s.payload["stop"]) for s in training] == [(0, 2), (2, 4), (4, 5)]
    assert [s.payload["previous"] for s in training] == [None, training[0].key, training[1].key]
    asked = Counter(s.payload["checkpoint"] for s in steps if s.task == "eval.train_ask")
    assert asked == {None: 2, training[-1].key: 2}


def test_each_seed_and_the_control_start_afresh():
    steps = played(seeds=(3, 4), control=True, merge=True)
    training = [s.payload for s in steps if s.task == "eval.train"]
    starts = [(one["seed"], one["blind"], one["previous"]) for one in training]
    assert starts == [(3, False, None), (4, False, None), (3, True, None)]
    saved = {s.payload["folder"]: s.payload["checkpoint"] for s in steps if "folder" in s.payload}
    assert list(saved) == ["adapter", "adapter-seed-4", "control", "merged"]
    assert saved["merged"] == saved["adapter"] != saved["control"]


@pytest.mark.parametrize(
    ("outcome", "said"),
    [
        (Outcome(summary={"losses": [2.0], "seconds": 1}), "not finite at step 2"),
        (Outcome(error="CUDA out of memory.", bad_input=True), "--gradient-checkpointing"),
    ],
)
def test_a_fault_in_training_stops_the_job_and_is_never_bad_input(outcome, said):
    with pytest.raises(RoomsightError, match=said) as raised:
        played(outcome)
    assert not isinstance(raised.value, InputError)


def test_an_epoch_shows_each_example_once_in_an_order_of_its_own():
    seen = [place for step in range(5) for place in batch_of(step, 4, 10, seed=0)]
    assert sorted(seen[:10]) == sorted(seen[10:]) == list(range(10))
    assert seen[:10] != seen[10:] and seen[:4] != batch_of(0, 4, 10, seed=1)


@pytest.mark.parametrize("steps", [1, 2, 21, 500])
def test_the_rate_reaches_its_peak_and_no_step_is_wasted(steps):
    shares = [rate_share(step, steps) for step in range(steps)]
    assert max(shares) == 1 and 0 < shares[-1] <= 2 / steps


def test_a_stack_tunes_only_the_models_that_it_lists(monkeypatch, tmp_path):
    monkeypatch.setattr(peers, "_on_stack", True)
    monkeypatch.setenv("ROOMSIGHT_TRAIN_MODELS", "org/one, org/two")
    with pytest.raises(InputError, match="ROOMSIGHT_TRAIN_MODELS"):
        check_model(TrainSettings(model=str(tmp_path)))


def test_an_example_may_name_only_uploads(tmp_path):
    store = FolderStore(tmp_path)
    store.put("jobs/other.png", b"")
    example = Example(id="1", parts=(ExamplePart(picture="jobs/other.png"),))
    key = put_text(store, example.model_dump_json())
    with pytest.raises(InputError, match="is missing"):
        CHECK.run(TrainSpec(settings=TrainSettings(model="m"), examples=key), Workspace(store, "k"))
