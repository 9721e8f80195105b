"""Real steps on a small real model, and on a tiny Qwen2.5-VL whose weights are random."""

import json
import shutil

import pytest

from roomsight import Client, RoomsightError
from roomsight.training.result import read_adapter
from tests.heavy.tiny_qwen import save_tiny_qwen
from tests.servers.processes import Processes
from tests.support import free_port, require

SMOL = "HuggingFaceTB/SmolVLM-256M-Instruct"
SINGLE, PAIRS, WALKS = "spatialgen/counting", "mmsi/motion_camera", "object_counting"
QUICK = {"max_pixels": 128 * 128, "max_tokens": 4, "threads": 1, "learning_rate": 1e-3}
ON_SMOL = {"families": [SINGLE], "items": 2, "steps": 3, "batch": 2, "test_items": 2, **QUICK}
ON_QWEN = {"families": [PAIRS, WALKS], "frames": 4, "steps": 2, "batch": 3, **QUICK}


class Stop(Exception):
    pass


@pytest.fixture(scope="module")
def qwen(tmp_path_factory):
    return save_tiny_qwen(tmp_path_factory.mktemp("qwen"))


def weights(folder):
    from safetensors.torch import load_file

    return load_file(folder / "adapter_model.safetensors")


def furthest(first, second):
    first, second = weights(first), weights(second)
    assert set(first) == set(second)
    return max((first[name] - second[name]).abs().max().item() for name in first)


def replies(run):
    return {item.id: item.reply for item in run}


def test_it_learns_and_the_adapter_is_the_same_under_evaluate(tuned_smol, three_houses, tmp_path):
    losses = read_adapter(tuned_smol.adapter).losses
    assert len(losses) == 3 and losses[-1] < losses[0] / 2
    assert not any("vision_model" in name for name in weights(tuned_smol.adapter))
    assert replies(tuned_smol.runs["before"]) != replies(tuned_smol.runs["tuned"])
    asked = {"splits": ["test"], "families": [SINGLE], "limit": 2, "max_tokens": 4}
    run = Client().evaluate(
        three_houses, tmp_path, model=str(tuned_smol.adapter), max_pixels=128 * 128, **asked
    )
    assert replies(run) == replies(tuned_smol.runs["tuned"])
    assert run.record.usage.prompt_tokens < 2 * 64  # The pixel cap came with the adapter.
    assert tuned_smol.report.is_file()


def test_a_stopped_run_ends_with_the_weights_of_an_unbroken_one(tuned_smol, three_houses, tmp_path):
    reused = {}

    def stop_after_two_steps(progress):
        if progress.stage == "tuned to step 3":
            raise Stop

    options = {**ON_SMOL, "model": SMOL, "checkpoint_steps": 2, "test_items": 0}
    with pytest.raises(Stop):
        Client(on_progress=stop_after_two_steps).train(three_houses, tmp_path, **options)
    assert not (tmp_path / "adapter").exists()
    client = Client(on_progress=lambda progress: reused.update({progress.stage: progress.reused}))
    resumed = client.train(three_houses, tmp_path, **options)
    assert (reused["tuned to step 2"], reused["tuned to step 3"]) == (1, 0)
    assert furthest(resumed.adapter, tuned_smol.adapter) == 0


def test_two_processes_train_on_pairs_and_walks_as_one_does(qwen, three_houses, tmp_path):
    options = {"model": qwen, "test_items": 0, "tune_vision": True, **ON_QWEN}
    one = Client().train(three_houses, tmp_path / "one", **options)
    two = Client().train(
        three_houses, tmp_path / "two", processes=2, gradient_checkpointing=True, **options
    )
    assert read_adapter(two.adapter).losses == pytest.approx(read_adapter(one.adapter).losses)
    assert furthest(one.adapter, two.adapter) < QUICK["learning_rate"] / 10
    moved = [name for name, value in weights(two.adapter).items() if value.any()]
    assert any("visual" in name and "lora_B" in name for name in moved)


def test_seeds_a_control_bf16_merging_and_carrying_on(qwen, three_houses, tmp_path):
    first = Client().train(
        three_houses,
        tmp_path / "first",
        model=qwen,
        seeds=[1, 2],
        control=True,
        merge=True,
        precision="bf16",
        test_items=4,
        **ON_QWEN,
    )
    assert list(first.record.scores) == ["before", "tuned", "tuned-seed-2", "control"]
    assert first.record.spread.seeds == 2
    assert furthest(first.adapter, first.path / "adapter-seed-2") > 0
    assert furthest(first.adapter, first.path / "control") > 0
    assert json.loads((first.merged / "config.json").read_text())["dtype"] == "bfloat16"
    barely = {**ON_QWEN, "learning_rate": 1e-7, "precision": "bf16", "test_items": 4}
    second = Client().train(three_houses, tmp_path / "second", model=first.adapter, **barely)
    assert replies(second.runs["before"]) == replies(first.runs["tuned"])
    assert 0 < furthest(first.adapter, second.adapter) < 1e-6


def test_a_model_that_cannot_see_is_refused_and_leaves_nothing(three_houses, tmp_path):
    with pytest.raises(RoomsightError, match="is not one that chats about pictures"):
        Client().train(three_houses, tmp_path / "out", model="HuggingFaceTB/SmolLM2-135M-Instruct")
    assert not (tmp_path / "out").exists()


def test_a_stack_trains_as_this_machine_does(qwen, three_houses, tmp_path):
    require(shutil.which("redis-server"), "redis-server")
    address = f"127.0.0.1:{free_port()}"
    options = {"model": qwen, "test_items": 2, "checkpoint_steps": 1, **ON_QWEN}
    with Processes(tmp_path) as stack:
        stack.redis()
        if shutil.which("minio"):
            stack.minio()
        stack.roomsight("serve", "all", listen=address)
        stack.roomsight("worker", "eval", concurrency=1, train_models=qwen)
        there = Client(address).train(three_houses, tmp_path / "there", **options)
        with pytest.raises(RoomsightError, match="this stack may not tune"):
            Client(address).train(three_houses, tmp_path / "other", **{**options, "model": SMOL})
    here = Client().train(three_houses, tmp_path / "here", **options)
    assert there.record == here.record
    assert furthest(there.adapter, here.adapter) == 0


def test_a_merged_model_with_a_smaller_tile_sees_the_same(tuned_smol):
    import torch
    from transformers import AutoModelForImageTextToText

    pixels = torch.rand(1, 3, 128, 128, generator=torch.Generator().manual_seed(0))
    base, merged = (
        AutoModelForImageTextToText.from_pretrained(name, dtype=torch.float32).model.vision_model
        for name in (SMOL, tuned_smol.merged)
    )
    assert (base.config.image_size, merged.config.image_size) == (512, 128)
    assert torch.allclose(base(pixels).last_hidden_state, merged(pixels).last_hidden_state)
