"""A scripted mapper and planner for the six fixtures. It tests control flow, and nothing more."""

COMMON = {"question": "question", "answer": "answer", "options": [], "answer_is": "value"}
MAPPINGS = {
    "answer_options": COMMON
    | {"files": ["embspatial_bench.json"], "task": "relation", "id": "question_id"}
    | {"options": ["answer_options"], "answer_is": "index_from_0", "images": ["image"]},
    "sub_task_type": COMMON
    | {"files": ["data.json"], "task": "sub_task_type", "id": "id", "options": ["options"]}
    | {"answer_is": "index_from_0", "images": ["{task_type}/{id|before:_}"]},
    "answer_unit": COMMON
    | {"files": ["data/*.parquet"], "task": "question_type", "images": ["image"]}
    | {"answer": "answer_value", "unit": "answer_unit", "metric": "qspatial_ratio"},
    "depth_image": COMMON
    | {"files": ["data/*"], "task": "category", "images": ["img"], "mask": "mask"},
    "correct_answer": COMMON
    | {"files": ["SAT_test.parquet"], "task": "question_type", "options": ["answers"]}
    | {"answer": "correct_answer", "answer_is": "option_text", "images": ["image_bytes"]},
    "normxy": COMMON
    | {"files": ["*.json"], "task": "category", "images": ["images/{img}"], "mask": "masks/{mask}"},
}
SIDES = {
    "action": "compose",
    "protocol": "two sides",
    "reason": "Both things can be outlined, and their places compared.",
    "prompt": "{question}\nOutline the thing to be faced in red (#FF0000), and the thing that is "
    "faced now in blue (#0000FF). Write no words, ticks or crosses.",
    "steps": [
        {"id": "red", "op": "added_color_mask", "params": {"color": "red"}},
        {"id": "blue", "op": "added_color_mask", "params": {"color": "blue"}},
        {"id": "goal", "op": "select_shape", "inputs": ["red"]},
        {"id": "now", "op": "select_shape", "inputs": ["blue"]},
        {
            "id": "side",
            "op": "component_relation",
            "inputs": ["goal", "now"],
            "params": {"mode": "horizontal"},
        },
        {"id": "option", "op": "map_relation_to_choice", "inputs": ["side"]},
    ],
    "painter": "two_outlines",
    "colors": ["red", "blue"],
}


def reuse(name, **more):
    return {"action": "reuse", "protocol": name, "reason": "It suits every question.", **more}


def is_mapping(asked):
    return (asked.schema or {}).get("title") == "Mapping"


def script(asked):
    if is_mapping(asked):
        return next(mapping for clue, mapping in MAPPINGS.items() if clue in asked.texts[1])
    if "form boolean" in asked.last:
        return reuse("relation_zone_boolean")
    if "form measure" in asked.last:
        return reuse("grounded_dimension")
    if "spatial relationship" in asked.last:
        return reuse("dual_anchor_relation")
    if "Which way do I turn" in asked.last:
        return SIDES
    return {
        "action": "fallback",
        "protocol": "",
        "reason": "Only a judge can read it.",
    }
