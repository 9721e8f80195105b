"""Every snippet in the docs is run, on small sizes, or says what it needs and is parsed."""

import re
import shlex
from pathlib import Path

import pytest

from roomsight.cli import main
from roomsight.cli.arguments import build_parser
from roomsight.protocol_sets import load_draft
from roomsight.reading.drawn_cases import case_rows
from svc_parser.registry import defined
from svc_sim.assets.libraries.glb import read_catalogue
from tests.support import ROOT

PAGES = sorted(str(p.relative_to(ROOT)) for p in (*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")))
SMALL = ["--items", "6", "--workers", "1", "--width", "320", "--height", "240"]
SAVED_AS = {"docs/captures.md": "arc.py"}


def blocks(page):
    return re.findall(r"^```(\w*)\n(.*?)^```", (ROOT / page).read_text(), re.DOTALL | re.MULTILINE)


def commands(block):
    """Each with whether a comment above it, in its paragraph, says what it needs."""
    for paragraph in block.replace("\\\n", " ").split("\n\n"):
        has_needs = False
        for line in paragraph.splitlines():
            has_needs |= bool(re.match(r"#.*\bneeds\b", line, re.IGNORECASE))
            if words := shlex.split(line.removesuffix("&").partition("&  ")[0], comments=True):
                yield words, has_needs


def shrunk(words):
    """A capture keeps its houses, since not every house has what it films."""
    if words[0] != "generate":
        return words
    return [*words, *SMALL, *["--houses", "1"] * ("--capture" not in words)]


def read_catalogue_of(path):
    for row in path.read_text().splitlines()[1:]:
        (file := Path(row.partition(",")[0])).parent.mkdir(exist_ok=True)
        file.touch()
    return list(read_catalogue(path))


READERS = {
    ("docs/assets.md", "csv"): read_catalogue_of,
    ("docs/building.md", "yaml"): load_draft,
    ("docs/operators.md", "yaml"): lambda path: defined(path.read_text()),
    ("docs/protocols.md", "json"): case_rows,
}


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page)])
def test_its_snippets_work(page, every_family, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("examples").symlink_to(ROOT / "examples")
    Path("out").mkdir()
    Path("out/demo").symlink_to(every_family.path)
    for language, block in blocks(page):
        if language == "sh":
            for words, has_needs in commands(block):
                if not has_needs:
                    assert words[0] == "roomsight", f"say what {words} needs"
                    assert main(shrunk(words[1:])) == 0, words
                elif "roomsight" in words:
                    build_parser().parse_args(words[words.index("roomsight") + 1 :])
        elif language == "python" and page != "README.md":  # test_docs.py runs that as a script.
            exec(block, {})
            Path(SAVED_AS.get(page, "snippet.py")).write_text(block)
        elif language not in ("python", "text", "mermaid"):
            (path := Path(f"snippet.{language}")).write_text(block)
            assert READERS[page, language](path)
