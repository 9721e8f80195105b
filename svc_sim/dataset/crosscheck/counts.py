"""How many there are, whether any is there, and which shows first."""

import itertools
import re

from svc_sim.dataset.crosscheck.case import Case, checks


@checks(
    "mmsi_attribute_appearance",
    "object_counting",
    "spatialgen_counting",
    "osr_object_counting",
    "osr_object_counting_absent",
)
def count(case: Case) -> None:
    found = len(case.witness.instances(case.one("kind")))
    case.require(str(found) == case.item.answer, f"the masks show {found}")


@checks("space10_entity_quantification")
def counts(case: Case) -> None:
    found = [len(case.witness.instances(kind)) for kind in case.all("kinds")]
    said = [int(number) for number in re.findall(r"\d+", case.item.answer)]
    case.require(found == said, f"the masks show {' and '.join(map(str, found))}")


@checks("space10_rooms_holding")
def rooms_holding(case: Case) -> None:
    witness = case.witness
    found = len({witness.things[name].room for name in witness.instances(case.one("kind"))})
    case.require(str(found) == case.item.answer, f"the masks show it in {found} rooms")


@checks("space10_entity_presence")
def presence(case: Case) -> None:
    wanted = case.one("state") == "present"
    for option in case.item.options or ():
        holds = all(bool(case.witness.instances(kind)) == wanted for kind in option.split(", "))
        case.require(holds == (option == case.item.answer), f"the masks disagree on {option!r}")


@checks("obj_appearance_order")
def order(case: Case) -> None:
    firsts = []
    for kind in case.item.answer.split(", "):
        frames = zip(*map(case.witness.pixels, case.witness.instances(kind)), strict=True)
        firsts.append(next(number for number, pixels in enumerate(frames, 1) if any(pixels)))
    in_order = all(a < b for a, b in itertools.pairwise(firsts))
    case.require(in_order, f"the masks first show them in frames {firsts}")
