"""Starting the containers, and saying why if they do not become healthy."""

from collections.abc import Sequence
from typing import Any

from infra.launch.compose import Compose, service_of
from infra.launch.shell import LaunchError, say

WAIT_SECONDS = 180


def start(compose: Compose, arguments: Sequence[str] = ()) -> None:
    wait = ("--wait", "--wait-timeout", str(WAIT_SECONDS))
    if compose.call("up", "--no-build", "--remove-orphans", *wait, *arguments):
        ailing = sorted({service_of(one) for one in compose.containers() if _is_ailing(one)})
        logs = compose.output("logs", "--tail", "20", *ailing) if ailing else ""
        raise LaunchError(f"\nThe stack did not start.\n{logs}".rstrip())
    if gateway := compose.services().get("gateway"):
        port = gateway["ports"][0]
        say(f"The stack is healthy, at {port['host_ip']}:{port['published']}.")


def _is_ailing(container: dict[str, Any]) -> bool:
    state = container["State"]
    if state["Running"]:
        return bool(state["Restarting"] or state.get("Health", {}).get("Status") != "healthy")
    return bool(state["ExitCode"])
