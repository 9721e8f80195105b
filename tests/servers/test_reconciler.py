from types import SimpleNamespace

import pytest

from roomsight.errors import NotFoundError
from roomsight.stack import job_service
from roomsight.stack.board import Board
from roomsight.stack.reconciler import Reconciler
from roomsight.v1 import jobs_pb2
from tests.support import wait_until


@pytest.fixture
def start(with_redis, toy):
    def start():
        settings = with_redis.typed_settings()
        reconciler = Reconciler(settings.open_store(), Board(settings))
        with_redis.callback(reconciler.close)
        reconciler.start()
        return reconciler

    return start


def submit(reconciler, toy, name, count, seconds=0.05):
    return reconciler.submit("toy.chores", toy.Chores(name=name, count=count, seconds=seconds)).id


def until_done(reconciler, job, steps):
    wait_until(lambda: reconciler.get(job).progress.done >= steps, f"{steps} steps")


def until_succeeded(reconciler, job):
    wait_until(lambda: reconciler.get(job).state == "succeeded", "the job")
    return reconciler.get(job)


def test_a_small_job_is_not_stuck_behind_a_huge_one(start, with_redis, toy):
    with_redis.roomsight("worker", "toy", concurrency=2)
    reconciler = start()
    huge = submit(reconciler, toy, "huge", 5000, seconds=0.2)
    until_done(reconciler, huge, 4)
    before = reconciler.get(huge).progress.done
    until_succeeded(reconciler, submit(reconciler, toy, "small", 3))
    assert reconciler.get(huge).progress.done - before < 40


def test_submit_cancel_and_resume(start, with_redis, toy):
    reconciler = start()
    job = submit(reconciler, toy, "a", 60)
    assert submit(reconciler, toy, "a", 60) == job
    assert len(reconciler.all()) == 1
    assert "toy worker" in wait_until(lambda: reconciler.get(job).waiting_for, "the notice")
    with_redis.roomsight("worker", "toy", concurrency=1)
    until_done(reconciler, job, 5)
    cancelled = reconciler.cancel(job)
    assert cancelled.state == "cancelled"

    # The one worker takes jobs in turn, so anything still queued would run before this ends.
    until_succeeded(reconciler, submit(reconciler, toy, "b", 6))
    assert with_redis.log("worker").count('"step": "a-') <= cancelled.progress.done + 3
    assert submit(reconciler, toy, "a", 60) == job
    assert reconciler.get(job) == cancelled

    reconciler.resume(job)
    assert until_succeeded(reconciler, job).progress.reused >= 5
    assert with_redis.log("worker").count('"step": "a-') == 60
    assert reconciler.cancel(job).state == reconciler.resume(job).state == "succeeded"
    with pytest.raises(NotFoundError):
        reconciler.get("../x")


def test_a_job_outlives_its_reconciler_and_all_that_redis_held(start, with_redis, toy):
    with_redis.roomsight("worker", "toy", concurrency=2)
    first = start()
    job = submit(first, toy, "a", 150)
    until_done(first, job, 10)
    first.close()
    second = start()
    until_done(second, job, 40)
    with_redis.kill("redis")
    wait_until(lambda: second.get(job).waiting_for == "Redis", "the notice")
    with_redis.redis()
    ended = until_succeeded(second, job)
    assert (ended.progress.done, ended.set_aside) == (150, ())


def test_a_worker_on_the_wrong_store_is_named_and_costs_no_step(start, with_redis, toy, tmp_path):
    with_redis.roomsight("worker", "toy", concurrency=1, store=tmp_path / "elsewhere")
    reconciler = start()
    job = submit(reconciler, toy, "a", 10)
    wait_until(lambda: "ROOMSIGHT_STORE" in str(reconciler.get(job).waiting_for), "the notice")
    with_redis.roomsight("worker", "toy", concurrency=1)
    assert until_succeeded(reconciler, job).set_aside == ()
    assert len(list(with_redis.typed_settings().open_store().keys("done/"))) == 10


@pytest.mark.parametrize("crashes", [False, True])
def test_a_worker_warms_up_once_before_it_is_healthy(
    start, with_redis, toy, tmp_path, monkeypatch, crashes
):
    monkeypatch.setenv("TOY_WARM_UP", str(tmp_path))
    if crashes:
        (tmp_path / "crash").touch()
    with_redis.roomsight("worker", "toy", concurrency=2)
    assert len(list(tmp_path.glob("warm-*"))) == 2
    reconciler = start()
    assert until_succeeded(reconciler, submit(reconciler, toy, "a", 4)).set_aside == ()
    assert len(list(tmp_path.glob("warm-*"))) == 2


def test_watchers_past_the_cap_get_the_job_once(start, with_redis, toy, monkeypatch):
    monkeypatch.setattr(job_service, "_MOST_WATCHERS", 1)
    monkeypatch.setattr(job_service, "_HEARTBEAT_S", 0.1)
    reconciler = start()
    servicer = job_service.JobServicer(with_redis.typed_settings().open_store(), reconciler)
    request = jobs_pb2.WatchJobRequest(id=submit(reconciler, toy, "a", 1))

    def watch():
        updates = servicer.WatchJob(request, SimpleNamespace(is_active=lambda: True))
        return (update.job.state for update in updates)

    first = watch()
    assert [next(first), next(first)] == ["running"] * 2
    assert list(watch()) == ["running"]
    del first  # A caller that hangs up frees its place.
    second = watch()
    assert [next(second), next(second)] == ["running"] * 2
    reconciler.cancel(request.id)
    assert list(second) == ["cancelled"]
