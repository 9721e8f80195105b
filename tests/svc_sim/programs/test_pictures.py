"""The rules on marks, drawings and views as options, for programs that users write."""

import numpy as np
import pytest

from roomsight.records.generation import ProgramSource
from svc_sim.cameras.clips import Shoot, trial_sightings
from svc_sim.geometry.camera import Camera, Lens
from svc_sim.programs.candidates import Kind, harvest
from svc_sim.programs.facts import gather_facts
from svc_sim.programs.layout import measure_layout
from svc_sim.render import World
from tests.svc_sim.rooms import scene, thing


def run(reply, slots='"a": unique()', wording="Where is the {a}?", before=""):
    """The first view shows the stool, and the other two show the plant."""
    house = scene(thing("stool", 5.5, 2.5), thing("plant", 0.5, 2.5))
    cameras = [Camera.looking(Lens(), np.array([3, 2.5, 1.4]), turn, 0.3) for turn in (0, 3, 3.2)]
    seen = trial_sightings(World(house, detailed=False), Shoot(("main",), cameras))
    facts = gather_facts(house, measure_layout(house, ["main"]), cameras, seen, camera="views")
    source = f"""
from roomsight.questions import *
{before}
def answer(scene, a, v=None):
    views = scene.views
    return {reply}
PROGRAM = Program("mine", ["{wording}"], {{{slots}}}, answer, camera="views")
"""
    return harvest(
        Kind(name="mine", program=ProgramSource(name="mine", source=source)), facts, 40, 0
    )


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ("Answer(views[0], options=views)", "leave at least one to show"),
        ("Answer(views[0], options=views[:2])", "must be the last ones"),
        (
            "Answer(views[1], options=views[1:], marks=[('A', Spot('', 2, 0.5, 0.5, (), 1))])",
            "does not show",
        ),
        ("Answer('x', drawing=path_through([a.center]))", "two or more places"),
        ("Answer('x', drawing=mask_of([a], part='seat'))", "close-up"),
    ],
)
def test_a_misuse_is_named(reply, cause):
    assert cause in run(reply).error


def test_a_view_that_is_an_option_cannot_be_named():
    slots, wording = '"a": unique(), "v": view()', "Is the {a} in picture {v}?"
    assert "does not show" in run("Answer(views[1], options=views[1:])", slots, wording).error


def test_an_unnamed_thing_must_be_picked_out():
    assert "no mark or phrase" in run("Answer('x')", '"a": unnamed()', "What is it?").error


def test_what_shows_only_in_the_options_is_not_asked_about():
    found = run("Answer(views[1], options=views[1:])")
    assert [one.objects for one in found.candidates] == [("stool-1",)]
    assert found.rejections["not_visible"] == 1


def test_two_bindings_that_read_alike_give_one_item():
    found = run("Answer('x', fill={'it': 'thing'})", wording="Where is the {it}?")
    assert len(found.candidates) == 1


def test_a_program_s_own_names_do_not_replace_the_api_s():
    assert len(run("Answer('x')", before="Region = View = Use = None").candidates) == 2
