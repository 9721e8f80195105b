"""Writes the gallery from a dataset: `python docs/gallery.py DATASET [FOLDER]`."""

import ast
import itertools
import sys
from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np

from roomsight import Dataset
from roomsight.records.item import Item
from roomsight.records.scene import Scene
from svc_sim.dataset.samples import read_image, with_target
from svc_sim.geometry.arrays import Ints
from svc_sim.programs import library
from svc_sim.programs.runtime import describe
from svc_sim.render import encode_jpeg

_WIDTH_PX = 900
_MOST_PICTURES = 6
_INTRO = """# Gallery

One real item of each program, with its exact definition. `make gallery` rebuilds this page.

The item shown has the lowest hash, of those with a target if any has one. Green is its truth in \
pixels, drawn for this page only; red rings and letters are part of the item. At most six frames \
are shown. Boxes, gaps and the rules for all items are in [questions](questions.md).
"""


def picture(item: Item, root: Path) -> Ints:
    def read(path: str) -> bytes:
        return (root / path).read_bytes()

    scene = Scene.model_validate_json(read(f"scenes/{item.scene}/scene.json"))
    views = {view.id: view for view in scene.views}
    rows = np.linspace(0, len(item.views) - 1, min(len(item.views), _MOST_PICTURES)).astype(int)
    if item.target:
        needed = item.views.index(item.target.view)
        rows[np.abs(rows - needed).argmin()] = needed
    tiles = []
    for row in rows:
        view = views[item.views[row]]
        drawn = with_target(read_image(view.image, read), view, item, read)
        tiles.append(_captioned(drawn, str(row + 1)) if len(item.views) > 1 else drawn)
    for number, path in enumerate(item.option_images or (), 1):
        tiles.append(_captioned(read_image(path, read), f"option {number}"))
    return _sheet(tiles)


def _captioned(tile: Ints, caption: str) -> Ints:
    for color, thickness in (((0, 0, 0), 7), ((255, 255, 255), 2)):
        cv2.putText(tile, caption, (10, 42), cv2.FONT_HERSHEY_SIMPLEX, 1.2, color, thickness)
    return tile


def _sheet(tiles: Sequence[Ints]) -> Ints:
    columns = {1: 1, 2: 2, 4: 2}.get(len(tiles), 3)
    padded = [np.pad(tile, ((3, 3), (3, 3), (0, 0)), constant_values=255) for tile in tiles]
    padded += [np.full_like(padded[0], 255)] * (-len(tiles) % columns)
    whole = np.vstack([np.hstack(padded[n : n + columns]) for n in range(0, len(padded), columns)])
    scale = min(_WIDTH_PX / whole.shape[1], 0.8)
    return np.asarray(cv2.resize(whole, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA))


def section(item: Item, source: str) -> str:
    program = library.programs()[item.program]
    definition = " ".join(str(ast.get_docstring(ast.parse(source))).split())
    file = "/".join(library.module_name(item.program).split("."))
    lines = [
        f"Q: {' '.join(item.question.split())}",
        *(f"   - {option}" for option in item.options or ()),
        f"A: {item.answer} {item.unit or ''}".rstrip(),
        f"   {item.rationale}",
    ]
    return (
        f"### `{item.family}`\n\n{definition} "
        f"Camera: `{describe(program).camera or 'walk'}`. [Program](../{file}.py).\n\n"
        f"![The pictures of the item](gallery/{item.program}.jpg)\n\n"
        "```text\n" + "\n".join(lines) + "\n```\n"
    )


def main(root: Path, docs: Path) -> None:
    items = sorted(Dataset(root), key=lambda i: (i.program, i.target is None, i.id[-8:]))
    chosen = {name: next(its) for name, its in itertools.groupby(items, lambda i: i.program)}
    if lacking := library.programs().keys() - chosen.keys():
        sys.exit(f"{root} has no item of {', '.join(sorted(lacking))}")
    (docs / "gallery").mkdir(exist_ok=True, parents=True)
    for stale in (docs / "gallery").glob("*.jpg"):
        stale.unlink()
    parts = [_INTRO]
    for benchmark, names in library.BENCHMARKS.items():
        parts.append(f"## `--like {benchmark}`\n")
        for name in names:
            jpeg = encode_jpeg(picture(chosen[name], root), quality=72)
            (docs / "gallery" / f"{name}.jpg").write_bytes(jpeg)
            parts.append(
                section(chosen[name], (root / "programs" / f"{name}.py").read_text("utf-8"))
            )
    (docs / "gallery.md").write_text("\n".join(parts), "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]) if len(sys.argv) > 2 else Path(__file__).parent)
