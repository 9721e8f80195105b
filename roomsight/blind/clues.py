"""One family's questions as sparse matrices of the clues that their text holds."""

import itertools
import math
from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from roomsight.blind.answers import number

Ints = NDArray[np.int64]

_PUNCTUATION = str.maketrans(dict.fromkeys(",?!:;()[]{}\"'", " "))
_ARTICLES = frozenset(["the", "a", "an"])
_MOST_WORDS = 120
_MOST_PAIRED_NAMES = 5
_MOST_PARTS = 6
_FEW_STEPS = 24
"""Lists made of so few (place, part) pairs are moves or turns, which the question may foretell."""
_FEW_OPTIONS = 0.6
"""With a greater share of options distinct, too few come twice to be paired with a question."""


class Prompt(NamedTuple):
    """A question without its pictures."""

    scene: str
    question: str
    options: tuple[str, ...] | None
    answer: str
    names: Mapping[str, Sequence[str]]
    """What the question calls each slot, where that is known."""


class Options(NamedTuple):
    """A row for each option of each question."""

    clues: sparse.csr_array
    question: Ints
    is_right: NDArray[np.bool_]
    plain: int
    """So many of the first clues are the option itself, and how it stands among the rest."""


def numbered(keys: Iterable[Hashable]) -> Ints:
    """Equal keys get equal numbers, counted in the order met."""
    numbers: defaultdict[Hashable, int] = defaultdict(itertools.count().__next__)
    return np.fromiter(map(numbers.__getitem__, keys), np.int64)


def incidence(rows: Sequence[Sequence[Hashable]]) -> sparse.csr_array:
    """A column for each key, with 1 in the rows that hold it."""
    return _matrix(_owners(rows), numbered(itertools.chain.from_iterable(rows)), len(rows))


def question_clues(prompts: Sequence[Prompt]) -> sparse.csr_array:
    """Words, pairs of neighbouring words, names by slot and pairs of names."""
    words = _phrases([prompt.question for prompt in prompts])
    return _distinct(sparse.hstack([incidence([_name_clues(p) for p in prompts]), words], "csr"))


def option_clues(prompts: Sequence[Prompt]) -> Options:
    """What each option says, how it stands out from the rest, and that with its question."""
    offered = [prompt.options or () for prompt in prompts]
    question, flat = _owners(offered), list(itertools.chain.from_iterable(offered))
    texts, text_of = list(dict.fromkeys(flat)), numbered(flat)
    parts = [text.split(", ")[:_MOST_PARTS] for text in texts]
    steps = incidence([[(len(own), *step) for step in enumerate(own)] for own in parts])
    orders = incidence([list(itertools.combinations(own, 2)) for own in parts])
    gist = incidence([[_gist(text)] for text in texts])
    details = _distinct(sparse.hstack([steps, orders, _phrases(texts)], "csr"))
    plain = sparse.hstack([gist[text_of], _standing(prompts, texts, text_of)], "csr")
    blocks = [plain, details[text_of]]
    if steps.shape[1] <= _FEW_STEPS:
        blocks.append(_crossed(steps[text_of], question_clues(prompts)[question]))
    elif gist.shape[1] < _FEW_OPTIONS * len(flat):
        blocks.append(_crossed(gist[text_of], question_clues(prompts)[question]))
    is_right = np.array([option == p.answer for p in prompts for option in p.options or ()])
    return Options(sparse.hstack(blocks, "csr"), question, is_right, plain.shape[1])


def _name_clues(prompt: Prompt) -> list[Hashable]:
    named = [(slot, name) for slot, names in prompt.names.items() for name in names]
    clues: list[Hashable] = ["", *named]
    if 1 < len(named) <= _MOST_PAIRED_NAMES:
        clues += itertools.combinations(sorted([name for _, name in named]), 2)
    return clues


def _gist(option: str) -> Hashable:
    value = number(option)
    if value is None or value <= 0 or (value < 12 and value.is_integer()):
        return option
    return round(math.log(value, 1.4))


def _standing(prompts: Sequence[Prompt], texts: list[str], text_of: Ints) -> sparse.csr_array:
    """Each option's place as offered, as the question mentions it, and by size or length."""
    question = _owners([prompt.options or () for prompt in prompts])
    first = np.searchsorted(question, question)
    sizes = np.array([len(text) if (value := number(text)) is None else value for text in texts])
    found = np.array([p.question.find(option) for p in prompts for option in p.options or ()])

    def rank(values: NDArray[np.number]) -> Ints:
        keys = question * len(values) + np.unique(values, return_inverse=True)[1]
        return np.searchsorted(np.sort(keys), keys) - first

    rows = np.arange(len(question))
    offered = np.bincount(question)[question]
    places = [offered**2 + rows - first, rank(sizes[text_of]), (1 + rank(found)) * (found >= 0)]
    return sparse.hstack([_matrix(rows, _compact(place), len(rows)) for place in places], "csr")


def _phrases(texts: Sequence[str]) -> sparse.csr_array:
    """Articles are skipped, so that a name is paired with the word that gives its role."""
    split = [
        f"{text} ".lower().replace(". ", " ").translate(_PUNCTUATION).split()[:_MOST_WORDS]
        for text in texts
    ]
    words = numbered(itertools.chain(sorted(_ARTICLES), *split))[len(_ARTICLES) :]
    kept = words >= len(_ARTICLES)
    rows, words = _owners(split)[kept], words[kept]
    follows = rows[1:] == rows[:-1]
    pairs = ((words[:-1] + 1) * (words.max(initial=0) + 1) + words[1:])[follows]
    columns = _compact(np.concatenate([words, pairs]))
    return _matrix(np.concatenate([rows, rows[1:][follows]]), columns, len(texts))


def _crossed(left: sparse.csr_array, right: sparse.csr_array) -> sparse.csr_array:
    """In each row, every clue on the left with every clue on the right."""
    rows, firsts = left.nonzero()
    beside = right[rows].tocoo()
    pairs = firsts[beside.row].astype(np.int64) * right.shape[1] + beside.col
    return _matrix(rows[beside.row], _compact(pairs), left.shape[0])


def _distinct(clues: sparse.csr_array) -> sparse.csr_array:
    """Of clues that always come together, such as the words of one wording, one is enough."""
    marks = clues.T @ np.random.default_rng(0).random(clues.shape[0])
    firsts = np.sort(np.unique(marks, return_index=True)[1])
    return clues[:, firsts[clues.sum(axis=0)[firsts] > 1]]


def _compact(keys: Ints) -> Ints:
    """The same keys, numbered without gaps. A table is quicker than sorting, while it is small."""
    if keys.max(initial=0) > 20 * len(keys):
        return np.unique(keys, return_inverse=True)[1]
    return (np.cumsum(np.bincount(keys) > 0) - 1)[keys]


def _owners(rows: Sequence[Sequence[Hashable]]) -> Ints:
    return np.repeat(np.arange(len(rows)), [len(row) for row in rows])


def _matrix(rows: Ints, columns: Ints, height: int) -> sparse.csr_array:
    shape = (height, int(columns.max(initial=-1)) + 1)
    matrix = sparse.csr_array((np.ones(len(rows)), (rows, columns)), shape=shape)
    matrix.data[:] = 1
    return matrix
