import collections

import numpy as np
import pytest

from svc_sim.assets.catalogue import CATALOGUE, find_category, squash


def test_no_word_names_two_categories():
    words = collections.Counter(
        squash(word) for c in CATALOGUE.values() for word in (c.name, c.plural, *c.aliases)
    )
    assert [word for word, count in words.items() if count > 1] == []


@pytest.mark.parametrize(
    ("words", "name"),
    [
        ("Fridge", "refrigerator"),
        ("Garbage_Can", "trash can"),
        ("ArmChair", "armchair"),
        (" tv-stand ", "tv stand"),
        ("bookshelves", "bookshelf"),
        ("house plant", "plant"),
    ],
)
def test_names_plurals_and_aliases_are_found(words, name):
    assert find_category(words) is CATALOGUE[name]


@pytest.mark.parametrize("words", ["", "table", "lamp", "clock", "red chair", "unicorn"])
def test_vague_and_unknown_words_are_not_guessed(words):
    assert find_category(words) is None


def test_look_alikes_are_other_categories():
    for category in CATALOGUE.values():
        assert set(category.confusable_with) <= CATALOGUE.keys() - {category.name}
        assert set(category.absent_when_bare) <= set(category.confusable_with)
        assert bool(category.absent_when_bare) == ("bare" in category.variants)


def test_a_bare_variant_hides_only_what_it_leaves_out():
    assert CATALOGUE["bookshelf"].confusable_as("") == ("book", "shelving unit")
    assert CATALOGUE["bookshelf"].confusable_as("bare") == ("shelving unit",)


def test_sizes_stay_in_range_and_vary():
    rng = np.random.default_rng(0)
    for category in CATALOGUE.values():
        sizes = np.array([category.typical_size(), *(category.sample_size(rng) for _ in range(30))])
        assert (sizes >= category.smallest).all(), category.name
        assert (sizes <= category.largest).all(), category.name
        assert min(category.smallest) > 0, category.name
        assert np.ptp(sizes, axis=0).all(), category.name


def test_round_things_stay_round_and_screens_keep_their_shape():
    rng = np.random.default_rng(0)
    for _ in range(30):
        for name in ("stool", "plant", "plate", "vase", "floor lamp", "basketball"):
            depth, width, _ = CATALOGUE[name].sample_size(rng)
            assert depth == width
        _, width, height = CATALOGUE["tv"].sample_size(rng)
        assert 1.45 < width / height < 1.65
