"""Choosing between public images and local stand-ins, and building ours on top."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from infra.launch.bases import ensure_local, is_present, local_name
from infra.launch.compose import Compose
from infra.launch.shell import LaunchError, run, say
from infra.launch.wheels import gather_wheels, have_wheels

STOCK_SERVICES = {"gateway": "nginx", "redis": "redis", "minio": "minio"}


@dataclass(frozen=True)
class Wanted:
    """An image that the Compose files name, and the variable that overrides it."""

    base: str
    variable: str
    image: str


def build_images(compose: Compose) -> None:
    stand_ins = choose_bases(compose)
    # A machine that reaches no registry seldom lets its builds reach an index.
    if "debian" in stand_ins or have_wheels():
        gather_wheels()
    elif compose.call("build") == 0:
        return
    else:
        say("The build failed. Trying again with wheels from the host.")
        gather_wheels()
    say("Building Roomsight's images")
    compose.output("build")


def choose_bases(compose: Compose) -> list[str]:
    """Pull what is missing, point Compose at stand-ins for the rest, and name those."""
    may_pull = compose.env.get("ROOMSIGHT_LOCAL_BASES", "") in ("", "0")
    missing = [
        wanted
        for wanted in _wanted(compose)
        if not is_present(wanted.image) and not (may_pull and _pull(wanted))
    ]
    bases = [wanted.base for wanted in missing]
    if bases:
        ensure_local("debian")
    with ThreadPoolExecutor() as pool:
        for wanted, image in zip(missing, pool.map(ensure_local, bases), strict=True):
            compose.env[wanted.variable] = image
    return bases


def choose_present_bases(compose: Compose) -> None:
    """Repeat the last choice, without pulling or building."""
    for wanted in _wanted(compose):
        if not is_present(wanted.image) and is_present(local_name(wanted.base)):
            compose.env[wanted.variable] = local_name(wanted.base)


def _wanted(compose: Compose) -> list[Wanted]:
    services = compose.services()
    debian = services["sim-worker"]["build"]["args"]["BASE_IMAGE"]
    return [
        Wanted("debian", "ROOMSIGHT_BASE_IMAGE", debian),
        *(
            Wanted(base, f"ROOMSIGHT_{base.upper()}_IMAGE", services[service]["image"])
            for service, base in STOCK_SERVICES.items()
            if service in services
        ),
    ]


def _pull(wanted: Wanted) -> bool:
    say(f"Pulling {wanted.image}")
    try:
        run("docker", "pull", wanted.image)
    except LaunchError as error:
        say(f"{error}\nUsing {local_name(wanted.base)} in its place.")
        return False
    return True
