import argparse
import json
import os
import shlex
from importlib.metadata import EntryPoint

import pytest

from roomsight import Client
from roomsight.cli import main
from roomsight.cli.arguments import build_parser
from svc_llm import backends
from svc_llm.checks import checks as model_checks
from tests import fake_models
from tests.fake_models import Raw, fake_model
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


@pytest.mark.parametrize(
    ("given", "listed", "status"),
    [
        ("llava", "llava:latest", "ok"),
        ("gemini-x", "models/gemini-x", "ok"),
        ("org/eye:nitro", "org/eye", "ok"),
        ("llava:34b", "llava:latest", "problem"),
    ],
)
def test_a_server_may_list_a_model_under_a_longer_name(given, listed, status):
    with fake_model(lambda _: "yes", listed) as server:
        server.models.append({"id": "another"})
        assert [check.status for check in model_checks(given, server.url)] == [status]


def test_a_missing_list_of_models_is_not_a_wrong_name(monkeypatch):
    missing = Raw({"message": "Route GET:/v1/models not found"}, 404)
    monkeypatch.setattr(fake_models, "_NO_ROUTE", missing)
    with fake_model(lambda _: "yes", base="/elsewhere") as server:
        [check] = model_checks("eye", server.url.replace("elsewhere", "v1"))
    assert check.status == "ok" and "lists no models" in check.detail


def test_a_back_end_that_fails_to_load_is_its_own_models_problem(tmp_path, monkeypatch):
    point = EntryPoint("broken", "json:NoSuchClass", backends.GROUP)
    monkeypatch.setattr(backends, "entry_points", lambda group: [point])
    with fake_model(lambda _: "yes") as server:
        models = {"a": {"url": server.url, "backend": "broken"}, "fake": {"url": server.url}}
        (tmp_path / "models.yaml").write_text(json.dumps({"models": models}))
        monkeypatch.setenv("ROOMSIGHT_MODELS", str(tmp_path / "models.yaml"))
        broken, sound = model_checks(None, None)
    assert "could not be loaded" in broken.detail and sound.status == "ok"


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
