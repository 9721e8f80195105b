"""`SimService`, and what the simulator offers to jobs. It translates and delegates."""

from collections.abc import Iterator

import grpc

from roomsight.errors import InputError
from roomsight.jobs.records import submit
from roomsight.records.generation import GENERATE_JOB, GenerateSpec, Input, ProgramSource, Question
from roomsight.records.scene import Scene
from roomsight.services import Service
from roomsight.store import Store
from roomsight.v1 import sim_pb2, sim_pb2_grpc
from roomsight.wire import from_message, to_message
from svc_sim.dataset.verify import verify
from svc_sim.pipeline.estimate import estimate
from svc_sim.pipeline.loading import load_asset_sizes, load_scene
from svc_sim.pipeline.plan import plan_generation
from svc_sim.solving import solve
from svc_sim.tasks import TASKS


class SimServicer(sim_pb2_grpc.SimServiceServicer):
    def __init__(self, store: Store) -> None:
        self._store = store

    def Generate(
        self, request: sim_pb2.GenerateRequest, context: grpc.ServicerContext
    ) -> sim_pb2.GenerateResponse:
        job = submit(self._store, GENERATE_JOB, from_message(request.spec, GenerateSpec))
        return sim_pb2.GenerateResponse(job_id=job.id)

    def Estimate(
        self, request: sim_pb2.EstimateRequest, context: grpc.ServicerContext
    ) -> sim_pb2.EstimateResponse:
        found = estimate(from_message(request.spec, GenerateSpec), self._store)
        return sim_pb2.EstimateResponse(estimate=to_message(found, sim_pb2.Estimate))

    def Solve(
        self, request: sim_pb2.SolveRequest, context: grpc.ServicerContext
    ) -> Iterator[sim_pb2.SolveResponse]:
        questions = [from_message(message, Question) for message in request.questions]
        programs = [from_message(message, ProgramSource) for message in request.programs]
        houses = {message.name: from_message(message, Input) for message in request.scenes}
        sizes = (
            from_message(request.asset_sizes, Input) if request.HasField("asset_sizes") else None
        )
        if not houses:
            raise InputError("no scenes were given")
        load_asset_sizes(self._store, sizes)

        def load(name: str) -> Scene:
            try:
                return load_scene(self._store, houses[name], sizes)
            except InputError as error:
                raise InputError(f"{houses[name].place}: {error}") from None

        for solution in solve(questions, list(houses), load, programs):
            yield sim_pb2.SolveResponse(solution=to_message(solution, sim_pb2.Solution))

    def Verify(
        self, request: sim_pb2.VerifyRequest, context: grpc.ServicerContext
    ) -> Iterator[sim_pb2.VerifyResponse]:
        for verdict in verify(self._store, request.prefix):
            yield sim_pb2.VerifyResponse(verdict=to_message(verdict, sim_pb2.Verdict))


SERVICE = Service(servicer=SimServicer, tasks=TASKS, plans={GENERATE_JOB: plan_generation})
