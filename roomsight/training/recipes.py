"""Exemplar2VQA's two runs. The models and counts are the paper's; the other settings are ours."""

from typing import Any

RECIPES: dict[str, dict[str, Any]] = {
    "vsi-bench": {
        "model": "Qwen/Qwen2.5-VL-3B-Instruct",
        "items": 10_000,
        "frames": 32,
        "max_pixels": 448 * 336,
        "gradient_checkpointing": True,
    },
    "mmsi-bench": {
        "model": "Qwen/Qwen2.5-VL-7B-Instruct",
        "items": 6_000,
        "max_pixels": 640 * 480,
        "gradient_checkpointing": True,
    },
}
