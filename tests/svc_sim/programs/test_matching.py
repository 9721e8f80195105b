import json

import pytest

from roomsight.reading.questions import read_exemplars
from roomsight.records.generation import Question
from svc_sim.programs import library
from svc_sim.programs.matching import match_exemplar
from tests.support import SHARED, needs_shared

SIDE = "You stand at the bed and face the tv. Is the lamp on your left or your right?"


def kind_of(text, options=()):
    exemplar = Question(id="1", question=text, options=options)
    found = match_exemplar(exemplar, list(library.programs().values()))
    return None if isinstance(found, str) else found[0].name


@pytest.mark.parametrize(
    "text",
    [
        "How many chair(s) are in this room?",
        "  how many  Office Chairs are in this room ?\n",
        "How many {obj1}(s) are in this room?",
        "How many power strip(s) are in this room",
        "How many chest of drawers are in this home?",
        "<video>These are frames of a video.\nHow many chair(s) are in this room?",
    ],
)
def test_the_same_question_as_people_type_it(text):
    assert kind_of(text) == "object_counting"


@pytest.mark.parametrize(
    "text",
    [
        "How many red chairs are in this room?",
        "How many unoccupied chairs are in this room?",
        "How many chair legs are in this room?",
        "How many bedrooms are in this home?",
        "How far is the sofa from the camera at their closest points? Answer in meters.",
        "How many chairs near the window are in this room?",
        "How many kinds of object are in this room?",
        "How many more chairs than tables are in this room?",
        "How many chairs and tables are in this room?",
        "How many square meters are in this room?",
        "How many chairs are in this room? Are there three or more?",
        "How far is the sofa from the farthest chair at their closest points? Answer in meters.",
        "How far is the sofa from the bed at their closest points? Answer in feet.",
        SIDE.replace("face the tv", "face away from the tv"),
    ],
)
def test_a_near_miss_is_never_guessed(text):
    assert kind_of(text) is None


def test_options_are_part_of_the_question():
    assert kind_of(SIDE, ("Right", "Left")) == "object_rel_direction_easy"
    assert kind_of(SIDE, ("left", "right", "straight ahead")) is None
    assert (
        kind_of("How many beds are in this room?", ("1", "2", "5")) == "object_counting-3-options"
    )
    assert kind_of("How many beds are in this room?", ("a few", "many")) is None
    assert kind_of("How many beds are in this room?", ("1", "2 or more")) is None
    assert kind_of(SIDE, ("1", "2")) is None


@needs_shared
def test_every_published_question_finds_its_family():
    path = SHARED / "benchmark-samples/vsibench_questions.jsonl"
    families = [json.loads(line)["question_type"] for line in path.read_text().splitlines()]
    assert [kind_of(one.question, one.options) for one in read_exemplars(path)] == families


def test_options_that_a_program_could_not_compose_make_another_question():
    text = "If picture 1 looks north, in which compass direction does picture 2 look?"
    assert kind_of(text, ["north-east", "south-west"]) == "mmsi_camera_camera_heading"
    assert kind_of(text, ["uphill", "downhill"]) is None


def test_a_count_in_a_picture_is_not_a_count_in_a_room():
    assert kind_of("How many chairs are in the picture?") == "spatialgen_counting"
    assert kind_of("How many chairs are in these pictures?") is None
