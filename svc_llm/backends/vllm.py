"""vLLM: a server that we start and supervise, or one that is already at a URL."""

import shutil
import sys
from importlib.util import find_spec
from typing import Any, ClassVar

from roomsight.errors import InputError
from roomsight.records.llm import Ability
from svc_llm.backends.base import ModelFault
from svc_llm.backends.openai import OpenAi
from svc_llm.backends.transport import Answer, OnEvent
from svc_llm.serving.shared import Launch, SharedServer
from svc_llm.settings import ModelSettings, options_of


class Vllm(OpenAi):
    abilities: ClassVar[tuple[Ability, ...]] = ("chat", "images", "video", "embed")
    concurrency = 16
    serve_flags: ClassVar[tuple[str, ...]] = ()

    def __init__(self, model: ModelSettings) -> None:
        super().__init__(model)
        self._launch = options_of(model, Launch)
        self.server = None if model.url else SharedServer(self._whole_launch())

    def check(self) -> None:
        if self.server is None:
            super().check()
        elif not self._launch.command and find_spec("vllm") is None:
            raise InputError(
                f"model {self.model.name!r} needs vLLM: pip install 'roomsight[vllm]', "
                "or give the `url` of a server"
            )
        elif self._launch.command and not shutil.which(self._launch.command[0]):
            raise InputError(f"model {self.model.name!r}: cannot run {self._launch.command[0]}")

    def probe(self) -> str:
        return "set up; it starts on first use" if self.server else super().probe()

    def url(self) -> str:
        return f"{self.server.address.url}/v1" if self.server else super().url()

    def headers(self) -> dict[str, str]:
        if self.server:
            return {"authorization": f"Bearer {self.server.address.key}"}
        return super().headers()

    def secrets(self) -> list[str]:
        return [] if self.server else super().secrets()

    def context_tokens(self) -> int | None:
        """Being asked this, as a job begins, starts the server and keeps it for the job."""
        if self.server:
            try:
                self.server.wait_until_ready()
            except ModelFault as fault:
                raise InputError(f"model {self.model.name!r}: {fault.detail}") from None
        return super().context_tokens()

    def request(
        self, route: str, timeout: float, on_event: OnEvent | None = None, **content: Any
    ) -> Answer:
        if self.server:
            self.server.wait_until_ready()
        return super().request(route, timeout, on_event, **content)

    def _whole_launch(self) -> Launch:
        usual = (sys.executable, "-m", "vllm.entrypoints.cli.main", "serve", "{model}")
        command = [w.replace("{model}", self.model.model) for w in self._launch.command or usual]
        if self.model.context_tokens:
            command += ["--max-model-len", str(self.model.context_tokens)]
        quiet = {"VLLM_NO_USAGE_STATS": "1", "DO_NOT_TRACK": "1"}
        return self._launch.model_copy(
            update={
                "command": (*command, *self.serve_flags),
                "environment": quiet | self._launch.environment,
            }
        )
