"""`EvalService`. It translates and delegates."""

from collections.abc import Iterator

import grpc

from roomsight.records.evaluation import EVALUATE_JOB, EvaluateSpec
from roomsight.records.scoring import ItemScore, ScoreSpec, StagedBenchmark
from roomsight.records.training import TRAIN_JOB, TrainSpec
from roomsight.services import Service
from roomsight.store import Store
from roomsight.v1 import eval_pb2, eval_pb2_grpc
from roomsight.wire import from_message, to_message
from svc_eval.audit import audit
from svc_eval.running.plan import TASKS, plan_evaluation
from svc_eval.running.preparing import preview
from svc_eval.scoring.saved import score_saved
from svc_eval.scoring.staged import load_items
from svc_eval.training.plan import TRAINING_TASKS, plan_training

_ITEMS_PER_RESPONSE = 1000


class EvalServicer(eval_pb2_grpc.EvalServiceServicer):
    def __init__(self, store: Store) -> None:
        self._store = store

    def Score(
        self, request: eval_pb2.ScoreRequest, context: grpc.ServicerContext
    ) -> Iterator[eval_pb2.ScoreResponse]:
        items: list[eval_pb2.ItemScore] = []

        def keep(score: ItemScore) -> None:
            if request.with_items:
                items.append(to_message(score, eval_pb2.ItemScore))

        summary = score_saved(self._store, from_message(request.spec, ScoreSpec), keep)
        for start in range(0, len(items), _ITEMS_PER_RESPONSE):
            yield eval_pb2.ScoreResponse(items=items[start : start + _ITEMS_PER_RESPONSE])
        yield eval_pb2.ScoreResponse(summary=to_message(summary, eval_pb2.ScoreSummary))

    def Audit(
        self, request: eval_pb2.AuditRequest, context: grpc.ServicerContext
    ) -> eval_pb2.AuditResponse:
        benchmark = from_message(request.benchmark, StagedBenchmark)
        summary = audit(benchmark, load_items(self._store, benchmark))
        return eval_pb2.AuditResponse(summary=to_message(summary, eval_pb2.AuditSummary))

    def PreviewRun(
        self, request: eval_pb2.PreviewRunRequest, context: grpc.ServicerContext
    ) -> eval_pb2.PreviewRunResponse:
        counts = preview(self._store, from_message(request.spec, EvaluateSpec))
        return eval_pb2.PreviewRunResponse(preview=to_message(counts, eval_pb2.RunPreview))


SERVICE = Service(
    servicer=EvalServicer,
    rpc_name=eval_pb2.DESCRIPTOR.services_by_name["EvalService"].full_name,
    register=eval_pb2_grpc.add_EvalServiceServicer_to_server,
    tasks=(*TASKS, *TRAINING_TASKS),
    plans={EVALUATE_JOB: plan_evaluation, TRAIN_JOB: plan_training},
    specs={EVALUATE_JOB: EvaluateSpec, TRAIN_JOB: TrainSpec},
)
