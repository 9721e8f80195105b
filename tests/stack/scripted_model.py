"""The model of compose.scripted.yml. It plays the agents' roles, and returns pictures unchanged."""

import signal

from tests import scripted_builder
from tests.fake_models import fake_model
from tests.svc_agents.scripts import team

if __name__ == "__main__":
    agents = team()

    def script(asked):
        if asked.is_edit:
            return asked.images[0]
        is_builder = scripted_builder.is_mapping(asked) or "that can be reused" in asked.last
        return scripted_builder.script(asked) if is_builder else agents(asked)

    with fake_model(script, "scripted", address=("0.0.0.0", 8000)):
        signal.pause()
