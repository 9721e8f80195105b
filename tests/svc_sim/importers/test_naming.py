import pytest

from svc_sim.assets.catalogue import CATALOGUE
from svc_sim.importers import Asset, import_scene, vocabulary
from svc_sim.importers.naming import match_asset, match_words, name_words
from tests.svc_sim.importers.houses import holodeck_house
from tests.svc_sim.importers.soundness import by_id


@pytest.mark.parametrize(
    ("name", "mount", "category"),
    [
        ("conference chair-3", "floor", "chair"),
        ("table lamp-0", "surface", "table lamp"),
        ("lamp-0", "floor", "floor lamp"),
        ("king-size bed frame-0", "floor", "bed"),
        ("TV stand-0", "floor", "tv stand"),
        ("flat-screen TV-0", "wall", "tv"),
        ("stack of books-1", "surface", "book"),
        ("bowl of fruit-1", "surface", "bowl"),
        ("chest of drawers-0", "floor", "dresser"),
        ("desk with chair-0", "floor", "desk"),
        ("large ceramic pot-0", "surface", "pot"),
        ("flower pot-0", "surface", "plant"),
        ("photo frame-0", "wall", "painting"),
        ("children's bookcase-0", "floor", "bookshelf"),
        ("pen holder-0", "surface", None),
        ("coffee station-0", "floor", None),
        ("pool table-0", "floor", None),
        ("bunk bed-0", "floor", None),
        ("soap dish-0", "surface", None),
        ("hair dryer-0", "surface", None),
        ("jewelry box-0", "surface", None),
        ("mouse mat-0", "surface", None),
        ("range hood-0", "wall", None),
        ("toy piano-0", "surface", None),
        ("cardboard person-0", "floor", None),
        ("human-0", "floor", None),
        ("", "floor", None),
    ],
)
def test_names(name, mount, category):
    match = match_words(name_words(name), mount)
    assert (match and match.category.name) == category


@pytest.mark.parametrize(
    ("asset", "category"),
    [
        ("Towel_Statue_2", "statue"),
        ("RoboTHOR_dining_table_x_v", "dining table"),
        ("RoboTHOR_hemnes_day_bed", "bed"),
        ("Toilet_Paper_Used_Up", "toilet paper"),
        ("Wall_Decor_Photo_1V", "painting"),
        ("Toilet_Paper_Hanger_3", None),
        ("Bathtub_Faucet_1", None),
        ("Toilet_Brush_1", None),
        ("bed0face1bed2face3bed4face5bed67", None),
    ],
)
def test_asset_ids(asset, category):
    match = match_asset(asset, "floor")
    assert (match and match.category.name) == category


@pytest.mark.parametrize(
    ("size", "category"), [((0.5, 0.5, 0.55), "side table"), ((0.6, 1.1, 0.4), "coffee table")]
)
def test_a_plain_table_is_named_by_its_size(size, category):
    assert match_words(["table"], "floor", size).category.name == category


@pytest.mark.parametrize(
    ("listed", "category"), [("armchair", "armchair"), ("chair", "office chair"), ("seat", None)]
)
def test_the_size_table_names_an_asset_unless_it_says_less(listed, category):
    sizes = {f"{2:032x}": Asset(size=(0.6, 0.6, 1.0), category=listed)}
    chair = by_id(import_scene(holodeck_house(), "office", sizes))["desk chair-0 (office)"]
    assert (chair.category, chair.estimated) == (category or "office chair", False)


def test_the_vocabulary_names_real_categories():
    assert {*vocabulary.SYNONYMS.values(), *vocabulary.NEAR_MATCHES.values()} <= CATALOGUE.keys()
