"""Make a dataset on a stack with nothing but stubs generated from `proto/`.

    pip install grpcio grpcio-tools
    mkdir stubs
    python -m grpc_tools.protoc -I proto --python_out=stubs --grpc_python_out=stubs \
        proto/roomsight/v1/*.proto
    PYTHONPATH=stubs python examples/stub_client.py localhost:50051 out/from-stubs [HOUSE.json]

If the stack has a token, put it in ROOMSIGHT_TOKEN.
"""

import os
import sys
from pathlib import Path

import grpc

from roomsight.v1 import artifacts_pb2, artifacts_pb2_grpc, jobs_pb2, jobs_pb2_grpc, sim_pb2


def chunks(path: Path):
    with path.open("rb") as file:
        while data := file.read(2**20):
            yield artifacts_pb2.UploadRequest(data=data)


def main(server: str, out: str, house: str | None = None) -> None:
    channel = grpc.insecure_channel(server)
    jobs = jobs_pb2_grpc.JobServiceStub(channel)
    artifacts = artifacts_pb2_grpc.ArtifactServiceStub(channel)
    token = os.environ.get("ROOMSIGHT_TOKEN")
    call = {"metadata": [("authorization", f"Bearer {token}")] if token else [], "timeout": 600}

    spec = sim_pb2.GenerateSpec(items=20, capture=sim_pb2.Capture(frames=16))
    if house:
        path = Path(house)
        key = artifacts.Upload(chunks(path), **call).key
        spec.scenes.add(name=path.stem, place=path.name, key=key)
    else:
        spec.houses = 1
    job = jobs.SubmitJob(jobs_pb2.SubmitJobRequest(generate=spec), **call).job

    for update in jobs.WatchJob(jobs_pb2.WatchJobRequest(id=job.id), **call):
        job = update.job
        print(job.state, job.progress.stage, f"{job.progress.done}/{job.progress.total}")
    if job.state != "succeeded":
        sys.exit(job.error or job.state)

    Path(out).mkdir(parents=True)
    for chunk in artifacts.Download(artifacts_pb2.DownloadRequest(job_id=job.id), **call):
        target = Path(out, chunk.path)
        target.parent.mkdir(parents=True, exist_ok=True)
        with target.open("ab") as file:
            file.write(chunk.data)
    print(f"Open {out}/report.html")


if __name__ == "__main__":
    main(*sys.argv[1:])
