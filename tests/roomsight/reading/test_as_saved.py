"""Each kind of table, as spreadsheets save it, reads as the clean file does."""

import gzip
import json
import zipfile

import pytest

from roomsight import Client, InputError, Run
from roomsight.benchmarks import open_benchmark
from roomsight.benchmarks.first_rows import first_rows
from roomsight.benchmarks.replies import read_replies
from roomsight.reading import sheets
from roomsight.reading.questions import read_exemplars
from roomsight.reading.text import MAX_DEPTH
from tests import published_layouts
from tests.saved_tables import TABLES, read_models, save_book, save_text


def dressed(header, *rows):
    names = [name.replace("_", " ").title() for name in header]
    return [["Spring results"], [], names, rows[0], [None] * len(header), *rows[1:]]


FORMS = {
    "semicolons": lambda to, rows: save_text(to / "a.csv", dressed(*rows), ";", "utf-8-sig", ","),
    "unicode text": lambda to, rows: save_text(to / "a.tsv", dressed(*rows), "\t", "utf-16", ","),
    "workbook": lambda to, rows: save_book(to / "Résumé 1.XLSX", dressed(*rows)),
    "second sheet, from column B": lambda to, rows: save_book(
        to / "a.xlsx", [["Read me"]], [[None, *row] for row in rows], rows[:1], rows, hidden=[3]
    ),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("kind", TABLES)
def test_it_reads_as_the_clean_file(tmp_path, kind, form):
    read, *rows = TABLES[kind]
    clean = read(save_text(tmp_path / "clean.csv", rows))
    assert len(clean) == len(rows) - 1
    assert read(FORMS[form](tmp_path, rows)) == clean


def test_a_workbook_of_replies_is_scored(dataset, tmp_path):
    rows = [["ID", "Model Response"], *([item.id, item.answer] for item in dataset)]
    assert Client().score(dataset, save_book(tmp_path / "r.xlsx", rows)).overall == 100


def test_thousands_stay_where_nothing_shows_a_decimal_comma(tmp_path):
    (path := tmp_path / "r.csv").write_text("id;reply\n1;1,200\n2;3\n")
    assert [one.reply for one in read_replies(path)] == ["1,200", "3"]


def test_a_models_file_may_spell_its_settings_another_way(tmp_path):
    (clean := tmp_path / "a.yaml").write_text("models: {Eye: {url: 'http://a', timeout: 2.5}}")
    (other := tmp_path / "b.yaml").write_text(
        "Models:\r\n  Eye:\r\n    Base URL: http://a\r\n    Timeout: 2,5\r\n    Backend: OpenAI",
        "utf-16",
    )
    document = {"models": {"Eye": {"URL": "http://a", "timeout": 2.5}}}
    (tabbed := tmp_path / "c.json").write_text(json.dumps(document, indent="\t"))
    assert read_models(other) == read_models(tabbed) == read_models(clean)


def test_a_workbook_beside_a_benchmark_is_left_alone(tmp_path):
    _, *rows = TABLES["benchmark"]
    book = save_book(tmp_path / "results.xlsx", dressed(*rows))
    assert open_benchmark(tmp_path).files == [book]
    assert first_rows(book)[0] == ("Id", "Question Type", "Question", "Ground Truth")
    table = save_text(tmp_path / "test.csv", rows)
    assert open_benchmark(tmp_path).files == [table]


@pytest.mark.parametrize(
    ("tables", "cause"),
    [
        ([[["question"], ["A?"]], [["question"], ["B?"]]], "'part 0' and 'part 1' could each be"),
        ([[["question"], ['="A"&"?"']]], "A2 is a formula with no saved result"),
        ([[["words"], ["A?"]]], "no sheet has rows under a 'question' column"),
        ([], "is empty"),
    ],
)
def test_a_workbook_that_cannot_be_read_is_told_why(tmp_path, tables, cause):
    with pytest.raises(InputError, match=cause):
        read_exemplars(save_book(tmp_path / "a.xlsx", *tables))


def test_a_workbook_past_its_limits_or_cut_short_is_refused(tmp_path, monkeypatch):
    path = save_book(tmp_path / "a.xlsx", [["question"], *[{1: "A?", 16384: "far"}] * 3])
    monkeypatch.setattr(sheets, "MAX_CELLS", 40_000)
    with pytest.raises(InputError, match="over 40,000 cells"):
        read_exemplars(path)
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", b" " * 2**21)
    monkeypatch.setattr(sheets, "MAX_UNPACKED_BYTES", 2**20)
    with pytest.raises(InputError, match="over 1 MB unpacked"):
        read_exemplars(path)
    path.write_bytes(path.read_bytes()[:900])
    with pytest.raises(InputError, match="truncated or damaged"):
        read_exemplars(path)


@pytest.mark.parametrize("depth", [MAX_DEPTH + 1, 100_000])
@pytest.mark.parametrize("name", ["a.json", "a.yaml"])
@pytest.mark.parametrize("read", [read_exemplars, read_models])
def test_deep_nesting_is_refused(tmp_path, read, name, depth):
    (tmp_path / name).write_text("[" * depth + "1" + "]" * depth)
    with pytest.raises(InputError, match=f"over {MAX_DEPTH} levels"):
        read(tmp_path / name)


def test_aliases_cannot_blow_up_a_models_file(tmp_path):
    lines = [f"      a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]" for n in range(1, 12)]
    text = "\n".join(["models:\n  a:\n    options:\n      a0: &a0 [1]", *lines])
    (tmp_path / "a.yaml").write_text(text)
    with pytest.raises(InputError, match="once its aliases are followed"):
        read_models(tmp_path / "a.yaml")


@pytest.mark.parametrize("key", ["predictions", "responses", "results"])
def test_replies_may_be_listed_under_any_key(tmp_path, key):
    (path := tmp_path / "r.json").write_text(json.dumps({"uid": 9, key: [{"id": 1, "reply": "A"}]}))
    assert [(one.id, one.reply) for one in read_replies(path)] == [("1", "A")]


def test_a_row_number_does_not_displace_a_turn(tmp_path):
    rows = [["idx", "image_id", "turn_id", "reply"], [0, "s1", 3, "A"]]
    assert [one.id for one in read_replies(save_text(tmp_path / "r.csv", rows))] == ["s1/3"]


@pytest.mark.parametrize("save", [save_text, save_book])
def test_a_title_is_not_taken_for_a_column(tmp_path, save):
    path = tmp_path / ("a.csv" if save is save_text else "a.xlsx")
    with pytest.raises(InputError, match="a 'reply' column"):
        list(read_replies(save(path, [["Predictions"], ["id", "answer"], [1, "A"]])))
    rows = [["Questions"], [], ["Question", "Notes"], ["How far?", "mine"]]
    assert [one.question for one in read_exemplars(save(path, rows))] == ["How far?"]


def test_replies_are_read_from_the_sheet_that_has_them(tmp_path):
    asked = [["id", "image_id", "question"], [1, "a", "How far?"]]
    path = save_book(tmp_path / "r.xlsx", asked, [["id", "reply"], [1, "A"]])
    assert [one.reply for one in read_replies(path)] == ["A"]


def test_an_answer_with_a_decimal_comma_is_still_one_of_its_options(tmp_path):
    (path := tmp_path / "a.csv").write_text("question;options;answer\nHow far?;1,5|2,5;2,5\n")
    [exemplar] = read_exemplars(path)
    assert exemplar.answer == exemplar.options[1]


def test_a_catalogue_may_name_the_unit_of_its_sizes(tmp_path):
    read, header, row = TABLES["catalogue"]
    named = [*header[:4], "Depth (cm)", "Width (cm)", "Height (cm)"]
    assert read(save_text(tmp_path / "a.csv", [named, row]))[0][2] == tuple(row[4:])


def test_a_table_of_models_may_have_thousands_units_and_gzip(tmp_path):
    text = "name;Context tokens;Timeout (s);Price input;Spending cap (USD)\na;32.000;5;0,25;3\n"
    (path := tmp_path / "a.csv.gz").write_bytes(gzip.compress(text.encode()))
    model = read_models(path)["a"]
    assert (model.context_tokens, model.timeout, model.spending_cap) == (32_000, 5, 3)


def test_a_models_file_in_json_is_checked_and_forgiven_as_yaml_is(tmp_path):
    (path := tmp_path / "a.json").write_text('{"models": {"a": {"timeout": 5},}}')
    assert read_models(path)["a"].timeout == 5
    path.write_text('{"models": {"a": {"timeout": 5}, "a": {"timeout": 6}}}')
    with pytest.raises(InputError, match="a is given twice"):
        read_models(path)


def test_a_bare_point_is_no_decimal(tmp_path):
    published_layouts.roboafford(folder := tmp_path / "benchmark")
    (path := tmp_path / "r.tsv").write_text("id\treply\n0\t10,15\n")
    Client(workers=1).score(folder, path, out=tmp_path / "run")
    assert [item.reply for item in Run(tmp_path / "run")] == ["10,15"]
