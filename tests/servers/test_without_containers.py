"""`serve all` and a worker as plain processes, on a Redis and a shared folder or S3."""

import json
import os
import shutil
import subprocess
import sys

import grpc
import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc

from roomsight import Client, Dataset, InputError
from roomsight.v1 import (
    artifacts_pb2,
    artifacts_pb2_grpc,
    jobs_pb2,
    jobs_pb2_grpc,
    sim_pb2,
    sim_pb2_grpc,
)
from tests.servers.processes import fetch
from tests.support import ROOT, SMALL, free_port, items_of, roomsight, wait_until
from tests.svc_sim.importers.houses import asset_size_table, procthor_house

TOKEN = "a-token-for-tests"
CODE = grpc.StatusCode


def serve(processes, **settings):
    address = f"127.0.0.1:{free_port()}"
    return address, processes.roomsight("serve", "all", listen=address, **settings)


@pytest.mark.parametrize("store", ["folder", "s3"])
def test_a_stack_gives_what_the_embedded_run_gives(request, with_redis, tmp_path, store):
    if store == "s3":
        request.getfixturevalue("with_minio")
    address, metrics = serve(with_redis, token=TOKEN)
    with_redis.roomsight("worker", "sim", concurrency=1)
    (tmp_path / "house.json").write_text(json.dumps(procthor_house()))
    (tmp_path / "sizes.json").write_text(json.dumps(asset_size_table()))
    inputs = {"scenes": tmp_path / "house.json", "asset_sizes": tmp_path / "sizes.json"}
    like = "spatialgen" if store == "s3" else "vsi-bench"
    job = {**inputs, **SMALL, "items": 30, "like": like, "programs": ROOT / "examples/programs"}
    remote, local = Client(address, token=TOKEN), Client()

    there = remote.generate(tmp_path / "there", **job)
    here = local.generate(tmp_path / "here", **job)
    assert items_of(there.path) == items_of(here.path)
    assert there.manifest == here.manifest
    assert remote.estimate(**job).items == 30
    questions = here.path / f"{here.manifest.splits['house']}.jsonl"
    assert remote.solve(questions, here.path) == local.solve(questions, here.path)
    assert remote.verify(there).faults == ()
    there.images(next(iter(there)))[0].unlink()
    assert remote.verify(there) == local.verify(there) != local.verify(here)

    (tmp_path / "bad.json").write_text('{"rooms": 3}')
    with pytest.raises(InputError, match=r"bad\.json"):
        remote.generate(tmp_path / "never", scenes=tmp_path / "bad.json")
    assert not (tmp_path / "never").exists()

    assert 'roomsight_steps_total{result="done",task="sim.film"}' in fetch(metrics, "/metrics")[1]
    logs = with_redis.log("serve") + with_redis.log("worker")
    entries = [json.loads(line) for line in logs.splitlines()]
    assert {e["service"] for e in entries if e.get("job") == here.manifest.job} == {
        "all",
        "sim-worker",
    }
    assert not any(
        secret and secret in logs for secret in (TOKEN, *with_redis.typed_settings().secrets)
    )


def test_the_jobs_command(with_redis, tmp_path):
    address, _ = serve(with_redis)

    def run(*words, status=0):
        result = roomsight(*words, "--server", address)
        assert result.returncode == status, result.stderr
        return result.stdout

    job = run("generate", "--houses", 1, "--items", 5, "--frames", 6, "--detach").strip()
    assert json.loads(run("jobs", "get", job, "--json"))["state"] == "running"
    assert "cancelled" in run("jobs", "cancel", job)
    run("jobs", "watch", job, status=1)
    assert "running" in run("jobs", "resume", job)
    with_redis.roomsight("worker", "sim", concurrency=1)
    assert json.loads(run("jobs", "watch", job, "--json").splitlines()[-1])["state"] == "succeeded"
    assert run("jobs").startswith(job)
    run("jobs", "download", job, "--out", tmp_path / "out")
    assert len(Dataset(tmp_path / "out")) == 5
    run("jobs", "download", job, "--out", tmp_path / "out")
    (tmp_path / "out/.roomsight/result").write_text("an earlier result")
    run("jobs", "download", job, "--out", tmp_path / "out", status=2)
    run("jobs", "download", job, "--out", tmp_path, status=2)
    run("jobs", "get", "nothing", status=2)


def test_requests_get_proper_status_codes(with_redis, tmp_path):
    address, _ = serve(with_redis, max_upload_mb=1)
    channel = grpc.insecure_channel(address)
    jobs, sim = jobs_pb2_grpc.JobServiceStub(channel), sim_pb2_grpc.SimServiceStub(channel)
    artifacts = artifacts_pb2_grpc.ArtifactServiceStub(channel)

    def code_of(method, request):
        with pytest.raises(grpc.RpcError) as raised:
            next(method(request, timeout=20))
        return raised.value.code()

    def submit(**spec):
        return jobs_pb2.SubmitJobRequest(generate=sim_pb2.GenerateSpec(**spec))

    ids = [jobs.SubmitJob(submit(houses=1, seed=seed)).job.id for seed in range(3)]
    assert code_of(jobs.SubmitJob, jobs_pb2.SubmitJobRequest()) == CODE.INVALID_ARGUMENT
    assert code_of(jobs.SubmitJob, submit(items=-1)) == CODE.INVALID_ARGUMENT
    assert code_of(jobs.WatchJob, jobs_pb2.WatchJobRequest(id="x")) == CODE.NOT_FOUND
    download = artifacts_pb2.DownloadRequest(job_id=ids[0])
    assert code_of(artifacts.Download, download) == CODE.FAILED_PRECONDITION
    too_large = iter([artifacts_pb2.UploadRequest(data=bytes(600_000))] * 2)
    assert code_of(artifacts.Upload, too_large) == CODE.RESOURCE_EXHAUSTED

    (tmp_path / "house.json").write_text(json.dumps(procthor_house()))
    record = f"jobs/{ids[0]}/job.json"
    for key in (
        str(tmp_path / "house.json"),
        "../house.json",
        f"inputs/../{record}",
        record,
        f"http://{address}/",
    ):
        scenes = [sim_pb2.Input(name="house", key=key)]
        assert code_of(jobs.SubmitJob, submit(scenes=scenes)) == CODE.INVALID_ARGUMENT
        assert code_of(sim.Solve, sim_pb2.SolveRequest(scenes=scenes)) == CODE.INVALID_ARGUMENT
        assert code_of(sim.Verify, sim_pb2.VerifyRequest(listing=key)) == CODE.INVALID_ARGUMENT

    first = jobs.ListJobs(jobs_pb2.ListJobsRequest(page_size=2))
    last = jobs.ListJobs(jobs_pb2.ListJobsRequest(page_size=2, page_token=first.next_page_token))
    assert ([job.id for job in (*first.jobs, *last.jobs)], last.next_page_token) == (ids[::-1], "")


def test_health_tells_the_truth_and_shutdown_is_clean(with_redis):
    address, metrics = serve(with_redis, token=TOKEN)
    worker_metrics = with_redis.roomsight("worker", "sim", concurrency=1)
    health = health_pb2_grpc.HealthStub(grpc.insecure_channel(address))

    def states():
        status = health.Check(
            health_pb2.HealthCheckRequest(service="roomsight.v1.JobService")
        ).status
        serving = status == health_pb2.HealthCheckResponse.SERVING
        return {serving, *(fetch(one, "/healthz")[0] == 200 for one in (metrics, worker_metrics))}

    wait_until(lambda: states() == {True}, "health")
    with_redis.kill("redis")
    wait_until(lambda: states() == {False}, "ill health")
    with_redis.redis()
    wait_until(lambda: states() == {True}, "recovery")
    for name in ("serve", "worker"):
        with_redis.named[name].terminate()
    assert [with_redis.named[name].wait(60) for name in ("serve", "worker")] == [0, 0]


def test_a_second_jobs_server_is_refused_until_the_first_is_gone(with_redis):
    address, _ = serve(with_redis)
    job = Client(address).submit(houses=1).id
    settings = {**with_redis.settings, "listen": f"127.0.0.1:{free_port()}"}
    env = {f"ROOMSIGHT_{name.upper()}": value for name, value in settings.items()}
    second = roomsight("serve", "jobs", env=os.environ | env)
    assert second.returncode == 2
    assert "another jobs server" in second.stderr
    assert Client(address).jobs.get(job).state == "running"

    with_redis.kill("serve")
    address, _ = serve(with_redis)
    assert Client(address).jobs.get(job).state == "running"


def test_a_server_can_end_tls_itself(with_redis, tmp_path, monkeypatch):
    cert, key = tmp_path / "cert.pem", tmp_path / "key.pem"
    command = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test "
    command += "-addext subjectAltName=IP:127.0.0.1"
    subprocess.run(
        [*command.split(), "-out", cert, "-keyout", key], check=True, capture_output=True
    )
    address, _ = serve(with_redis, tls_cert=cert, tls_key=key)
    monkeypatch.setenv("ROOMSIGHT_TLS_CA", str(cert))
    assert list(Client(f"grpcs://{address}").jobs.list()) == []


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({}, "ROOMSIGHT_STORE: is not set"),
        ({"STORE": "s3://bucket"}, "needs ROOMSIGHT_S3_ENDPOINT"),
        ({"STORE": ".", "LISTEN": "0.0.0.0:1"}, "with no token"),
        ({"STORE": ".", "LISTEN": "0.0.0.0:1", "SECRETS_DIR": "."}, "with no token"),
        ({"STORE": ".", "CONCURRENCY": "many"}, "ROOMSIGHT_CONCURRENCY"),
        ({"STORE": ".", "REDIS_URL": "hunter2@host"}, "ROOMSIGHT_REDIS_URL should be"),
    ],
)
def test_bad_settings_are_named(tmp_path, settings, message):
    env = {f"ROOMSIGHT_{name}": value for name, value in settings.items()}
    (tmp_path / "ROOMSIGHT_TOKEN").write_text("\n")
    result = roomsight("serve", "jobs", env=env, cwd=tmp_path)
    assert result.returncode == 2
    assert message in result.stderr
    assert "hunter2" not in result.stderr


def test_every_setting_is_documented(processes):
    page = (ROOT / "docs/stack.md").read_text()
    assert [
        name
        for name in dict(processes.typed_settings())
        if f"`ROOMSIGHT_{name.upper()}`" not in page
    ] == []


@pytest.mark.usefixtures("with_redis")
def test_the_slurm_script_runs_with_a_stand_in_for_srun(processes, tmp_path):
    (tmp_path / "srun").write_text('#!/bin/sh\nexec "$@"\n')
    (tmp_path / "srun").chmod(0o755)
    path = [tmp_path, os.path.dirname(sys.executable), os.environ["PATH"]]  # noqa: PTH120
    env = {
        "PATH": os.pathsep.join(map(str, path)),
        "SLURMD_NODENAME": "127.0.0.1",
        "REDIS_BIND": "127.0.0.1",
    }
    env |= {
        "REDIS_PORT": str(free_port()),
        "API_PORT": str(free_port()),
        "STORE": str(tmp_path / "s"),
    }
    flags = ["--houses", "1", "--items", "5", "--frames", "6", "--out", tmp_path / "out"]
    job = processes.start(
        "slurm", shutil.which("bash"), ROOT / "examples/slurm.sh", *flags, env=env
    )
    assert job.wait(200) == 0, processes.log("slurm")
    assert len(Dataset(tmp_path / "out")) == 5
