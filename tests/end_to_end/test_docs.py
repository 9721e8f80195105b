import re
import subprocess
import sys

from roomsight.reading.questions import read_exemplars
from svc_sim.programs import library
from svc_sim.programs.matching import match_exemplar
from tests.support import ROOT


def block(page, language):
    return re.search(rf"```{language}\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)[1]


def test_the_readme_s_script_runs_with_no_main_guard(tmp_path):
    (tmp_path / "script.py").write_text(block("README.md", "python"))
    printed = subprocess.check_output([sys.executable, "script.py"], cwd=tmp_path, text=True)
    assert len(printed.splitlines()) >= 5
    assert all((tmp_path / line.split()[-1]).is_file() for line in printed.splitlines())


def test_the_sample_exemplars_cover_vsi_bench(tmp_path):
    (tmp_path / "examples.txt").write_text(block("docs/questions.md", "text"))
    programs = library.programs()
    found = [
        match_exemplar(one, list(programs.values()))
        for one in read_exemplars(tmp_path / "examples.txt")
    ]
    assert sorted(kind.name for kind, _ in found) == sorted(library.BENCHMARKS["vsi-bench"])


def test_the_sample_program_is_the_one_that_is_run():
    assert block("docs/programs.md", "python") == (ROOT / "examples/programs/taller.py").read_text()


def test_links_lead_somewhere():
    for page in (*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")):
        for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = page.parent / path if path else page
            assert target.exists(), f"{page.name}: {path}"
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text().lower(), re.MULTILINE)
                assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]
