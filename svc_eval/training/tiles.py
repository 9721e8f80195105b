"""SmolVLM and Idefics3 enlarge every picture to square tiles, which would undo a pixel cap."""

import math
from typing import Any


def cap_tiles(processor: Any, max_pixels: int, by_halves: bool) -> None:
    """`by_halves` keeps to the sizes for which `fit_tower` is exact."""
    pictures = processor.image_processor
    tile, side = pictures.max_image_size["longest_edge"], math.isqrt(max_pixels)
    if side >= 2 * tile:
        pictures.size = {"longest_edge": min(side // tile * tile, pictures.size["longest_edge"])}
        return
    token_side = tile // math.isqrt(processor.image_seq_len)
    tokens_across = max(1, min(side, tile) // token_side)
    if by_halves and side < tile:
        tokens_across = 2 ** (tokens_across.bit_length() - 1)
    pictures.do_image_splitting = False
    pictures.size = {"longest_edge": tokens_across * token_side}
    pictures.max_image_size = {"longest_edge": tokens_across * token_side}
    processor.image_seq_len = tokens_across**2


def fit_tower(model: Any, processor: Any) -> None:
    """vLLM takes only tiles of the size in the model's config, so a capped model gets that size.

    It keeps just the position embeddings that the smaller tile used, and so computes the same.
    """
    tile = getattr(processor.image_processor, "max_image_size", {}).get("longest_edge")
    if tile is None or tile >= (vision := model.config.vision_config).image_size:
        return
    import torch

    whole, kept = vision.image_size // vision.patch_size, tile // vision.patch_size
    used = torch.arange(kept) * whole // kept
    table = model.model.vision_model.embeddings.position_embedding
    table.weight = torch.nn.Parameter(table.weight[(used[:, None] * whole + used).flatten()])
    vision.image_size = tile
