"""Layouts with no reader of their own: what a mapping reads, and what it must refuse."""

import json

import pytest

from roomsight import InputError
from roomsight.benchmarks import open_benchmark
from roomsight.benchmarks.survey import survey
from roomsight.client.ingesting import ingest_by, ingest_unknown
from roomsight.records.building import BenchmarkMapping, MappingAttempt
from tests.published_layouts import left_half, picture, put

PLAIN = {"question": "q", "answer": "a", "images": ["pic"]}
SIDES = ["left", "right", "above"]


def read(folder, rows, name="rows.jsonl", **fields):
    put(folder / "1.png", picture())
    put(folder / "m.png", left_half())
    if isinstance(rows, list):
        rows = [{"q": "Where?", "pic": "1.png"} | row for row in rows]
    put(folder / name, rows)
    found = ingest_by(BenchmarkMapping(**PLAIN | fields), folder, None)
    return list(found.benchmark.items())


@pytest.mark.parametrize(
    ("row", "fields"),
    [
        ({"o": SIDES, "a": 1}, {"answer_is": "index_from_0"}),
        ({"o": SIDES, "a": "2.0"}, {"answer_is": "index_from_1"}),
        ({"o": str(SIDES), "a": "(b)"}, {"answer_is": "option_letter"}),
        ({"o": ["A. left", "B. right", "C. above"], "a": "Right."}, {"answer_is": "option_text"}),
        (
            {"o": {"B": "right", "A": "left", "C": "above"}, "a": "B"},
            {"answer_is": "option_letter"},
        ),
        ({"o": "A. left B. right C. above", "a": ["B"]}, {"answer_is": "option_letter"}),
        (
            {"A": "left", "B": "right", "C": "above", "D": None, "a": "B"},
            {"answer_is": "option_letter", "options": list("ABCD")},
        ),
        (
            {"q": "<image>\nWhere? (A) left (B) right (C) above", "a": "B"},
            {"answer_is": "option_letter", "options": []},
        ),
    ],
)
def test_every_way_to_name_an_option(tmp_path, row, fields):
    [item] = read(tmp_path, [row], **{"options": ["o"]} | fields)
    assert (item.question, list(item.options), item.answer_text) == ("Where?", SIDES, "right")
    assert "B. right" in item.prompt


@pytest.mark.parametrize(
    ("row", "fields", "wanted"),
    [
        ({"a": True}, {}, {"form": "boolean", "answer": "yes"}),
        ({"a": "a red mug"}, {}, {"form": "text", "answer": "a red mug"}),
        ({"q": "How many cups?", "a": 0}, {"unit": "cm"}, {"form": "count", "answer": "0"}),
        ({"q": "How many meters?", "a": 3}, {}, {"form": "measure", "unit": "m"}),
        ({"a": "2,5 feet"}, {"unit": "cm"}, {"answer": "2.5", "unit": "ft", "metric": "vsi_mra"}),
        ({"a": 30, "u": "degrees"}, {"unit": "u"}, {"unit": "deg", "metric": "angle_error"}),
        ({"a": 3, "m": "count_ratio"}, {"unit": "count", "metric": "m"}, {"metric": "count_ratio"}),
        ({"a": [10, 15]}, {"scale": "pixels"}, {"form": "points", "points": ((0.25, 0.5),)}),
        ({"a": "[(0, 0), (500, 250)]"}, {"scale": "0-1000", "shape": "path"}, {"metric": "dfd"}),
        (
            {"a": [10, 0, 20, 15]},
            {"scale": "pixels", "shape": "box_xywh"},
            {"form": "box", "points": ((0.25, 0), (0.75, 0.5))},
        ),
        ({"m": "m.png"}, {"answer": "", "mask": "m", "shape": "mask"}, {"metric": "mask_iou"}),
        ({"a": "a mug", "m": "m.png"}, {"mask": "m", "shape": "mask"}, {"form": "mask"}),
        ({"a": 1}, {"answer_is": "yes_no"}, {"form": "boolean", "answer": "yes"}),
        ({"a": "No, it is not."}, {}, {"form": "boolean", "answer": "no"}),
        ({"q": "Its height (cm)?", "a": ".5"}, {"unit": "m"}, {"answer": "0.5", "unit": "cm"}),
        (
            {"q": "Red is point A. Blue is point B. Which is nearer?", "a": "B"},
            {"answer_is": "option_letter", "options_in_picture": 2},
            {"question": "Red is point A. Blue is point B. Which is nearer?", "answer": "B"},
        ),
        (
            {
                "q": "Which?\nA. Point B.\nB. Point A.\nYou face north.\nAnswer with a letter.",
                "a": "B",
            },
            {"answer_is": "option_letter"},
            {"question": "Which?\nYou face north.", "options": ("Point B.", "Point A.")},
        ),
        ({"a": 1}, {"answer_is": "index_from_0", "options_in_picture": 4}, {"answer": "B"}),
    ],
)
def test_the_form_follows_from_the_answer(tmp_path, row, fields, wanted):
    [item] = read(tmp_path, [row], **fields)
    assert {name: getattr(item, name) for name in wanted} == wanted


def test_nested_rows_and_templates(tmp_path):
    put(tmp_path / "frames" / "s1" / "0007.png", picture())
    turns = [{"text": {"en": "Is it?"}, "gold": word} for word in ("Yes", "no")]
    document = {"meta": {"scene": "s1_a"}, "frame": 7, "cover": "x.png", "turns": turns}
    fields = {"each": "turns", "question": "text.en", "answer": "gold", "task": "$file"}
    images = ["frames/{meta.scene|before:_}/{frame|pad:4}"]
    items = read(tmp_path, document, "depth.json", **fields, images=images)
    assert [(i.family, i.question, i.answer) for i in items] == [
        ("depth", "Is it?", answer) for answer in ("yes", "no")
    ]
    assert {"text.en", "gold", "meta.scene"} <= set(survey(tmp_path).tables[0].inner)
    assert items[0].images == ("frames/s1/0007",)


INDEXED = {"options": ["o"], "answer_is": "index_from_0"}


@pytest.mark.parametrize(
    ("last", "fields", "message"),
    [
        ({"o": SIDES, "a": 3}, INDEXED, "line 41: as index_from_0, the answer '3' does not name"),
        ({"o": [], "a": 1}, INDEXED, "options_in_picture"),
        ({"o": ["up", "up"], "a": "up"}, INDEXED | {"answer_is": "option_text"}, "exactly one"),
        ({"o": ["up", None, "down"], "a": 2}, INDEXED, "should be a short text"),
        ({"a": None}, {}, "line 41: has no answer in 'a'. Supply its ground truth"),
        ({"a": "C"}, {}, "set `options` and `answer_is`"),
        ({"a": "hidden"}, {}, "Supply its ground truth"),
        ({"a": -1}, {"unit": "m"}, "Supply its ground truth"),
        ({"q": "How far, in kilometers?", "a": 2}, {"unit": "m"}, "the unit 'kilometers'"),
        ({"a": "a mug", "m": "m.png"}, {"mask": "m"}, "both a `mask` and an answer in words"),
        ({"m": ["m.png", "m.png"]}, {"mask": "m"}, "has 2 masks"),
        ({"m": "m.png", "pic": "m.png"}, {"mask": "m"}, "its picture is its mask"),
        ({"a": "no"}, {"task": "knd"}, "no row has 'knd'"),
        ({"a": "no"}, {"question": "A"}, "its question is its answer"),
        ({"a": "no", "option_a": "x", "option_b": "y"}, {}, "option_a, option_b hold options"),
        ({"o": ["1.png", "m.png"], "a": 0}, INDEXED, "its options are pictures"),
        ({"a": "1,250 mm"}, {}, "thousands"),
        ({"a": [320, 200]}, {}, "not on the `scale` 0-1"),
        ({"a": [0.5, 0.2]}, {"scale": "pixels"}, "not on the `scale` pixels"),
        ({"a": "no", "pic": "2.png"}, {}, "1 of 41 questions lack .* 2.png is missing.* --media"),
        ({"a": "no", "pic": "rows.jsonl"}, {}, "is no picture"),
        ({"a": "no", "pic": "../1.png"}, {}, "not a path inside"),
        ({"a": "no"}, {"answer": ""}, "Supply the benchmark's ground truth"),
        ({"a": "no"}, {"task": "a"}, "`task` names 'a', which is the answer"),
        ({"a": "no"}, {"images": ["{pic|exec}"]}, "use the filter"),
        ({"a": "no"}, {"files": ["../*"]}, "has no table or JSON file that fits"),
    ],
)
def test_every_row_is_checked(tmp_path, last, fields, message):
    first = {"a": "yes"} if "options" not in fields else {"o": ["0", "1"], "a": "0"}
    with pytest.raises(InputError, match=message):
        read(tmp_path, [first] * 40 + [last], **fields)


@pytest.mark.parametrize("answer", ["(A), (C)", "A. left, C. above", "B. above"])
def test_a_letter_that_is_not_the_whole_answer_is_refused(tmp_path, answer):
    with pytest.raises(InputError, match="does not name exactly one"):
        read(tmp_path, [{"o": SIDES, "a": answer}], options=["o"], answer_is="option_letter")


def test_splits_in_one_file_are_not_mixed(tmp_path):
    rows = {name: [{"q": "Is it?", "a": "no", "pic": "1.png"}] for name in ("train", "test")}
    with pytest.raises(InputError, match="holds the splits train, test"):
        read(tmp_path, rows, "all.json")
    assert len(read(tmp_path, rows, "all.json", each="test")) == 1


def test_another_reading_that_also_fits_is_pointed_out(tmp_path):
    read(tmp_path, [{"o": ["3", "1", "2", "0"], "a": n} for n in (0, 3)], **INDEXED)
    [note] = ingest_by(BenchmarkMapping(**PLAIN | INDEXED), tmp_path, None).notes
    assert "would also fit `answer_is: option_text`" in note


def test_options_that_the_mapping_left_out_are_noticed(tmp_path):
    with pytest.raises(InputError, match="'choices' holds options"):
        read(tmp_path, [{"choices": SIDES, "a": "left"}])


@pytest.mark.parametrize(
    "text",
    [
        "q,a,pic\nIs it?,yes,1.png\n",
        "\ufeffMy benchmark;;\r\n\r\nQ;A;Pic\r\nIs it?;yes;1.png\r\n;;\r\n",
        "q\ta\tpic\nIs it?\tyes\t1.png\n",
        json.dumps({"version": 1, "rows": [{"q": "Is it?", "a": "yes", "pic": "1.png"}]}),
        json.dumps({"7": {"q": "Is it?", "a": "yes", "pic": "1.png"}}),
    ],
)
def test_a_table_is_surveyed_and_read_however_it_was_saved(tmp_path, text):
    [item] = read(tmp_path, text, "rows.json" if text[0] == "{" else "rows.csv")
    [table] = survey(tmp_path).tables
    assert (item.question, item.answer) == ("Is it?", "yes")
    assert {"q", "a", "pic"} <= {name.lower() for name in table.columns}
    assert "{pic}" in [path.lower() for path in table.paths]


def test_a_model_is_told_its_fault_and_lost_media_ends_the_asking(tmp_path):
    read(tmp_path, [{"n": 0, "o": SIDES, "a": n} for n in (0, 2, 1)], **INDEXED)
    right = BenchmarkMapping(**PLAIN | INDEXED, id="n")
    wrong, heard = right.model_copy(update={"answer_is": "index_from_1"}), []

    def mapper(shown, earlier):
        heard.append([attempt.fault for attempt in earlier])
        return MappingAttempt(mapping=right if earlier else wrong)

    found = ingest_unknown(tmp_path, None, mapper)
    assert heard[1][0].startswith("rows.jsonl: line 1: as index_from_1")
    assert [item.id for item in open_benchmark(tmp_path, mapping=found.mapping).items()] == list(
        "012"
    )
    assert "'n' repeats" in found.notes[0]
    with pytest.raises(InputError, match="none of the model's 3 mappings fits every row"):
        ingest_unknown(tmp_path, None, lambda *_: MappingAttempt(mapping=wrong))

    with (tmp_path / "rows.jsonl").open("a") as file:
        print(json.dumps({"n": 1, "q": "Where?", "o": SIDES, "a": 0, "pic": "2.png"}), file=file)
    with pytest.raises(InputError, match=r"^[^.]*1 of 4 questions lack a picture"):
        ingest_unknown(tmp_path, None, lambda *_: MappingAttempt(mapping=right))
