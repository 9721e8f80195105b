"""What must hold of every program in the library, on takes of real houses."""

import ast
import itertools
import re
from functools import cache

import numpy as np
import pytest

from roomsight.records.generation import Capture, Question
from svc_sim.cameras.sightings import with_shapes
from svc_sim.cameras.takes import with_person
from svc_sim.houses import generate_house
from svc_sim.pipeline.reels import shoots, takes_of
from svc_sim.programs import library
from svc_sim.programs.candidates import Kind, harvest
from svc_sim.programs.drawn import draw
from svc_sim.programs.matching import match_exemplar
from svc_sim.programs.runtime import describe, open_program
from svc_sim.render import World
from tests.svc_sim.programs.changes import Change

PROGRAMS = library.programs()
every_program = pytest.mark.parametrize("name", PROGRAMS)
CHANGES = {
    "moved": Change(degrees=73, shift=(11.5, -4.25, 0)),
    "mirrored": Change(mirror=True),
    "scaled": Change(scale=1.07),
}
ENOUGH, MOST_HOUSES = 12, 12


@cache
def world(number):
    built = World(with_person(generate_house(seed=0, number=number), seed=0), detailed=False)
    built.scene = with_shapes(built.scene, {body.index: body.mesh for body in built.bodies})
    return built


@cache
def takes(number, camera):
    return takes_of(world(number), camera, shoots(world(number), camera, Capture(), 6, seed=0))


@cache
def facts_of(number, camera, row, change=Change()):  # noqa: B008
    return change.facts(world(number).scene, takes(number, camera)[row])


@cache
def cases(name):
    """Takes, each with the program's candidates on it."""
    camera, found = describe(PROGRAMS[name]).camera or "walk", []
    for number in range(MOST_HOUSES):
        for row in range(len(takes(number, camera))):
            take = number, camera, row
            result = harvest(Kind(name=name, program=PROGRAMS[name]), facts_of(*take), 8, seed=1)
            assert result.error is None
            found += [(take, result)] if result.candidates else []
        if sum(len(result.candidates) for _, result in found) >= ENOUGH:
            break
    assert found
    return found


def test_each_benchmark_has_all_of_its_types():
    def families(benchmark):
        return {describe(program).family for program in library.like(benchmark)}

    counts = {name: len(families(name)) for name in library.BENCHMARKS}
    assert counts == {
        **{"vsi-bench": 10, "mmsi-bench": 11, "space-10": 8},
        **{"viewspatial": 5, "osr-bench": 4 + 3, "spatialgen": 14},
    }
    assert len(families("all")) == sum(counts.values())


@every_program
def test_the_sandbox_gives_the_same_items(name):
    kind = Kind(name=name, program=PROGRAMS[name])
    for take, native in cases(name)[:2]:
        assert harvest(kind, facts_of(*take), 8, seed=1, sandbox=True) == native


@every_program
def test_every_question_is_recognised_as_its_own_family(name):
    spec = describe(PROGRAMS[name])
    assert len([one for one in spec.wordings if not one.loose]) >= 4
    for one in (one for _, result in cases(name) for one in result.candidates):
        exemplar = Question(id="1", question=one.question, options=one.options or ())
        kind, wording = match_exemplar(exemplar, list(PROGRAMS.values()))
        assert (kind.program.name, wording) == (name, one.wording)


@every_program
def test_it_has_a_definition_and_shows_its_working(name):
    assert ast.get_docstring(ast.parse(PROGRAMS[name].source))
    for one in (one for _, result in cases(name) for one in result.candidates):
        assert one.rationale.endswith(".")
        assert not re.search(r"[a-z]-\d|\bNone\b|\{\w+\}", one.question + one.rationale)
    assert any(one.evidence for _, result in cases(name) for one in result.candidates)


@every_program
@pytest.mark.parametrize("how", CHANGES)
def test_changing_the_whole_scene_changes_the_answer_as_it_should(name, how):
    change, compared = CHANGES[how], 0
    with open_program(PROGRAMS[name]) as session:
        choices = {slot.name: slot.listed for slot in session.spec.slots if slot.kind == "choice"}
        for take, result in cases(name):
            bindings = [{f.slot: list(f.values) for f in one.binding} for one in result.candidates]
            session.enter(facts_of(*take).plain)
            originals = session.answer(bindings)
            for binding, slot in itertools.product(bindings, choices):
                if change.words(binding[slot][0]) in choices[slot]:
                    binding[slot] = [change.words(binding[slot][0])]
            session.enter(facts_of(*take, change).plain)
            for before, after in zip(originals, session.answer(bindings), strict=True):
                # Margins are in metres, so scaling may take a question past one.
                if how == "scaled" and after.doubt:
                    continue
                assert after.doubt is None
                assert change.agree(before.value, after.value, session.spec.unit), before.rationale
                assert set(after.objects) == set(before.objects)
                if not change.mirror:
                    lengths = [change.amount(value, unit) for _, value, unit in before.evidence]
                    assert [e[1] for e in after.evidence] == pytest.approx(lengths, abs=0.02)
                drawn = draw(before, facts_of(*take)), draw(after, facts_of(*take, change))
                if all(drawn) and how != "scaled":
                    expected = np.sort(change.picture(drawn[0].points), axis=0)
                    assert np.sort(drawn[1].points, axis=0) == pytest.approx(expected, abs=0.002)
                compared += 1
    assert compared
