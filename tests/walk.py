"""The whole road, as a user types it. The model is scripted, so this shows the wiring only."""

import json

from openpyxl import Workbook

from roomsight import Dataset, Run
from tests.support import SMALL_FLAGS
from tests.svc_agents.scripts import GAP

QUESTIONS = (
    (GAP["question"], GAP["answer"]),
    ("How many chairs are in the picture?", 2),
    ("Of the marked points A and B, which lies at the smaller depth from the camera?", None),
)
DRAWN = ("spatialgen/counting", "spatialgen/depth")


def walk(roomsight, home, model, server=()):
    """`roomsight` runs a command and gives its output. `model` and `server` are flags."""

    def run(*words, flags=server):
        return [json.loads(line) for line in roomsight(*words, "--json", *flags).splitlines()]

    (home := home / "mes données").mkdir()
    book = Workbook()
    for row in (["Questions for the lab"], [], ["Question", "Answer"], *QUESTIONS):
        book.active.append(row)
    book.save(exemplars := home / "example questions.xlsx")
    assert "problem" not in {check["status"] for check in run("doctor", *model)}

    programs, data = home / "programs", home / "data"
    written = run("synthesize", "--exemplars", exemplars, *model, "--out", programs)
    assert [one["status"] for one in written] == ["accepted", "matched", "matched"]
    size = ["--houses", 2, "--items", 12, *SMALL_FLAGS]
    run("generate", "--exemplars", exemplars, "--programs", programs, *size, "--out", data)
    families = {item.family for item in Dataset(data)}
    assert len(families) == 3 and families > set(DRAWN)
    assert run("verify", data)[0]["ok"]
    assert run("export", data, "--format", "trl", "--out", home / "trl")[0]["items"] == 12

    words, drawn = home / "in words", home / "drawn"
    asked = ["--family", *DRAWN]
    run("evaluate", data, *model, *asked, "--out", words)
    run("evaluate", data, "--model", "oracle", "--mode", "visual", *asked, "--out", drawn)
    assert (Run(words).summary.overall, Run(drawn).summary.overall) == (0, 100)
    [compared] = run("compare", words, drawn, "--out", home / "report")
    assert sorted(one["overall"]["score"] for one in compared["runs"]) == [0, 100]
    assert (home / "report/report.html").is_file()

    size = ["--houses", 1, "--items", 4, *SMALL_FLAGS]
    run("generate", "--focus", words, "--avoid", data, *size, "--out", home / "more")
    more = Dataset(home / "more")
    assert {item.family for item in more} == set(DRAWN)
    assert not set(more.manifest.splits) & set(Dataset(data).manifest.splits)
