"""The process pool and Celery, held to one contract."""

import threading
from contextlib import closing

import pytest

from roomsight.jobs.execution import read_marker
from roomsight.jobs.pool import ProcessPool
from roomsight.jobs.records import record_key
from roomsight.jobs.runner import finish_stage
from roomsight.jobs.steps import Stage
from roomsight.stack.board import Board
from roomsight.stack.dispatch import CeleryExecutor


@pytest.fixture
def store(processes):
    return processes.typed_settings().open_store()


@pytest.fixture(params=["pool", "celery"])
def executor(request, store, toy):
    if request.param == "pool":
        with closing(ProcessPool(store, workers=2)) as pool:
            yield pool
    else:
        processes = request.getfixturevalue("with_redis")
        store.put(record_key("job"), b"{}")
        processes.roomsight("worker", "toy", concurrency=2)
        yield CeleryExecutor("job", Board(processes.typed_settings()), store, threading.Event())


def test_each_step_ends_once_and_is_taken_only_when_there_is_room(executor, store, toy):
    taken, ended = [], []

    def steps():
        for number in range(30):
            taken.append(toy.DO.step(str(number), toy.Chore(name=str(number))))
            yield taken[-1]

    for step, outcome in executor.run(steps()):
        ended.append(step)
        assert outcome.summary["name"] == step.label
        assert read_marker(store, step.key) == outcome
        assert len(taken) - len(ended) <= 3
    assert sorted(step.key for step in ended) == sorted(step.key for step in taken)
    assert len(ended) == 30
    assert list(executor.run([])) == []


def test_faults_are_tried_again_and_then_set_aside(executor, store, toy):
    chores = [
        toy.Chore(name="crashes", fault="crash"),
        toy.Chore(name="bystander", seconds=1, fault="error", faulty_tries=0),
        toy.Chore(name="crashes-once", fault="crash", faulty_tries=1),
        toy.Chore(name="raises", fault="error"),
        toy.Chore(name="raises-twice", fault="error", faulty_tries=2),
        toy.Chore(name="refuses", fault="bad input"),
    ]
    stage = Stage("chores", [toy.DO.step(chore.name, chore) for chore in chores])

    def tries():
        return [len(list(store.keys(f"tries/{chore.name}/"))) for chore in chores]

    outcomes = finish_stage(stage, store, executor)
    assert [outcome.error for outcome in outcomes] == [
        "its worker process crashed or ran out of memory",
        *(None, None, "ValueError: raises", None, "refuses"),
    ]
    assert [outcome.bad_input for outcome in outcomes] == [False] * 5 + [True]
    assert tries() == [3, 1, 2, 3, 3, 1]

    assert finish_stage(stage, store, executor) == outcomes
    assert tries() == [6, 1, 2, 6, 3, 2]
