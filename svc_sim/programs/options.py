"""Answers as text, and wrong options that do not give the right one away."""

import random
import re

from svc_sim.programs.spec import ProgramSpec

MOST_OPTIONS = 4
_SMALL_WHOLE = 12


def answer_text(spec: ProgramSpec, value: str | float) -> str:
    if isinstance(value, str):
        return value
    return f"{round(value, spec.decimals) + 0.0:.{spec.decimals}f}"


def leading_number(option: str) -> float | None:
    """The number in an option such as `2.5` or `2,5 m`."""
    found = re.fullmatch(r"([-+]?\d+(?:[.,]\d+)?) ?(?:[^\W\d]|[ .²]|m2)*", option.strip())
    return float(found[1].replace(",", ".")) if found else None


def pick_options(truth: str, possible: tuple[str, ...], rng: random.Random) -> list[str]:
    """Wrong options are drawn evenly, so that the truth is not the one that the rest resemble."""
    wrong = [option for option in dict.fromkeys(possible) if option != truth]
    options = [truth, *rng.sample(wrong, min(len(wrong), MOST_OPTIONS - 1))]
    return rng.sample(options, len(options))


def number_options(spec: ProgramSpec, value: float, count: int, rng: random.Random) -> list[str]:
    """Evenly spaced numbers, with the truth at a random rank among them."""
    ratio = rng.uniform(1.3, 1.7)
    tick = 10.0**-spec.decimals

    def at(offset: int) -> float:
        is_small = value < _SMALL_WHOLE * tick
        return value + offset * tick if is_small else value * ratio**offset

    ladders = (
        [answer_text(spec, at(step - rank)) for step in range(count)]
        for rank in rng.sample(range(count), count)
        if rank == 0 or round(at(-rank), spec.decimals) >= max(spec.least, tick)
    )
    options = next(ladder for ladder in ladders if len(set(ladder)) == count)
    return rng.sample(options, count)
