"""Families of questions with a known leak, which lies in the text and in no slot."""

import itertools
import random

from roomsight.blind.clues import Prompt

NAMES = [a + b for a, b in itertools.product("bcdfg", ["ox", "at", "ug", "in"])]
WAYS = ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"]


def leaning(rng, usual, possible):
    return usual if rng.random() < 0.45 else rng.choice(possible)


def yes_or_no(rng, n):
    answer = leaning(rng, ["yes", "no"][n % 2], ["yes", "no"])
    return f"Is there a {NAMES[n]} here?", rng.sample(["yes", "no"], 2), answer


def compass(rng, n):
    answer = leaning(rng, WAYS[n % 8], WAYS)
    options = [answer, *rng.sample([way for way in WAYS if way != answer], 3)]
    return f"Which way is the {NAMES[n]}?", rng.sample(options, 4), answer


def statements(rng, n):
    ways = rng.sample(["above", "below", "beside", "behind"], 4)
    options = [f"The {rng.choice(NAMES)} is {way} the {rng.choice(NAMES)}." for way in ways]
    return "Which is true?", options, leaning(rng, options[ways.index("beside")], options)


def order(rng, n):
    names = rng.sample(NAMES, 4)
    possible = [", ".join(one) for one in itertools.permutations(names)]
    answer = leaning(rng, ", ".join(sorted(names)), possible)
    options = [answer, *rng.sample([one for one in possible if one != answer], 3)]
    return f"In what order do {', '.join(names)} come?", rng.sample(options, 4), answer


def open_name(rng, n):
    return (
        f"What is on the {NAMES[n]}?",
        None,
        leaning(rng, NAMES[n % 5], [*NAMES[:5], "not found"]),
    )


def length(rng, n):
    return f"How long is the {NAMES[n]}?", None, f"{rng.lognormvariate(n % 2 * 1.2, 0.5) + 0.1:.1f}"


def point(rng, n):
    return f"Point at the {NAMES[n]}.", None, f"[{rng.random():.1f}, {rng.random():.1f}]"


LEAKY = [yes_or_no, compass, statements, order, open_name, length]


def prompts(family, count, houses=40, seed=0):
    rng = random.Random(seed)
    made = [family(rng, rng.randrange(len(NAMES))) for _ in range(count)]
    return [
        Prompt(f"house{n * houses // count:04}", question, options and tuple(options), answer, {})
        for n, (question, options, answer) in enumerate(made)
    ]
