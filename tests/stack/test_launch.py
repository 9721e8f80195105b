"""What `make up` does when it should not start, or cannot pull."""

import subprocess

import pytest

from infra.launch.bases import is_present, local_name
from infra.launch.compose import Compose
from infra.launch.images import choose_bases
from infra.launch.shell import INFRA, ROOT, LaunchError
from tests.stack.harness import project
from tests.support import free_port

NEVER_STARTED = "0001-01-01T00:00:00Z"
CREDENTIALS = dict.fromkeys(("redis_password", "s3_access_key", "s3_secret_key"), "long enough")


def test_it_refuses_to_be_exposed_without_a_token(env):
    with project(env, bind="0.0.0.0", **CREDENTIALS) as stack:
        done = subprocess.run(
            ["make", "up"], cwd=ROOT, env=stack.compose.env, capture_output=True, text=True
        )
        assert done.returncode
        assert "Refusing to start: ROOMSIGHT_BIND=0.0.0.0" in done.stderr
        assert "Set ROOMSIGHT_TOKEN" in done.stderr
        assert stack.containers("gateway")[0]["State"]["StartedAt"] == NEVER_STARTED

        # The servers do not rely on that check.
        for server in ("jobs", "sim"):
            with pytest.raises(LaunchError, match="no token"):
                stack.compose.output("run", "--rm", "--no-deps", server)


def test_a_token_lifts_the_refusal(env):
    with project(env, bind="0.0.0.0", token="a token") as stack:
        stack.compose.output("run", "--rm", "prepare")


def test_it_refuses_a_password_that_minio_would(env):
    refusal = pytest.raises(LaunchError, match="ROOMSIGHT_S3_SECRET_KEY needs 8 characters")
    with project(env, s3_secret_key="short") as stack, refusal:
        stack.up()


@pytest.mark.parametrize("missing", CREDENTIALS)
def test_redis_and_minio_are_published_only_with_chosen_credentials(env, missing):
    with project(env, INFRA / "compose.remote.yml", **CREDENTIALS) as stack:
        variable = f"ROOMSIGHT_{missing.upper()}"
        with pytest.raises(LaunchError, match=variable):
            Compose(stack.compose.env | {variable: ""}).services()


def test_local_bases_stand_in_when_pulls_fail(env, capsys):
    bases = {"base": "debian", "nginx": "nginx", "redis": "redis", "minio": "minio"}
    if not all(is_present(local_name(base)) for base in bases.values()):
        pytest.skip("the local bases are not in use: set ROOMSIGHT_LOCAL_BASES=1")
    nowhere = f"127.0.0.1:{free_port()}"
    images = {f"{name}_image": f"{nowhere}/{name}" for name in bases}
    with project(env, local_bases="", **images) as stack:
        choose_bases(stack.compose)
        services = stack.compose.services()

    said = capsys.readouterr().err
    assert all(f"Pulling {image}" in said for image in images.values())
    assert "Building" not in said
    assert services["sim-worker"]["build"]["args"]["BASE_IMAGE"] == local_name("debian")
    for service, base in (("gateway", "nginx"), ("redis", "redis"), ("minio", "minio")):
        assert services[service]["image"] == local_name(base)
