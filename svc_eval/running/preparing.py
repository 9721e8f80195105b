"""All that can be known before a call is paid for: each prompt, and what cannot be asked."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import cache, partial

from roomsight import drawings, llm
from roomsight.drawing_tasks import FALLBACK
from roomsight.errors import InputError
from roomsight.inputs import is_uploaded
from roomsight.protocol_sets import check_frozen
from roomsight.records.evaluation import (
    BASELINES,
    EvaluateSpec,
    FamilyCalls,
    ProtocolUse,
    RunPreview,
    SavedAnswer,
)
from roomsight.records.llm import Ability, ModelChoice
from roomsight.records.scoring import BenchmarkItem, ScoreSpec
from roomsight.store import Store
from svc_eval.running import judging, pictures
from svc_eval.running.baselines import Baseline
from svc_eval.running.questions import Obstacle, Question
from svc_eval.scoring.saved import MatchedReplies
from svc_eval.scoring.staged import load_items, load_lines


def preview(store: Store, spec: EvaluateSpec) -> RunPreview:
    return Preparation(store, spec).preview()


class Preparation:
    """Raises `InputError` for what would spoil the run."""

    def __init__(self, store: Store, spec: EvaluateSpec) -> None:
        _check(spec)
        self._store, self._spec = store, spec
        self._is_there = cache(partial(is_uploaded, store))
        items = list(load_items(store, spec.benchmark))
        self.matched: MatchedReplies | None = None
        self._saved: dict[str | None, SavedAnswer] = {}
        if spec.saved:
            scoring = ScoreSpec(
                benchmark=spec.benchmark, replies=spec.saved, splits=spec.settings.splits
            )
            self.matched = matched = MatchedReplies(store, scoring)
            answers = load_lines(store, spec.saved, SavedAnswer, "replies")
            self._saved = {matched.question_of(answer): answer for answer in answers}
            items = [item for item in items if not item.split or item.split in matched.splits]
        self._baseline = None
        if not spec.model and not spec.saved:
            self._baseline = Baseline(spec.settings.model, spec.settings.seed, items)
        self.questions = [self._question(*numbered) for numbered in enumerate(items)]
        self._check_models()

    @property
    def asked(self) -> list[Question]:
        return [question for question in self.questions if not question.obstacle]

    def preview(self) -> RunPreview:
        items = Counter(question.item.family for question in self.questions)
        paid = self.asked if self._spec.model else []
        calls = Counter(question.item.family for question in paid)
        judged = Counter(question.item.family for question in self.asked if question.judged)
        uses = {
            (one.item.family, one.task.protocol, one.protocol_hash, one.judged)
            for one in self.asked
            if one.task
        }
        return RunPreview(
            items=items.total(),
            calls=calls.total(),
            judge_calls=judged.total() + bool(judged),
            pictures=sum(len(question.shown) for question in paid),
            families=tuple(
                FamilyCalls(family=name, items=count, calls=calls[name], judge_calls=judged[name])
                for name, count in sorted(items.items())
            ),
            protocols=tuple(
                ProtocolUse(family=family, protocol=name, hash=digest, judged=is_judged)
                for family, name, digest, is_judged in sorted(uses)
            ),
            warnings=(
                *self._about_the_judge(),
                *self._about_the_set({one[1] for one in uses}),
                *_about_obstacles(self.questions),
            ),
        )

    def _question(self, position: int, item: BenchmarkItem) -> Question:
        spec = self._spec
        question = Question(
            position=position,
            item=item,
            prompt="" if spec.saved else item.prompt,
            shown=() if spec.settings.blind else item.images + item.option_images,
            guess=self._baseline and self._baseline.guess(item),
            saved=self._saved.get(item.id),
        )
        is_visual = spec.settings.mode == "visual"
        needed = [*question.shown, *filter(None, [item.mask])] if spec.model or is_visual else []
        if lost := next((key for key in needed if not self._is_there(key)), None):
            reason = f"{lost[:200]} is missing or unreadable"
            return _blocked(question, Obstacle(ending="missing_input", reason=reason))
        return self._as_drawing(question) if is_visual else question

    def _as_drawing(self, question: Question) -> Question:
        spec, item = self._spec, question.item
        if not item.images:
            return _blocked(question, Obstacle(ending="missing_input", reason="it has no picture"))
        try:
            task = pictures.task_of(spec, item)
            prompt = task and drawings.prompt(task, self._store)
        except (InputError, ValueError) as error:
            return _blocked(question, Obstacle(ending="missing_input", reason=str(error)[:300]))
        if not task or not prompt:
            return _unreadable(question, pictures.why_no_task(spec, item))
        if self._baseline and prompt.protocol == FALLBACK:
            return _unreadable(question, "a baseline cannot draw free evidence for a judge")
        is_judged, digest = "judge" in prompt.needs, prompt.hash
        lack = prompt.unavailable
        if is_judged and not spec.judge:
            lack = "a vision model must read it: name one with --judge"
        elif spec.judge and spec.settings.parser == "judge" and not is_judged:
            is_judged, digest, lack = True, judging.reader_hash(digest, spec.judge), None
        if lack and spec.model:
            raise InputError(
                f"{item.family}: its drawings could not be read, so none was asked for. "
                f"{lack[0].upper()}{lack[1:]}; or choose other families with --family"
            )
        if lack:
            return _unreadable(question, lack)
        changes = {"task": task, "shown": pictures.shown_for(item, task), "judged": is_judged}
        return question.model_copy(
            update={**changes, "prompt": prompt.prompt, "protocol_hash": digest}
        )

    def _check_models(self) -> None:
        spec, asked = self._spec, self.asked
        if not asked and not spec.saved:
            raise InputError(" ".join(["nothing can be asked.", *_about_obstacles(self.questions)]))
        if spec.model and spec.settings.mode == "visual":
            self._require(spec.model, "edit", "draw; try --mode text")
        elif spec.model and any(question.shown for question in asked):
            self._require(spec.model, "images", "answer about pictures in words")
        if spec.judge:
            self._require(spec.judge, "images", "be the judge")

    def _require(self, model: ModelChoice, ability: Ability, purpose: str) -> None:
        if ability not in llm.describe_model(self._store, model).abilities:
            raise InputError(f"{model.name} lacks the ability {ability!r}, so it cannot {purpose}")

    def _about_the_set(self, used: Collection[str]) -> Iterator[str]:
        tasks = self._spec.protocol_set.tasks if self._spec.protocol_set else ()
        readers = {(t.protocol, t.definition, t.reader_hash) for t in tasks if t.protocol in used}
        moved = {
            name
            for name, definition, frozen in readers
            if frozen and drawings.protocol(self._store, name, definition).hash != frozen
        }
        if moved:
            yield (
                f"The prompts are as frozen, but the reader of {', '.join(sorted(moved))} is of "
                "another version. Score earlier runs again before you compare them with this one."
            )

    def _about_the_judge(self) -> Iterator[str]:
        spec = self._spec
        if not spec.judge:
            return
        if not any(question.judged for question in self.questions):
            yield "No drawing here needs a judge, so none is called."
            return
        judge = llm.describe_model(self._store, spec.judge)
        names = {spec.settings.model}
        if spec.model:
            names.add(llm.describe_model(self._store, spec.model).model)
        if {_bare(judge.name), _bare(judge.model)} & set(map(_bare, names)):
            yield (
                f"The judge, {judge.name}, is also the contestant, and may favour its own "
                "drawings. Prefer the score without judged tasks, or another judge."
            )


def _check(spec: EvaluateSpec) -> None:
    settings = spec.settings
    if spec.model and spec.saved:
        raise InputError("give a model or saved answers, not both")
    if not spec.model and not spec.saved and settings.model not in BASELINES:
        raise InputError(f"give a model, saved answers or one of: {', '.join(BASELINES)}")
    if spec.protocol_set:
        check_frozen(spec.protocol_set, "the protocol set")
    if settings.blind and settings.mode == "visual":
        raise InputError("--blind leaves nothing to draw on; use it with --mode text")
    if settings.parser == "judge" and not spec.judge:
        raise InputError("--judge-all needs a judge: name one with --judge")


def _bare(name: str) -> str:
    """Without its provider or back end."""
    return name.rpartition("/")[2].removeprefix("hf:").casefold()


def _blocked(question: Question, obstacle: Obstacle) -> Question:
    return question.model_copy(update={"obstacle": obstacle, "prompt": ""})


def _unreadable(question: Question, reason: str) -> Question:
    return _blocked(question, Obstacle(ending="parser_failure", reason=reason))


def _about_obstacles(questions: Sequence[Question]) -> Iterator[str]:
    blocked = [(one.item, one.obstacle) for one in questions if one.obstacle]
    if lost := [(item, why) for item, why in blocked if why.ending == "missing_input"]:
        item, why = lost[0]
        yield f"Items that lack an input, and score 0: {len(lost):,}. For {item.id}, {why.reason}."
    families: dict[str, list[str]] = {}
    for item, why in blocked:
        if why.ending == "parser_failure":
            families.setdefault(why.reason, []).append(item.family)
    for reason, names in families.items():
        yield f"{', '.join(sorted(set(names)))}: {len(names):,} score 0, as {reason}."
