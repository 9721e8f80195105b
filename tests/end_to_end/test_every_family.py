import json
import re
import shutil
import subprocess
import sys
from collections import Counter

import cv2
import numpy as np
import pytest

from roomsight import Client, Dataset
from roomsight.records.item import SPLITS
from svc_sim.dataset.crosscheck import CHECKS, Witness, contradiction
from svc_sim.dataset.footage import read_view
from svc_sim.dataset.shown import Shown
from svc_sim.programs import library
from tests.support import ROOT


def layer(dataset, path):
    return cv2.imread(str(dataset.path / path), cv2.IMREAD_UNCHANGED)


def copied(dataset, folder, kept=lambda item: True, change=lambda row: row):
    """A copy whose item files hold the rows kept, changed."""
    shutil.copytree(dataset.path, folder, ignore=shutil.ignore_patterns(".roomsight"))
    for split in SPLITS:
        rows = [change(item.model_dump()) for item in dataset.items(split) if kept(item)]
        (folder / f"{split}.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    return folder


def faults(folder):
    return {fault.item: fault.reason for fault in Client().verify(folder).faults if fault.item}


def watched(dataset, scene, clip):
    shown = Shown(scene, clip, lambda path: (dataset.path / path).read_bytes())
    witness = Witness(shown)
    list(witness.watching(read_view(scene, view, shown.read) for view in shown.views))
    return witness


def other_answer(answer, options):
    if options:
        return options[(options.index(answer) + 1) % len(options)]
    return (
        re.sub(r"\d", lambda digit: str(9 - int(digit[0])), answer, count=2)
        + "0" * answer[-1].isalpha()
    )


def test_every_program_gives_items_and_verify_names_just_those_altered(every_family, tmp_path):
    firsts = {item.program: item.id for item in every_family}
    assert firsts.keys() == library.programs().keys()
    assert not every_family.manifest.skipped

    def altered(row):
        is_altered = row["id"] in firsts.values()
        return row | {"answer": other_answer(row["answer"], row["options"])} if is_altered else row

    assert faults(copied(every_family, tmp_path / "copy", change=altered)).keys() == {
        *firsts.values()
    }


def test_every_object_fills_a_hundred_pixels_and_every_file_is_used(every_family):
    used = set()
    for name in every_family.manifest.splits:
        scene = every_family.scene(name)
        views = {view.id: view for view in scene.views}
        indices = {thing.id: thing.index for thing in scene.objects}
        pixels = {
            view.id: Counter(dict(enumerate(np.bincount(layer(every_family, view.mask).ravel()))))
            for view in scene.views
        }
        items = [item for item in every_family if item.scene == name]
        for item in items:
            assert item.images == tuple(views[view].image for view in item.views)
            for thing in item.objects:
                assert max(pixels[view][indices[thing]] for view in item.views) >= 100
        assert {clip.id for clip in scene.clips} == {item.clip for item in items}
        used |= {path for v in scene.views for path in (v.image, v.mask, v.depth, v.parts)}
        used |= {clip.video for clip in scene.clips} | {i.target.mask for i in items if i.target}
    files = {
        path.relative_to(every_family.path).as_posix()
        for path in every_family.path.glob("scenes/*/*/*")
    }
    assert files == used - {None}


def test_the_truth_is_held_in_pixels(every_family):
    by_family = {item.family: item for item in every_family}
    depth, part = by_family["spatialgen/depth"], by_family["spatialgen/affordance"]
    view = next(v for v in every_family.scene(depth.scene).views if v.id == depth.target.view)
    at = [(int(y * view.height), int(x * view.width)) for x, y in depth.target.points]
    a, b = (layer(every_family, view.depth)[pixel] for pixel in at)
    assert depth.answer == ("point A" if a < b else "point B")
    for row, column in at:
        blue, green, red = layer(every_family, depth.images[0])[row, column + 7].tolist()
        assert red > 150 > max(blue, green)
    mask, (x, y) = layer(every_family, part.target.mask), json.loads(part.answer)
    assert mask[int(y * len(mask)), int(x * mask.shape[1])] == 255
    assert part.target.part and 0 < mask.mean() < 128
    path = by_family["spatialgen/trajectory"]
    assert np.allclose(path.target.points, json.loads(path.answer), atol=0.006)
    pictures = by_family["spatialgen/navigation"]
    assert len({*pictures.images, *pictures.option_images}) == 1 + len(pictures.options) == 5


def test_verify_names_changed_marks_targets_and_option_images(every_family, tmp_path):
    families = [f"spatialgen/{name}" for name in ("depth", "grounding", "counting", "navigation")]
    depth, grounding, counting, navigation = items = [
        next(every_family.items(family=family)) for family in families
    ]

    def changed(row):
        if row["id"] == counting.id:
            row["target"]["points"] = [(0.5, 0.001)] * len(counting.target.points)
        return row | {"option_images": row["option_images"] and row["option_images"][::-1]}

    folder = copied(every_family, tmp_path / "copy", items.__contains__, changed)
    shutil.copy(folder / grounding.images[0], folder / depth.images[0])
    cv2.imwrite(
        str(folder / grounding.target.mask), 255 - layer(every_family, grounding.target.mask)
    )
    found = faults(folder)
    assert "is not the picture" in found[depth.id]
    assert "is not the mask of its target" in found[grounding.id]
    assert "its target" in found[counting.id]
    assert "its answer is" in found[navigation.id]


def test_the_second_method_finds_a_mistake_in_a_program(every_family, tmp_path):
    """The labels and the folder's program agree with each other, but not with the pictures."""
    name, swap = "object_rel_direction_easy", {"left": "right", "right": "left"}

    def mirrored(row):
        wrong = swap[row["answer"]]
        ending = re.sub(r"(left|right)\.$", f"{wrong}.", row["rationale"])
        return row | {"answer": wrong, "rationale": ending if ": " in ending else row["rationale"]}

    folder = copied(every_family, tmp_path / "copy", lambda item: item.program == name, mirrored)
    program = folder / "programs" / f"{name}.py"
    sectors = '[("left", -180, 0), ("right", 0, 180)]'
    assert sectors in program.read_text()
    wrong = '[("right", -180, 0), ("left", 0, 180)]'
    program.write_text(program.read_text().replace(sectors, wrong))
    found = faults(folder)
    assert len(found) >= 0.6 * len(list(every_family.items(family=name)))
    assert all("the files give" in reason for reason in found.values())


def test_a_program_that_takes_a_built_in_name_is_judged_by_its_own_wording(every_family):
    item = next(every_family.items(family="object_counting"))
    scene = every_family.scene(item.scene)
    clip = next(clip for clip in scene.clips if clip.id == item.clip)
    witness = watched(every_family, scene, clip)
    other = item.model_copy(update={"answer": "99"})
    assert "the masks show" in contradiction(other, witness)
    assert not contradiction(other.model_copy(update={"question": "How many legs?"}), witness)


def test_each_second_check_can_fail(every_family):
    def wrong_answers(item):
        yield from (option for option in item.options or () if option != item.answer)
        if not item.options:
            yield from ("17", "[0.001, 0.001]", "left", "right", "900", "none of them")

    waiting = set(CHECKS)
    for item in every_family:
        if item.program in waiting:
            scene = every_family.scene(item.scene)
            witness = watched(
                every_family, scene, next(c for c in scene.clips if c.id == item.clip)
            )
            assert contradiction(item, witness) is None
            for answer in wrong_answers(item):
                reason = contradiction(item.model_copy(update={"answer": answer}), witness)
                waiting -= {item.program} if reason and ", but " in reason else set()
    assert not waiting


def test_a_video_holds_the_frames_of_its_item(every_family):
    item = next(every_family.items(family="object_counting"))
    video = cv2.VideoCapture(str(every_family.path / item.video))
    frames = [video.read()[1] for _ in item.images]
    assert not video.read()[0]
    for frame, path in zip(frames, item.images, strict=True):
        assert cv2.absdiff(frame, layer(every_family, path)).mean() < 6
    assert next(every_family.items(family="osr/object_counting")).video is None


def test_the_hub_s_loader_reads_targets_and_option_images(every_family, tmp_path):
    import datasets

    splits = datasets.load_dataset(str(every_family.path), cache_dir=str(tmp_path))
    rows = {row["id"]: row for split in splits.values() for row in split}
    assert rows == {item.id: item.model_dump(mode="json") for item in every_family}


def test_the_gallery_is_rebuilt_from_a_dataset_and_is_current(every_family, tmp_path):
    def definitions(folder):
        return re.findall(r"^### .*\n\n.*", (folder / "gallery.md").read_text(), re.MULTILINE)

    subprocess.check_call([sys.executable, ROOT / "docs/gallery.py", every_family.path, tmp_path])
    assert len(list(tmp_path.glob("gallery/*.jpg"))) == len(library.programs())
    assert definitions(tmp_path) == definitions(ROOT / "docs"), "run 'make gallery'"


@pytest.mark.parametrize(
    ("camera", "renderer"), [("panorama", "embree"), ("top-down", "embree"), ("path", "auto")]
)
def test_programs_with_no_camera_of_their_own_take_any(tmp_path, camera, renderer):
    options = {"camera": camera, "renderer": renderer, "width": 320, "height": 240, "frames": 12}
    made = Client(workers=1).generate(tmp_path / "out", houses=2, items=12, **options)
    assert len(made)
    assert {clip.camera for name in made.manifest.splits for clip in made.scene(name).clips} == {
        camera
    }
    assert not Client().verify(Dataset(made.path)).faults


def test_solve_gives_each_label_or_a_reason(every_family, tmp_path):
    rows = [{**item.model_dump(), "answer": None} for item in every_family]
    (tmp_path / "rows.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    solutions = Client().solve(tmp_path / "rows.jsonl", every_family.path)
    for item, solution in zip(every_family, solutions, strict=True):
        assert solution.answer == item.answer or (solution.answer is None and solution.reason)
        assert ".py" not in str(solution.reason)
    assert sum(solution.answer is not None for solution in solutions) > 40
