import argparse
import json
import os
import shlex

import pytest

from roomsight import Client
from roomsight.cli import main
from roomsight.cli.arguments import build_parser
from tests.fake_models import fake_model
from tests.support import free_port, roomsight

KEY = "sk-never-to-be-shown"


def by_name(checks):
    return {check.name: check for check in checks}


def test_a_sound_install_has_no_problem_and_each_gap_has_a_fix(capsys):
    assert main(["doctor", "--json"]) == 0
    checks = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert {"renderer", "sandbox", "extras", "models", "stack"} == {c["area"] for c in checks}
    assert all(bool(check["fix"]) == (check["status"] != "ok") for check in checks)


def test_a_missing_driver_is_told_and_a_wrong_engine_is_a_problem(tmp_path):
    wrong = {"__EGL_VENDOR_LIBRARY_FILENAMES": "none.json", "ROOMSIGHT_HABITAT_PYTHON": "nothing"}
    done = roomsight("doctor", env=os.environ | wrong, cwd=tmp_path)
    assert done.returncode == 1
    assert "install libegl1" in done.stdout and "nothing is not a program" in done.stdout
    assert done.stdout.endswith("Problems: 1.\n")


def test_each_model_is_looked_at_and_none_is_called(tmp_path, monkeypatch):
    with fake_model(lambda _: "yes", "served") as server:
        server.models.append({"id": "another"})
        models = {
            "served": {"url": server.url},
            "misnamed": {"url": server.url},
            "keyless": {"url": server.url, "key_env": "NO_SUCH_KEY"},
            "down": {"url": f"http://me:{KEY}@127.0.0.1:{free_port()}/v1"},
        }
        (tmp_path / "models.yaml").write_text(json.dumps({"models": models}))
        monkeypatch.setenv("ROOMSIGHT_MODELS", str(tmp_path / "models.yaml"))
        found = by_name(Client().doctor())
        assert "down" not in by_name(Client().doctor(model="served"))
    assert [found[name].status for name in models] == ["ok", "problem", "problem", "problem"]
    assert "served, another" in found["misnamed"].detail
    assert "NO_SUCH_KEY" in found["keyless"].detail and "start its server" in found["down"].fix
    assert KEY not in str(found) and not server.asked


def test_a_url_alone_that_is_down_is_a_problem_among_the_other_checks():
    found = Client().doctor(model_url=f"http://127.0.0.1:{free_port()}")
    assert [check.area for check in found if check.status == "problem"] == ["models"]


def test_a_stack_that_is_not_there_is_named():
    [check] = Client(address := f"127.0.0.1:{free_port()}").doctor()
    assert (check.name, check.status) == (address, "problem") and "make up" in check.fix


def commands(parser):
    yield parser
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for inner in action.choices.values():
                yield from commands(inner)


@pytest.mark.parametrize("parser", [*commands(build_parser())], ids=lambda one: one.prog)
def test_each_help_has_an_example_that_parses(parser):
    assert parser.epilog.startswith(f"example: {parser.prog}")
    assert "example:" in parser.format_help()
    build_parser().parse_args(shlex.split(parser.epilog)[2:])
