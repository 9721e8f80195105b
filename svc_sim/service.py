"""`SimService`, and what the simulator offers to jobs. It translates and delegates."""

from collections.abc import Iterator

import grpc

from roomsight.errors import InputError, NotFoundError, RoomsightError
from roomsight.records.assets import BUNDLED_LIBRARY
from roomsight.records.generation import (
    ESTIMATE_JOB,
    GENERATE_JOB,
    MAX_QUESTION_CHARS,
    GenerateSpec,
    Input,
    ProgramSource,
    Question,
)
from roomsight.records.scene import Scene
from roomsight.records.trials import CameraTrial, QuestionTrial
from roomsight.services import LocalLibraries, Service
from roomsight.store import Store
from roomsight.store.listed import ListedStore
from roomsight.v1 import sim_pb2, sim_pb2_grpc
from roomsight.wire import from_message, to_message
from svc_sim import captures, examining
from svc_sim.assets.libraries import home
from svc_sim.checks import checks
from svc_sim.dataset.verify import verify
from svc_sim.inspecting import inspect
from svc_sim.pipeline.estimate import plan_estimate
from svc_sim.pipeline.loading import load_asset_sizes, load_drawable, load_scene
from svc_sim.pipeline.plan import plan_generation
from svc_sim.programs import library
from svc_sim.render.sheet import contact_sheet
from svc_sim.solving import solve
from svc_sim.tasks import TASKS
from svc_sim.trials import try_question


class SimServicer(sim_pb2_grpc.SimServiceServicer):
    def __init__(self, store: Store) -> None:
        self._store = store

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
            if not context.is_active():
                raise RoomsightError("the call was cancelled, or its deadline passed")
            try:
                return load_scene(self._store, houses[name], sizes)
            except InputError as error:
                raise InputError(f"{houses[name].place}: {error}") from None

        for solution in solve(questions, list(houses), load, programs):
            yield sim_pb2.SolveResponse(solution=to_message(solution, sim_pb2.Solution))

    def Verify(
        self, request: sim_pb2.VerifyRequest, context: grpc.ServicerContext
    ) -> Iterator[sim_pb2.VerifyResponse]:
        # Embedded, the store is the dataset's own folder.
        files = ListedStore(self._store, request.listing) if request.listing else self._store
        for verdict in verify(files):
            yield sim_pb2.VerifyResponse(verdict=to_message(verdict, sim_pb2.Verdict))

    def GetLibrary(
        self, request: sim_pb2.GetLibraryRequest, context: grpc.ServicerContext
    ) -> sim_pb2.GetLibraryResponse:
        if request.name != BUNDLED_LIBRARY:
            raise NotFoundError(f"a stack's only library is {BUNDLED_LIBRARY}; upload any other")
        library = home.share_bundled_library(self._store)
        return sim_pb2.GetLibraryResponse(library=to_message(library, sim_pb2.Input))

    def ReadExamples(
        self, request: sim_pb2.ReadExamplesRequest, context: grpc.ServicerContext
    ) -> sim_pb2.ReadExamplesResponse:
        programs = [from_message(message, ProgramSource) for message in request.programs]
        exemplars = [from_message(message, Question) for message in request.exemplars]
        if any(len(text) > MAX_QUESTION_CHARS for text in request.instructions):
            raise InputError(f"an instruction is over {MAX_QUESTION_CHARS} characters long")
        readings = examining.read_exemplars(exemplars, programs)
        return sim_pb2.ReadExamplesResponse(
            exemplars=[to_message(reading, sim_pb2.Reading) for reading in readings],
            instructions=[
                to_message(examining.read_capture(text, programs), sim_pb2.CaptureReading)
                for text in request.instructions
            ],
        )

    def ListPrograms(
        self, request: sim_pb2.ListProgramsRequest, context: grpc.ServicerContext
    ) -> sim_pb2.ListProgramsResponse:
        questions, cameras = (
            [to_message(program, sim_pb2.ProgramSource) for program in programs.values()]
            for programs in (library.programs(), captures.library())
        )
        return sim_pb2.ListProgramsResponse(questions=questions, cameras=cameras)

    def TryProgram(
        self, request: sim_pb2.TryProgramRequest, context: grpc.ServicerContext
    ) -> sim_pb2.TryProgramResponse:
        trial = _trial(request)
        if isinstance(trial, CameraTrial):
            findings = captures.try_camera(trial, self._store)
        else:
            findings = try_question(trial, self._store)
        return sim_pb2.TryProgramResponse(findings=to_message(findings, sim_pb2.Findings))

    def PreviewProgram(
        self, request: sim_pb2.PreviewProgramRequest, context: grpc.ServicerContext
    ) -> sim_pb2.PreviewProgramResponse:
        samples = examining.preview(_trial(request), self._store)
        return sim_pb2.PreviewProgramResponse(
            samples=[to_message(s, sim_pb2.Sample) for s in samples]
        )

    def InspectScene(
        self, request: sim_pb2.InspectSceneRequest, context: grpc.ServicerContext
    ) -> sim_pb2.InspectSceneResponse:
        sizes = (
            from_message(request.asset_sizes, Input) if request.HasField("asset_sizes") else None
        )
        found = inspect(load_drawable(self._store, from_message(request.scene, Input), sizes))
        return sim_pb2.InspectSceneResponse(inspection=to_message(found, sim_pb2.Inspection))


def _trial(
    request: sim_pb2.TryProgramRequest | sim_pb2.PreviewProgramRequest,
) -> QuestionTrial | CameraTrial:
    if request.HasField("camera"):
        return from_message(request.camera, CameraTrial)
    return from_message(request.question, QuestionTrial)


SERVICE = Service(
    servicer=SimServicer,
    rpc_name=sim_pb2.DESCRIPTOR.services_by_name["SimService"].full_name,
    register=sim_pb2_grpc.add_SimServiceServicer_to_server,
    tasks=TASKS,
    plans={GENERATE_JOB: plan_generation, ESTIMATE_JOB: plan_estimate},
    specs={GENERATE_JOB: GenerateSpec, ESTIMATE_JOB: GenerateSpec},
    checks=lambda *_: checks(),
    libraries=LocalLibraries(
        add=home.add_library,
        remove=home.remove_library,
        all=home.list_libraries,
        describe=home.describe_library,
        added=home.added_library,
        find=home.find_library,
        sheet=contact_sheet,
    ),
)
