import os
import subprocess
import sys
import sysconfig
import venv

from tests.support import ROOT, SMALL_FLAGS


def test_the_wheel_works_from_any_folder(tmp_path):
    def run(*command, **options):
        return subprocess.run(command, check=True, capture_output=True, text=True, **options).stdout

    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path, cwd=ROOT)
    home = tmp_path / "venv"
    venv.create(home)
    run(
        sys.executable,
        "-m",
        "pip",
        "--python",
        home / "bin/python",
        "install",
        "--no-deps",
        "--no-index",
        *tmp_path.glob("*.whl"),
    )
    # Dependencies are borrowed. A folder named in a .pth file does not bring this checkout along.
    (packages,) = home.glob("lib/*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    elsewhere = tmp_path / "my données"
    elsewhere.mkdir()
    where = {"cwd": elsewhere, "env": {k: v for k, v in os.environ.items() if k != "PYTHONPATH"}}

    found = run(home / "bin/python", "-c", "import svc_sim; print(svc_sim.__file__)", **where)
    assert found.startswith(str(packages))
    run(
        home / "bin/roomsight",
        "generate",
        "--houses",
        "1",
        "--items",
        "10",
        *SMALL_FLAGS,
        "--out",
        "a b",
        **where,
    )
    assert run(home / "bin/roomsight", "verify", "a b", **where) == "All 10 items pass.\n"


def test_help_loads_nothing_heavy():
    code = (
        "import sys, roomsight.cli; print(sorted({'numpy', 'pydantic', 'grpc'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[]\n"
