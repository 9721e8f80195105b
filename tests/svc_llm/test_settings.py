import base64
from importlib.util import find_spec

import pytest

from roomsight import Client, InputError, llm, peers
from roomsight.records.llm import ModelChoice
from svc_llm.keys import find_key
from svc_llm.settings import find_model
from tests.fake_models import Fail, fake_model
from tests.support import ROOT
from tests.svc_llm.samples import ask, stored_bytes

KEY = "sk-a-long-secret-key"


def test_the_example_file_loads(monkeypatch):
    monkeypatch.setenv("ROOMSIGHT_MODELS", str(ROOT / "examples/models.yaml"))
    backends = {model.backend for model in Client().models()}
    assert len(backends) == 7


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"models: {{a: {{api_key: {KEY}}}}}", "models.a.api_key: keys stay out"),
        (f"models: {{a: {{key_env: {KEY}}}}}", "models.a.key_env"),
        (f"models:\n  a:\n\turl: {KEY}", "line 3"),
        ("models: {a: {timout: 1}}", "timout: is not a setting; try timeout"),
        ("models: {a: {timeout: -1}}", "models.a.timeout"),
        ("models: {a: {url: 'ftp://x'}}", "models.a.url: should be like"),
        ("models: {a: {spending_cap: 1}}", "needs a `price`"),
        ("models: {a: {}, a: {}}", "a is given twice"),
        ("models: [a]", "models: should be"),
        ("a: {url: x}", "should hold `models:`"),
        ("format_version: 2", "format 2: upgrade"),
        ("models: {b: {}}", "no model 'a'; it has b"),
        ("models: {a: {backend: vllm, options: {lingr: 1}}}", "options.lingr"),
    ],
)
def test_a_bad_file_is_named_with_the_place_and_no_secret(tmp_path, text, cause):
    (tmp_path / "models.yaml").write_text(text)
    with pytest.raises(InputError) as caught:
        Client().describe_model("a")
    assert all(part in str(caught.value) for part in ("models.yaml", cause))
    assert KEY not in str(caught.value)


def test_a_providers_key_goes_to_that_provider_alone(store, named, monkeypatch):
    for name in ("OPENAI", "OPENROUTER", "GEMINI"):
        monkeypatch.setenv(f"{name}_API_KEY", KEY)
    with fake_model(lambda _: "yes") as server:
        ask(store, server.choice)
        monkeypatch.setenv("ROOMSIGHT_API_KEY", "for-the-bare-url")
        for backend in ("openai", "openrouter", "gemini"):
            ask(store, named(backend=backend, url=server.url, retries=0))
        assert not any(KEY in str(a.headers) or "authorization" in a.headers for a in server.asked)
        ask(store, server.choice, fresh=True)
    assert server.asked[-1].headers["authorization"] == "Bearer for-the-bare-url"
    model = find_model("mine")
    assert find_key(model, "https://api.openai.com/v1") == KEY
    assert find_key(model, "http://api.openai.com/v1") is None
    assert find_key(model, "https://api.openai.com.example/v1") is None


def test_a_key_comes_from_a_file_and_is_blanked_when_repeated(store, named, tmp_path):
    with fake_model(lambda asked: f"You sent {asked.headers['authorization']}") as server:
        choice = named(url=server.url, key_file="key.txt")
        with pytest.raises(InputError, match=r"needs a key in .*key\.txt"):
            llm.describe_model(store, choice)
        (tmp_path / "key.txt").write_text(f"\ufeff{KEY}\r\n")
        assert ask(store, choice).text == "You sent Bearer [hidden]"
        server.script = lambda _: Fail(401, f"Wrong key {KEY}")
        assert ask(store, choice, "Again?").detail.endswith("Wrong key [hidden]")
    assert KEY.encode() not in stored_bytes(store.root)


def test_a_login_in_a_url_is_used_but_stays_out_of_the_choice(store):
    with fake_model(lambda _: "yes") as server:
        url = server.url.replace("//", "//me:p%40ss@") + f"?key={KEY}"
        choice = Client()._choose_model("fake", url)
        assert ask(store, choice).ok
        assert choice == Client()._choose_model(None, server.url.removesuffix("/v1"))
    assert choice.url == server.url
    assert base64.b64decode(server.asked[0].headers["authorization"][6:]) == b"me:p@ss"
    assert server.asked[0].path.endswith(f"?key={KEY}")


@pytest.mark.parametrize(
    "url", ["", "ftp://x", "http://", "http://x:port", "http://u:p/w@x", "a b"]
)
def test_a_bad_url_is_refused(url):
    with pytest.raises(InputError, match="should be like"):
        Client()._choose_model("a", url)


def test_an_endpoint_tells_its_context_and_must_have_one_model_to_go_unnamed():
    assert Client()._choose_model(None, None) is None
    with fake_model(lambda _: "yes", context_tokens=2048) as server:
        assert Client().describe_model(model_url=server.url).context_tokens == 2048
        server.models.append({"id": "other"})
        with pytest.raises(InputError, match="serves fake, other: give --model"):
            Client().describe_model(model_url=server.url)


def test_a_stack_takes_no_url_and_no_path(store, monkeypatch, tmp_path):
    (tmp_path / "config.json").write_text("{}")
    assert find_model(str(tmp_path)).backend == "transformers"
    monkeypatch.setattr(peers, "_on_stack", True)
    with fake_model(lambda _: "yes") as server:
        for choice in (server.choice, ModelChoice(name=str(tmp_path)), ModelChoice(name="hf:a/b")):
            with pytest.raises(InputError, match="stack"):
                ask(store, choice)
    assert not server.asked


def test_new_settings_or_weights_are_another_model(store, named, tmp_path):
    (tmp_path / "config.json").write_text("{}")
    before = find_model(str(tmp_path)).fingerprint
    (tmp_path / "model.safetensors").write_text("trained again")
    assert find_model(str(tmp_path)).fingerprint != before
    with fake_model(lambda _: "yes") as server:
        named(url=server.url)
        choice = Client()._choose_model("mine", None)
        named(url=server.url, model="other")
        with pytest.raises(InputError, match="have changed"):
            ask(store, choice)


@pytest.mark.parametrize("name", ["hf:a/b", "vllm:a/b", "diffusers:a/b"])
def test_a_missing_extra_names_its_install_command(name):
    extra = find_model(name).backend
    if find_spec(extra):
        pytest.skip(f"{extra} is installed")
    with pytest.raises(InputError, match=rf"pip install 'roomsight\[{extra}\]'"):
        Client().describe_model(name)


def test_a_package_can_add_a_back_end(store, named, tmp_path, monkeypatch):
    (tmp_path / "parrot.py").write_text(
        "from roomsight.records.llm import ChatReply\n"
        "from svc_llm.backends.base import Backend\n"
        "class Parrot(Backend):\n"
        "    def chat(self, turns, sampling, timeout):\n"
        "        return ChatReply(status='ok', text=turns[-1].parts[0])\n"
    )
    with pytest.raises(InputError, match="no back end 'parrot'"):
        ask(store, named(backend="parrot"))
    (about := tmp_path / "parrot-1.dist-info").mkdir()
    (about / "METADATA").write_text("Name: parrot\nVersion: 1\n")
    (about / "entry_points.txt").write_text("[roomsight.model_backends]\nparrot = parrot:Parrot\n")
    monkeypatch.syspath_prepend(tmp_path)
    assert ask(store, named(backend="parrot"), "Polly").text == "Polly"
