"""Words that other tools use and the catalogue does not. Phrases are separated by commas."""

from svc_sim.assets.catalogue import squash


def _phrases(text: str) -> frozenset[str]:
    return frozenset(squash(phrase) for phrase in text.split(","))


def _meanings(table: dict[str, str]) -> dict[str, str]:
    return {phrase: name for name, text in table.items() for phrase in sorted(_phrases(text))}


SYNONYMS = _meanings(
    {
        "armchair": "reading chair, club chair, wingback chair, wing chair, recliner chair",
        "bed": "bed frame, bedstead",
        "bookshelf": "book shelves",
        "box": "storage box, moving box, shipping box, packing box",
        "ceiling light": "pendant, ceiling fixture, hanging lamp, hanging light",
        "dresser": "drawer chest, drawers, drawer unit",
        "fan": "stand fan, oscillating fan",
        "kitchen counter": "kitchen countertop",
        "laptop": "gaming laptop",
        "monitor": "desktop monitor, pc monitor, display monitor, gaming monitor",
        "mug": "tea mug",
        "nightstand": "bedside stand",
        "office chair": "executive chair, ergonomic chair, gaming chair",
        "painting": "art, art piece, wall painting, canvas, canvas print, print, portrait, "
        "wall decor painting, wall decor photo",
        "plant": "succulent, fern, ficus, potted tree, potted flower, potted palm",
        "pot": "soup pot, sauce pot",
        "sofa": "sofa chair",
        "stove": "gas range, electric range, cooking range, kitchen range, range cooker",
        "table lamp": "reading lamp, night lamp",
        "trash can": "waste paper basket, recycling bin, recycle bin, trash, waste can",
        "tv": "tv screen, television screen, flat screen",
        "tv stand": "media stand, media unit, media cabinet, entertainment unit, tv table",
    }
)

NEAR_MATCHES = _meanings(
    {
        "bed": "day bed, hospital bed, sofa bed, cot",
        "book": "notebook, notepad, magazine, binder, journal, diary, novel, textbook, cookbook, "
        "sketchbook, planner, photo album",
        "bottle": "perfume bottle, shampoo bottle, lotion bottle, decanter, carafe, flask",
        "box": "decorative box",
        "cabinet": "filing cabinet, file cabinet, buffet, buffet table, hutch, locker, "
        "display cabinet, china cabinet",
        "ceiling light": "chandelier",
        "desk": "vanity table, dressing table, makeup table, workstation, workbench, "
        "reception desk, study table, writing table, computer table, work table",
        "kitchen counter": "island, kitchen island, countertop island, bar counter, breakfast bar",
        "mug": "cup, teacup",
        "plant": "planter, flower pot, plant pot, cactus, bonsai, bonsai tree, orchid",
        "pot": "saucepan, dutch oven",
        "rug": "doormat, runner rug",
        "side table": "console table, sofa table, hall table, entryway table, plant stand",
        "sink": "bathroom vanity, sink vanity, sink cabinet",
        "sofa": "sectional, sectional sofa, sectional couch, corner sofa, futon",
        "teddy bear": "stuffed animal, stuffed toy, plush toy, soft toy",
        "telephone": "conference phone",
    }
)

NOT_WHAT_THEY_END_IN = _phrases(
    "bean bag chair, high chair, wheel chair, rocking chair, hanging chair, swing chair, "
    "massage chair, barber chair, dental chair, dentist chair, salon chair, deck chair, "
    "pool table, billiard table, billiards table, snooker table, ping pong table, tennis table, "
    "foosball table, hockey table, changing table, massage table, examination table, exam table, "
    "operating table, treatment table, periodic table, turn table, "
    "bunk bed, loft bed, baby bed, flower bed, garden bed, tanning bed, sun bed, "
    "lava lamp, oil lamp, salt lamp, heat lamp, street lamp, wall lamp, "
    "weight bench, workout bench, exercise bench, gym bench, lab bench, laboratory bench, "
    "step stool, arcade cabinet, speaker cabinet, shopping cart, golf cart, grand piano, "
    "digital piano, electric piano, grandfather clock, hand mirror, makeup mirror, "
    "baby bottle, hot water bottle, pill bottle, hanging plant, wood stove, burning stove, "
    "3d printer, overhead projector, water closet, wall shelf, wall shelves, floating shelf"
)

MANY_MEANINGS = _phrases(
    "box, boxes, carton, pot, pots, pan, pans, dish, plate, plates, bin, mat, monitor, heater, "
    "oven, range, keyboard, fan, remote, counter, bust, tub, bath, safe, washer, dryer, basin, "
    "bureau, racket, vacuum, cooker, island, print, canvas, art, pendant, trash, drawers, loaf, "
    "buffet, cup, hamper"
)
"""Last words that another noun turns into something else, as in "soap dish" or "hair dryer"."""

PLAIN_MODIFIERS = _phrases(
    "a, an, the, small, medium, large, big, tall, short, low, long, mini, wide, narrow, slim, "
    "round, square, oval, flat, open, closed, single, double, extra, spare, main, corner, "
    "decorative, modern, vintage, antique, rustic, classic, abstract, framed, mounted, wall, "
    "wood, wooden, metal, steel, stainless, glass, ceramic, plastic, wicker, leather, marble, "
    "black, white, grey, gray, brown, red, green, blue, yellow, pink, gold, silver, "
    "electric, wireless, kitchen, bathroom, bedroom, office, dining, serving, used, up"
)
"""Words that leave the kind of thing unchanged."""

IMITATIONS = _phrases("toy, model, miniature, doll, dollhouse")
COLLECTIVES = _phrases("set, stack, pile, pair, collection, unit, assortment, row")
PREPOSITIONS = _phrases("with, for, on, in, above, over, under, near, by")
TAPS = _phrases("faucet, tap")
