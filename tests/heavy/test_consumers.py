"""Each export's own command, run by the real tool. `install_consumers.sh` installs them.

Trainers get a tiny Qwen2.5-VL of random weights, and evaluators a server that answers right.
"""

import json
import os
import subprocess
from pathlib import Path

import pytest

from roomsight import Client
from roomsight.exporting.format import EXAMPLE_MODEL
from roomsight.exporting.turns import turn_of
from tests.exported import AWKWARD, awkward_items, cut, one_of_each
from tests.fake_models import fake_model
from tests.support import ROOT, require

FAMILIES = (
    "object_abs_distance", "mmsi/camera_camera", "spatialgen/navigation", "spatialgen/grounding",
    "spatialgen/trajectory",
)  # fmt: skip
QUICKLY = "--num_train_epochs 1 --use_cpu true --bf16 false --report_to none --logging_steps 1"


@pytest.fixture(scope="module")
def run():
    installed = Path(os.environ.get("ROOMSIGHT_TEST_CONSUMERS", "/nowhere"))
    require((installed / ".installed").exists(), "ROOMSIGHT_TEST_CONSUMERS")

    def run(tool, command, folder):
        settings = {
            "PATH": f"{installed / tool / 'bin'}:{os.environ['PATH']}",
            "PYTHONPATH": str(ROOT) if tool == "trl" else "",
            "HF_HOME": str(folder.parent / "cache"),
            "MODELSCOPE_CACHE": str(folder.parent / "cache"),
            "HF_HUB_OFFLINE": "1",
        }
        done = subprocess.run(
            ["bash", "-ec", command],
            cwd=folder,
            env=os.environ | settings,
            capture_output=True,
            text=True,
            timeout=900,
        )
        print(done.stdout[-3000:], done.stderr[-3000:])
        assert done.returncode == 0
        return done.stdout

    return run


@pytest.fixture(scope="module")
def model(run, tmp_path_factory):
    folder = tmp_path_factory.mktemp("model") / "Qwen2.5-VL-3B-Instruct"
    script = Path(__file__).with_name("consumers_model.py")
    run("llama-factory", f"python '{script}' '{folder}'", folder.parent)
    return folder


@pytest.fixture(scope="module")
def data(run, tmp_path_factory):
    folder, library = tmp_path_factory.mktemp("data"), ROOT / "svc_sim/programs/library"
    programs = [library / f"{name}.py" for name in (*FAMILIES, "spatialgen/counting")]
    made = Client().generate(
        folder / "made", programs=programs, houses=2, items=18, frames=12, video=True
    )
    items = [*one_of_each(made, *FAMILIES), *awkward_items(made)]
    return cut(made, folder / "cut", items)


def exported(data, tmp_path, format, **options):
    summary = Client().export(data, tmp_path / "first", format=format, **options)
    return summary.usage, (tmp_path / "first").rename(tmp_path / "moved here")


def steps_of(folder):
    (state,) = Path(folder).glob("**/checkpoint-*/trainer_state.json")
    return [step for step in json.loads(state.read_text())["log_history"] if "loss" in step]


def knowing(data):
    """A server that answers right only if it is sent all of a question's pictures."""
    turns = [turn_of(data, item) for item in data]

    def answer(asked):
        known = [turn for turn in turns if turn.asked.question in asked.text]
        return known[0].reply if known and len(known[0].pictures) == len(asked.images) else "?"

    return fake_model(answer)


@pytest.mark.parametrize(
    ("tool", "flags"),
    [("llama-factory", ""), ("ms-swift", "--check_model false --gradient_accumulation_steps 1")],
)
def test_a_trainer_learns_from_every_row_of_pictures_or_video(
    run, data, model, tmp_path, tool, flags
):
    usage, folder = exported(data, tmp_path, tool, video=True)
    run(tool, f"{usage.replace(EXAMPLE_MODEL, str(model))} {QUICKLY} {flags}", folder)
    losses = [step["loss"] for step in steps_of(f"{folder}-tuned")]
    assert len(losses) == len(data)
    assert min(losses) > 0


def test_trl_runs_sft_and_grpo_on_one_export(run, data, model, tmp_path):
    usage, folder = exported(data, tmp_path, "trl")
    sft, _, grpo = usage.replace(EXAMPLE_MODEL, str(model)).partition("\ntrl grpo")
    run("trl", f"{sft} {QUICKLY}", folder)
    assert [step["loss"] > 0 for step in steps_of(f"{folder}-tuned")] == [True] * len(data)
    # Pictures' own tokens are a few in a real vocabulary, but here would be drawn at random.
    sampling = """--generation_kwargs '{"suppress_tokens": [259, 260, 261, 262]}'"""
    small = "--per_device_train_batch_size 2 --num_generations 2 --max_completion_length 2"
    run("trl", f"trl grpo{grpo} {QUICKLY} {small} {sampling}", folder)
    rewards = [step["rewards/score_reward/mean"] for step in steps_of(f"{folder}-rewarded")]
    assert len(rewards) == len(data)
    assert all(0 <= reward <= 1 for reward in rewards)


def test_lmms_eval_scores_right_answers_100_and_score_reads_its_log(run, data, tmp_path):
    usage, folder = exported(data, tmp_path, "lmms-eval")
    with knowing(data) as server:
        served = f"openai --model_args model=fake,base_url={server.url},api_key=none"
        usage = usage.replace(f"qwen2_5_vl --model_args pretrained={EXAMPLE_MODEL}", served)
        run("lmms-eval", usage, folder)
    (results,) = (tmp_path / "results").rglob("*_results.json")
    assert json.loads(results.read_text())["results"]["roomsight_train"]["overall,none"] == 100
    (samples,) = (tmp_path / "results").rglob("*_samples_*.jsonl")
    assert set(AWKWARD) < {json.loads(row)["target"] for row in samples.read_text().splitlines()}
    assert Client().score(data, samples).overall == 100


def test_vlmevalkit_and_the_bundled_script_score_right_answers_100(run, data, tmp_path):
    usage, folder = exported(data, tmp_path, "vlmevalkit")
    with knowing(data) as server:
        served = f"--base-url {server.url} --key none --judge exact_matching"
        usage = usage.replace("~/VLMEvalKit/run.py", "-m vlmeval").replace("--mode infer", served)
        said = run("vlmevalkit", usage, folder)
    scores = json.loads(said[said.rindex("{") :])
    assert (scores["items"], scores["overall"]) == (len(data), 100)
    (accuracy,) = (tmp_path / "results").rglob("*_choice_acc.csv")
    assert accuracy.read_text().splitlines()[1].replace('"', "").split(",")[1] == "1.0"


def test_the_oldest_datasets_here_joins_the_hubs_frames(run, data, tmp_path):
    usage, folder = exported(data, tmp_path, "hub")
    assert "JpegImageFile" in run("llama-factory", usage.splitlines()[0], folder)
