"""One task's way through the gates. The models are scripted, so this tests control flow only."""

import io
import re

import numpy as np
import pytest
from PIL import Image, ImageDraw

from roomsight.drawing_tasks import FALLBACK, task_for
from roomsight.hashing import hash_bytes
from roomsight.inputs import INPUTS_PREFIX
from roomsight.records.building import BenchmarkTask, SampleQuestion
from roomsight.records.parsing import DrawingPicture
from roomsight.store import FolderStore
from svc_agents.protocols import checks
from svc_agents.protocols.settling import Settling
from svc_agents.roles import ModelAwayError
from svc_agents.templating import render
from svc_parser.painting.recipes import PAINTERS
from tests.fake_models import Draw, Fail, fake_model
from tests.scripted_builder import SIDES, reuse

GIVE_UP = {"action": "unsupported", "protocol": "", "reason": "Nothing can show it."}


def photo(seed):
    coarse = np.random.default_rng(seed).integers(60, 190, (12, 16, 1), np.uint8).repeat(3, 2)
    return saved(Image.fromarray(coarse).resize((320, 240), Image.Resampling.BICUBIC))


def saved(picture):
    file = io.BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()


def outlined(source, colours=("red", "blue")):
    picture = Image.open(io.BytesIO(source))
    for left, colour in zip((40, 200), colours, strict=False):
        ImageDraw.Draw(picture).rectangle((left, 80, left + 60, 150), outline=colour, width=4)
    return saved(picture)


@pytest.fixture
def settle(tmp_path):
    store = FolderStore(tmp_path / "store")

    def run(*plans, form="choice", options=("left", "right"), draw=None, judge=None, **fields):
        samples = []
        for n in range(3):
            store.put(key := INPUTS_PREFIX + hash_bytes(photo(n)), photo(n))
            shown = {"options": options, "pictures": [DrawingPicture(key=key)]}
            shown["points"] = {"start": (0.5, 0.9)} if form == "path" else None
            task = task_for("turns", f"Which way, {n}?", form, **shown, otherwise=FALLBACK)
            samples.append(SampleQuestion(id=str(n), task=task))
        about = {"name": "turns", "family": "turns", "metric": "accuracy", "items": 3} | fields
        task, replies = BenchmarkTask(**about, form=form, samples=samples), list(plans)

        def script(asked):
            if asked.is_edit:
                return draw(asked)
            return judge(asked) if "drawn answer" in asked.text else replies.pop(0)

        with fake_model(script) as model:
            models = [model.choice if given else None for given in (plans, draw, judge)]
            result = Settling(store, FolderStore(tmp_path / "files"), task, *models).settle()
        run.asked = model.asked
        return result

    return run


def with_step(plan, **changes):
    steps = [step | changes.get(step["id"], {}) for step in plan["steps"]]
    return plan | {"steps": steps}


ALWAYS_YES = SIDES | {
    "prompt": "{question}\nPut a magenta disc on the thing, and wash its zone with green.",
    "steps": [
        {"id": "paint", "op": "added_color_mask", "params": {"color": "magenta"}},
        {"id": "disc", "op": "select_shape", "inputs": ["paint"]},
        {"id": "centre", "op": "component_centroid", "inputs": ["disc"]},
        {"id": "in", "op": "point_in_mask", "inputs": ["centre", "paint"]}
        | {"params": {"min_mask_pixels": 1}},
    ],
    "painter": "relation_zone",
    "colors": [],
}
FLAG = ALWAYS_YES | {
    "steps": [ALWAYS_YES["steps"][0], {"id": "is", "op": "color_presence", "inputs": ["paint"]}]
}


@pytest.mark.parametrize(
    ("plan", "form", "reason"),
    [
        (SIDES | {"prompt": "{question} Show that it is {answer}."}, "choice", "leaks the answer"),
        (SIDES | {"prompt": "{question} The correct answer is B."}, "choice", "leaks the answer"),
        (SIDES | {"prompt": "{question} Put red to the left."}, "choice", "the option 'left'"),
        (SIDES | {"prompt": "{question} Option B is correct."}, "choice", "leaks the answer"),
        (SIDES | {"prompt": "{question} Outline in red and green."}, "choice", "asks for blue"),
        (SIDES | {"prompt": "Outline both."}, "choice", "should hold {question}"),
        (with_step(SIDES, side={"op": "read_mind"}), "choice", "no operator 'read_mind'"),
        (with_step(SIDES, side={"inputs": ["red", "now"]}), "choice", "takes (component, comp"),
        (
            with_step(SIDES, side={"inputs": ["now", "goal"]}),
            "choice",
            "'left' was read as 'right'",
        ),
        (SIDES | {"painter": ""}, "choice", "no painter"),
        (reuse("trajectory"), "choice", "metric: it reads path, and accuracy on choice"),
        (reuse("telepathy"), "choice", "there is no protocol 'telepathy'"),
        (reuse("label_code"), "choice", "a code for a label"),
        (SIDES | {"prompt": "{question} Use red for A and blue for B."}, "choice", "a code for"),
        (ALWAYS_YES, "boolean", "always reads the same value: every one was read as 'yes'"),
        (FLAG, "boolean", "only how much there is of a colour"),
        ("Outline it, I suppose.", "choice", "does not fit the schema"),
    ],
)
def test_a_bad_plan_is_rejected_with_its_reason(settle, plan, form, reason):
    result = settle(plan, GIVE_UP, form=form, options=("left", "right") * (form == "choice"))
    assert reason in result.attempts[0].fault
    assert reason in settle.asked[-1].last
    assert (result.frozen.status, result.frozen.definition) == ("unsupported", "")
    assert reason in result.frozen.reason


def test_a_revision_that_mends_the_fault_is_frozen(settle):
    result = settle(with_step(SIDES, side={"op": "read_mind"}), SIDES)
    assert (result.frozen.status, result.frozen.protocol) == ("built", "two_sides")
    assert [attempt.origin for attempt in result.attempts] == ["plan", "revision"]
    assert "No real drawing was read" in result.frozen.reason
    assert "turns" not in settle.asked[0].last, "a task's name can be its answer"
    assert len(settle.asked[0].images) == 3


def test_after_one_revision_comes_the_fallback(settle):
    result = settle(reuse("trajectory"), reuse("region_mask"))
    assert (result.frozen.status, result.frozen.protocol) == ("fallback", FALLBACK)
    assert len(settle.asked) == 2


def test_an_option_that_no_drawing_can_give_rules_a_protocol_out(settle):
    result = settle(SIDES, GIVE_UP, options=("left", "right", "touching"))
    assert "'touching' cannot be painted" in result.attempts[0].fault


def test_a_reader_that_answers_with_nothing_drawn_is_rejected(settle, monkeypatch):
    monkeypatch.setattr("svc_parser.pipelines.pipeline.why_no_answer", lambda pair: None)
    steps = [
        {"id": "green", "op": "added_color_mask", "params": {"color": "green"}},
        {"id": "marks", "op": "connected_components", "inputs": ["green"]},
        {"id": "count", "op": "count_components", "inputs": ["marks"]}
        | {"params": {"allow_zero": True}},
    ]
    plan = SIDES | {"prompt": "{question} Put a green star on each."}
    plan |= {"steps": steps, "painter": "count_marks", "colors": []}
    result = settle(plan, GIVE_UP, options=("1", "3"))
    assert result.attempts[0].fault.startswith("untouched source: with nothing drawn, it gave 0")


@pytest.mark.parametrize(
    ("form", "settled", "status"),
    [
        ("points", "agentic_point_marker", "reused"),
        ("mask", "region_mask", "reused"),
        ("path", "trajectory", "reused"),
        ("count", "instance_marker_count", "reused"),
        ("count", "choice_count_board", "reused"),
        ("box", "", "built"),
        ("boolean", "", "needs_model"),
    ],
)
def test_a_form_that_settles_the_protocol_needs_no_model(settle, form, settled, status):
    result = settle(form=form, options=(), settled=settled)
    assert result.frozen.status == status, result.frozen.reason
    assert not settle.asked


def test_real_drawings_pass_whether_or_not_they_are_right(settle):
    result = settle(SIDES, draw=lambda asked: outlined(asked.images[0]))
    gates = {gate.name: gate.detail for gate in result.attempts[0].gates}
    assert result.frozen.status == "built"
    assert [gates[name] for name in ("generation", "reading", "agreement")] == ["3 of 3"] * 3
    assert [one.reading for one in result.attempts[0].exhibits[:3]] == ["'left'"] * 3


def test_a_trial_in_which_no_answer_was_drawn_says_so(settle):
    result = settle(SIDES, draw=lambda asked: asked.images[0])
    assert result.frozen.reason.endswith("No real drawing was read: the image model drew no answer")


def test_a_task_that_is_never_drawn_is_disabled_and_paid_for_once_a_protocol(settle):
    result = settle(SIDES, SIDES, draw=lambda asked: Draw(None), judge=lambda asked: {})
    assert (result.frozen.status, result.frozen.definition) == ("failed", "")
    assert "generation: 0 of 3" in result.frozen.reason
    assert sum(asked.is_edit for asked in settle.asked) == 6


@pytest.mark.parametrize(("verdict", "status"), [("valid", "fallback"), ("invalid", "failed")])
def test_the_fallback_needs_spatial_evidence(settle, verdict, status):
    plan = {"action": "fallback", "protocol": "", "reason": "Hard.", "rules": "See the outlines."}
    said = {"evidence": "boxes", "status": verdict, "prediction": "A", "confidence": 1}
    result = settle(plan, plan, draw=lambda asked: outlined(asked.images[0]), judge=lambda _: said)
    assert result.frozen.status == status
    assert ("spatial evidence: 0 of 3" in result.frozen.reason) == (status == "failed")
    assert any("See the outlines." in asked.last for asked in settle.asked[1:])


def test_a_judge_that_changes_its_mind_fails_the_agreement(settle):
    plan, labels = {"action": "fallback", "protocol": "", "reason": "Hard."}, iter("AB" * 9)

    def judge(asked):
        return {"evidence": "", "status": "valid", "prediction": next(labels), "confidence": 1}

    result = settle(plan, GIVE_UP, draw=lambda asked: outlined(asked.images[0]), judge=judge)
    assert "agreement: 0 of 3; 'left', then 'right'" in result.attempts[0].fault


def test_an_outage_is_never_frozen_as_a_failure(settle):
    with pytest.raises(ModelAwayError):
        settle(SIDES, draw=lambda asked: Fail(401))


def test_the_planner_is_told_of_the_painters_that_there_are():
    told = render("protocols/planner", operators=[])
    assert set(PAINTERS) - set(re.findall(r"\w+", told)) == {"close_up"}


@pytest.mark.parametrize(
    "prompt",
    [
        "{question}\nAnswer by outlining both. Write no words, ticks or crosses.",
        "{question}\nShow your answer: draw the answer as two boxes with tight corners.",
        "{question}\nDraw an arrow across the floor to the corner of the table.",
        "{question}\nIf no object is there, draw an empty tile. Never write the answer.",
        "{question}\nDraw a line that must not cross the wall, as long as object A measures.",
    ],
)
def test_plain_instructions_are_taken_for_neither_a_leak_nor_a_code(prompt):
    assert not checks.leak_in({"prompt": prompt})
    assert not checks.code_in(prompt)
