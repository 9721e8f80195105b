"""A real vLLM server on the CPU, started by our supervisor. install_vllm.sh provides it."""

import json
import os
from pathlib import Path

import psutil
import pytest

from roomsight import llm
from roomsight.benchmarks.layouts.vsi import SAY_A_WORD
from roomsight.store import scratch_store
from svc_llm.backends import backend_of
from svc_llm.serving.shared import read_state
from svc_llm.settings import find_model
from tests.support import roomsight, wait_until
from tests.svc_llm.samples import SIDE, ask, plain_picture

VLLM = Path(os.environ.get("ROOMSIGHT_TEST_VLLM", "absent"))
pytestmark = pytest.mark.skipif(not (VLLM / ".installed").exists(), reason="no CPU build of vLLM")
CONTEXT = 1024
OPTIONS = {
    # This build's `vllm serve` fails, as it looks for a distribution named vllm.
    "command": [
        f"{VLLM}/bin/python",
        "-m",
        "vllm.entrypoints.openai.api_server",
        "--model={model}",
    ],
    "arguments": [
        *("--dtype=float32", "--enforce-eager", "--max-num-seqs=2"),
        '--limit-mm-per-prompt={"image":1}',
        '--mm-processor-kwargs={"do_image_splitting":false}',
    ],
    "environment": {
        "VLLM_CPU_KVCACHE_SPACE": "1",
        "VLLM_CPU_OMP_THREADS_BIND": "nobind",
        "OMP_NUM_THREADS": "1",
        "VLLM_HOST_IP": "127.0.0.1",
        "GLOO_SOCKET_IFNAME": "lo",
    },
    "linger": 0,
}


@pytest.fixture(scope="module")
def model(name_model):
    choice = name_model(
        "HuggingFaceTB/SmolVLM-256M-Instruct",
        backend="vllm",
        context_tokens=CONTEXT,
        options=OPTIONS,
    )
    server = backend_of(find_model(choice.name)).server
    with scratch_store() as store:
        try:
            llm.describe_model(store, choice)
            yield store, choice
        finally:
            pid = read_state(server.folder).pid
            server.leave()
    wait_until(lambda: not pid or not psutil.pid_exists(pid), "the server to stop")


def test_it_chats_and_counts_tokens(model):
    reply = ask(*model, "What is the capital of France?")
    assert reply.ok and "paris" in reply.text.lower()
    assert reply.prompt_tokens > 5 and reply.completion_tokens > 0


@pytest.mark.parametrize("colour", ["red", "blue"])
def test_it_sees_an_image(model, colour):
    reply = ask(*model, llm.image(plain_picture(colour)), "What colour is this image?")
    assert colour in reply.text.lower()


def test_it_obeys_a_schema_that_the_prompt_never_mentions(model):
    reply = ask(*model, "Say something.", schema={**SIDE, "additionalProperties": False})
    assert reply.ok, reply
    assert json.loads(reply.text)["side"] in ("left", "right")


def test_its_own_faults_stay_apart(model):
    assert ask(*model, "Tell a long story.", max_tokens=2).status == "cut_off"
    assert ask(*model, "word " * 2 * CONTEXT).status == "too_long"
    assert ask(*model, *[llm.image(plain_picture("red"))] * 2, "Same?").status == "rejected"


def test_by_its_url_it_tells_its_context_and_a_wrong_key_or_name(model, monkeypatch):
    store, choice = model
    address = backend_of(find_model(choice.name)).server.address
    other = choice.model_copy(update={"name": "other", "url": address.url})
    assert ask(store, other).status == "unauthorized"
    monkeypatch.setenv("ROOMSIGHT_API_KEY", address.key)
    assert ask(store, other).status == "unknown_model"
    assert llm.describe_model(store, other).context_tokens == CONTEXT


def test_another_process_shares_the_server(model):
    folder = backend_of(find_model(model[1].name)).server.folder
    before = read_state(folder)
    result = roomsight("models", "test", "--model", model[1].name, "--can", "chat")
    assert result.returncode == 0, result
    assert read_state(folder) == before


def test_it_serves_a_merged_model(tuned_smol, name_model):
    choice = name_model(tuned_smol.merged, backend="vllm", context_tokens=CONTEXT, options=OPTIONS)
    server, run = backend_of(find_model(choice.name)).server, tuned_smol.runs["tuned"]
    with scratch_store() as store:
        try:
            for item in run:
                shown = llm.image(run.file(item.images[0]).read_bytes())
                prompt = f"{item.question}\n{SAY_A_WORD}"
                reply = ask(store, choice, shown, prompt, max_tokens=4)
                assert reply.text.strip() == item.reply, reply.detail
        finally:
            server.leave()
