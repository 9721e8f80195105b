"""`LlmService`, and what it offers to jobs. It translates and delegates."""

import grpc

from roomsight.records.llm import BATCH_JOB, BatchSpec, ChatMessage, Media, ModelChoice
from roomsight.services import Service
from roomsight.store import Store
from roomsight.v1 import llm_pb2, llm_pb2_grpc
from roomsight.wire import from_message, to_message
from svc_llm import asking, limits
from svc_llm.backends.base import Sampling
from svc_llm.batch import ASK, GATHER, plan_batch
from svc_llm.checks import checks
from svc_llm.describing import chosen_model, describe, summarise
from svc_llm.schemas import parse_schema
from svc_llm.settings import named_models


class LlmServicer(llm_pb2_grpc.LlmServiceServicer):
    def __init__(self, store: Store) -> None:
        self._store = store

    def ListModels(
        self, request: llm_pb2.ListModelsRequest, context: grpc.ServicerContext
    ) -> llm_pb2.ListModelsResponse:
        models = map(summarise, named_models().values())
        return llm_pb2.ListModelsResponse(
            models=[to_message(info, llm_pb2.ModelInfo) for info in models]
        )

    def DescribeModel(
        self, request: llm_pb2.DescribeModelRequest, context: grpc.ServicerContext
    ) -> llm_pb2.DescribeModelResponse:
        info = describe(request.name, request.url if request.HasField("url") else None)
        return llm_pb2.DescribeModelResponse(info=to_message(info, llm_pb2.ModelInfo))

    def Chat(
        self, request: llm_pb2.ChatRequest, context: grpc.ServicerContext
    ) -> llm_pb2.ChatResponse:
        sampling = Sampling(
            max_tokens=request.max_tokens,
            schema=parse_schema(request.json_schema or None),
            temperature=request.temperature,
            seed=request.seed if request.HasField("seed") else None,
            stop=tuple(request.stop),
        )
        model = chosen_model(from_message(request.model, ModelChoice))
        messages = [from_message(message, ChatMessage) for message in request.messages]
        reply = asking.chat(self._store, model, messages, sampling, request.fresh)
        return llm_pb2.ChatResponse(reply=to_message(reply, llm_pb2.ChatReply))

    def EditImage(
        self, request: llm_pb2.EditImageRequest, context: grpc.ServicerContext
    ) -> llm_pb2.EditImageResponse:
        reply = asking.edit_image(
            self._store,
            chosen_model(from_message(request.model, ModelChoice)),
            request.prompt,
            [from_message(image, Media) for image in request.images],
            size=(request.width, request.height) if request.width or request.height else None,
            seed=request.seed if request.HasField("seed") else None,
            fresh=request.fresh,
        )
        return llm_pb2.EditImageResponse(reply=to_message(reply, llm_pb2.ImageReply))

    def Embed(
        self, request: llm_pb2.EmbedRequest, context: grpc.ServicerContext
    ) -> llm_pb2.EmbedResponse:
        model = chosen_model(from_message(request.model, ModelChoice))
        reply = asking.embed(self._store, model, list(request.texts))
        return llm_pb2.EmbedResponse(reply=to_message(reply, llm_pb2.EmbedReply))

    def GetUsage(
        self, request: llm_pb2.GetUsageRequest, context: grpc.ServicerContext
    ) -> llm_pb2.GetUsageResponse:
        rows = limits.usage(limits.shared_ledger(), named_models())
        return llm_pb2.GetUsageResponse(
            models=[to_message(row, llm_pb2.ModelUsage) for row in rows]
        )


SERVICE = Service(
    servicer=LlmServicer,
    rpc_name=llm_pb2.DESCRIPTOR.services_by_name["LlmService"].full_name,
    register=llm_pb2_grpc.add_LlmServiceServicer_to_server,
    tasks=(ASK, GATHER),
    plans={BATCH_JOB: plan_batch},
    specs={BATCH_JOB: BatchSpec},
    checks=checks,
)
