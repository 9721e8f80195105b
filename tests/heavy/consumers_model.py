"""Saves a Qwen2.5-VL of random weights, with a token for each byte, in the folder given."""

import sys

import transformers
from tokenizers.pre_tokenizers import ByteLevel

SPECIAL = (
    "endoftext", "im_start", "im_end", "vision_start", "vision_end", "image_pad", "video_pad",
)  # fmt: skip
CHAT = (
    "{% for turn in messages %}<|im_start|>{{ turn.role }}\n"
    "{% if turn.content is string %}{{ turn.content }}{% else %}{% for part in turn.content %}"
    "{% if part.type == 'text' %}{{ part.text }}"
    "{% else %}<|vision_start|><|{{ part.type }}_pad|><|vision_end|>{% endif %}"
    "{% endfor %}{% endif %}<|im_end|>{{ '\n' }}{% endfor %}"
    "{% if add_generation_prompt %}<|im_start|>assistant{{ '\n' }}{% endif %}"
)

tokens = [*sorted(ByteLevel.alphabet()), *(f"<|{name}|>" for name in SPECIAL)]
ids = dict(zip(SPECIAL, range(256, len(tokens)), strict=True))
tokenizer = transformers.Qwen2Tokenizer(
    vocab={token: number for number, token in enumerate(tokens)},
    merges=[],
    eos_token="<|im_end|>",
    extra_special_tokens=tokens[256:],
    chat_template=CHAT,
)
size = {"shortest_edge": 56 * 56, "longest_edge": 84 * 84}
transformers.Qwen2_5_VLProcessor(
    transformers.Qwen2VLImageProcessor(size=size),
    tokenizer,
    transformers.Qwen2VLVideoProcessor(size=size),
    chat_template=CHAT,
).save_pretrained(sys.argv[1])
shared = {"hidden_size": 32, "intermediate_size": 32}
config = transformers.Qwen2_5_VLConfig(
    text_config=shared
    | {"vocab_size": len(tokens), "num_hidden_layers": 1}
    | {"num_attention_heads": 2, "num_key_value_heads": 2}
    | {"bos_token_id": ids["endoftext"], "eos_token_id": ids["im_end"]}
    | {"rope_parameters": {"rope_type": "default", "mrope_section": [2, 3, 3]}},
    vision_config=shared
    | {"depth": 1, "num_heads": 2, "out_hidden_size": 32, "fullatt_block_indexes": []},
    image_token_id=ids["image_pad"],
    video_token_id=ids["video_pad"],
    vision_start_token_id=ids["vision_start"],
    vision_end_token_id=ids["vision_end"],
)
transformers.Qwen2_5_VLForConditionalGeneration(config).save_pretrained(sys.argv[1])
