"""`AgentService`, and what the agents offer to jobs. It translates and delegates."""

import grpc

from roomsight.records.building import (
    BUILD_JOB,
    BenchmarkSurvey,
    BuildProtocolsSpec,
    MappingAttempt,
)
from roomsight.records.generation import ESTIMATE_JOB, GENERATE_JOB
from roomsight.records.llm import ModelChoice
from roomsight.records.synthesis import SYNTHESIZE_JOB, SynthesizeSpec
from roomsight.services import Service
from roomsight.store import Store
from roomsight.v1 import agents_pb2 as pb
from roomsight.v1 import agents_pb2_grpc, building_pb2, sim_pb2
from roomsight.wire import from_message, to_message
from svc_agents.outcomes import subjects_of
from svc_agents.plans import plan_synthesis, plan_with_team
from svc_agents.protocols.job import FREEZE, SETTLE, plan_building
from svc_agents.protocols.mapper import propose_mapping
from svc_agents.steps import FILE, GREET, LIST, SORT, WORK, Sorted
from svc_agents.triage import triage


class AgentServicer(agents_pb2_grpc.AgentServiceServicer):
    def __init__(self, store: Store) -> None:
        self._store = store

    def Triage(self, request: pb.TriageRequest, context: grpc.ServicerContext) -> pb.TriageResponse:
        spec = from_message(request.spec, SynthesizeSpec)
        found = Sorted.of(triage(self._store, spec), {})
        return pb.TriageResponse(
            results=[to_message(one.result, pb.Synthesis) for one in subjects_of(spec, found, {})],
            programs=[to_message(program, sim_pb2.ProgramSource) for program in found.matched],
        )

    def MapBenchmark(
        self, request: pb.MapBenchmarkRequest, context: grpc.ServicerContext
    ) -> pb.MapBenchmarkResponse:
        attempt = propose_mapping(
            self._store,
            from_message(request.model, ModelChoice),
            from_message(request.survey, BenchmarkSurvey),
            [from_message(one, MappingAttempt) for one in request.earlier],
        )
        return pb.MapBenchmarkResponse(attempt=to_message(attempt, building_pb2.MappingAttempt))


SERVICE = Service(
    servicer=AgentServicer,
    rpc_name=pb.DESCRIPTOR.services_by_name["AgentService"].full_name,
    register=agents_pb2_grpc.add_AgentServiceServicer_to_server,
    tasks=[SORT, GREET, WORK, FILE, LIST, SETTLE, FREEZE],
    plans={
        SYNTHESIZE_JOB: plan_synthesis,
        GENERATE_JOB: plan_with_team,
        ESTIMATE_JOB: plan_with_team,
        BUILD_JOB: plan_building,
    },
    specs={SYNTHESIZE_JOB: SynthesizeSpec, BUILD_JOB: BuildProtocolsSpec},
)
