"""Small benchmarks in six published layouts, whose questions are about our own scenes."""

import base64
import io
import json
import random
from dataclasses import dataclass
from itertools import permutations
from pathlib import Path

import numpy as np
import pyarrow
import pyarrow.parquet
from PIL import Image

from roomsight import Dataset

_LEAST_PIXELS, _LEAST_APART = 1500, 0.2


@dataclass(frozen=True)
class Pair:
    """Two things in one picture, each the only one of its kind there."""

    picture: bytes
    first: str
    second: str
    mask: bytes
    """Of the first."""
    point: tuple[float, float]
    """On the first."""
    side: str
    """Where the first is from the second, in the picture."""
    metres: float
    is_nearer: bool


def pairs_in(dataset: Dataset, count: int, width: int = 640) -> list[Pair]:
    dice, found = random.Random(0), []
    scenes = [dataset.scene(name) for name in dataset.manifest.splits]
    views = [(scene, view) for scene in scenes for view in scene.views]
    dice.shuffle(views)
    for scene, view in views:
        if view.projection != "pinhole" or view.moved:
            continue
        ids = np.asarray(Image.open(dataset.path / view.mask))
        areas = np.bincount(ids.ravel(), minlength=2**16)
        seen = [one for one in scene.objects if areas[one.index]]
        kinds = [one.category for one in seen]
        things = [
            o for o in seen if areas[o.index] > _LEAST_PIXELS and kinds.count(o.category) == 1
        ]
        places = {one.id: np.argwhere(ids == one.index) / ids.shape for one in things}
        orders = list(permutations(things, 2))
        dice.shuffle(orders)
        for first, second in orders:
            own = places[first.id]
            down, across = own.mean(axis=0) - places[second.id].mean(axis=0)
            if abs(across) < max(_LEAST_APART, 2 * abs(down)):
                continue
            size = width, round(width * view.height / view.width)
            y, x = own[np.linalg.norm(own - own.mean(axis=0), axis=1).argmin()]
            eye = np.array(view.camera_to_world)[:3, 3]
            pair = Pair(
                picture=_saved(Image.open(dataset.path / view.image).resize(size), "JPEG"),
                first=first.category,
                second=second.category,
                mask=_saved(Image.fromarray(np.uint8(255) * (ids == first.index)).resize(size, 0)),
                point=(round(float(x), 3), round(float(y), 3)),
                side="left" if across < 0 else "right",
                metres=float(np.linalg.norm(np.subtract(first.center, second.center))),
                is_nearer=np.linalg.norm(first.center - eye) < np.linalg.norm(second.center - eye),
            )
            found.append(pair)
            break
        if len(found) == count:
            return found
    raise ValueError(f"{dataset.path} has only {len(found)} pictures with such a pair")


def embspatial(folder: Path, pairs: list[Pair]) -> None:
    rows = []
    for n, pair in enumerate(pairs):
        sides = _turned(["left of", "right of", "above", "under"], n)
        question = f"What is the spatial relationship of the {pair.first} and the {pair.second}?"
        rows.append(
            {
                "question_id": f"scene_{n}",
                "question": question,
                "relation": pair.side,
                "answer_options": [f"The {pair.first} is {s} the {pair.second}." for s in sides],
                "answer": sides.index(f"{pair.side} of"),
                "image": base64.b64encode(pair.picture).decode(),
            }
        )
    _put(folder / "embspatial_bench.json", rows)


def omnispatial(folder: Path, pairs: list[Pair]) -> None:
    rows = []
    for n, pair in enumerate(pairs):
        kind, part = [("Perspective_Taking", "Egocentric"), ("Dynamic_Reasoning", "Motion")][n % 2]
        options = _turned([pair.first, pair.second], n // 2)
        question = ["Whose centre is nearer to you?", "Whose centre is the longer flight?"][n % 2]
        _put(folder / kind / f"{n // 2}.jpg", pair.picture)
        rows.append(
            {
                "id": f"{n // 2}_0",
                "question": question,
                "options": options,
                "answer": options.index(pair.first if pair.is_nearer != n % 2 else pair.second),
                "task_type": kind,
                "sub_task_type": part,
            }
        )
    _put(folder / "data.json", rows)


def qspatial(folder: Path, pairs: list[Pair]) -> None:
    rows = [
        {
            "question": f"How far apart are the centres of the {pair.first} and {pair.second}?",
            "answer_value": float(round(pair.metres * 100)) if n % 2 else round(pair.metres, 1),
            "answer_unit": "centimeter" if n % 2 else "meter",
            "question_type": "horizontal_distance",
            "image_path": f"{n}.jpg",
            "image": {"bytes": pair.picture, "path": f"{n}.jpg"},
        }
        for n, pair in enumerate(pairs)
    ]
    _put(folder / "data" / "QSpatial_plus-00000-of-00001.parquet", rows)


def robospatial(folder: Path, pairs: list[Pair]) -> None:
    tables: dict[str, list[dict[str, object]]] = {"configuration": [], "context": []}
    for n, pair in enumerate(pairs):
        picture, side = {"bytes": pair.picture, "path": None}, ("left", "right")[n % 2]
        asked = f"Is the {pair.first} {side} of the {pair.second}? Answer yes or no."
        pointing = f"Pinpoint several points on the {pair.first}."
        for kind, question, answer, mask in (
            ("configuration", asked, "Yes" if side == pair.side else "No", None),
            ("context", pointing, str([pair.point]), {"bytes": pair.mask, "path": None}),
        ):
            row = {"category": kind, "question": question, "answer": answer, "img": picture}
            tables[kind].append(row | {"depth_image": picture, "mask": mask})
    for kind, rows in tables.items():
        _put(folder / "data" / f"{kind}-00000-of-00001.parquet", rows)


def sat(folder: Path, pairs: list[Pair]) -> None:
    rows = []
    for n, pair in enumerate(pairs):
        side = ("left", "right")[n % 2]
        turning = f"I face the {pair.second}. Which way do I turn to face the {pair.first}?"
        asked = f"I face the {pair.second}. If I turn {side}, will I face the {pair.first} sooner?"
        for question, answers, right in (
            (turning, ["left", "right"], pair.side),
            (asked, ["yes", "no"], "yes" if side == pair.side else "no"),
        ):
            row = {"image_bytes": [pair.picture], "question": question}
            row |= {"answers": _turned(answers, n // 2), "correct_answer": right}
            rows.append(row | {"question_type": "goal_aim"})
    _put(folder / "SAT_test.parquet", rows)


def roboafford(folder: Path, pairs: list[Pair]) -> None:
    how = "Your answer should be formatted as a list of tuples, i.e. [(x1, y1), (x2, y2), ...]."
    rows = []
    for n, pair in enumerate(pairs):
        _put(folder / "images" / f"{n:02d}.jpg", pair.picture)
        _put(folder / "masks" / f"{n:02d}.png", pair.mask)
        row = {"img": f"{n:02d}.jpg", "mask": f"{n:02d}.png", "category": "object reference"}
        rows.append(row | {"question": f"Find the {pair.first}. {how}", "answer": [pair.point]})
    _put(folder / "annotations_normxy.json", rows)


WRITERS = {
    "embspatial": embspatial,
    "omnispatial": omnispatial,
    "q-spatial": qspatial,
    "robospatial": robospatial,
    "sat": sat,
    "roboafford": roboafford,
}


def write_all(folder: Path, pairs: list[Pair]) -> dict[str, Path]:
    for name, write in WRITERS.items():
        write(folder / name, pairs)
    return {name: folder / name for name in WRITERS}


def _turned(options: list[str], places: int) -> list[str]:
    return options[places % len(options) :] + options[: places % len(options)]


def _saved(picture: Image.Image, kind: str = "PNG") -> bytes:
    file = io.BytesIO()
    picture.save(file, kind, quality=92)
    return file.getvalue()


def _put(path: Path, data: bytes | list[dict[str, object]]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.suffix == ".parquet":
        pyarrow.parquet.write_table(pyarrow.Table.from_pylist(data), path)
    else:
        path.write_bytes(data if isinstance(data, bytes) else json.dumps(data).encode())
