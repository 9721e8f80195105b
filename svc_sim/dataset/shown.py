"""Checking an item's pictures: its images, marks, option images and truth in pixels."""

import numpy as np

from roomsight.records.item import Item
from roomsight.records.scene import Clip, Scene, View
from svc_sim.dataset.footage import BadFileError, Read, check_picture, read_layers, read_pixels
from svc_sim.dataset.overlays import target_mask, with_marks
from svc_sim.programs.drawn import draw, withheld_views
from svc_sim.programs.facts import Facts
from svc_sim.programs.replies import marks_of
from svc_sim.programs.spec import Reply

_OWN_TO_A_COPY = {"id", "image", "image_sha256", "marks", "copy_of"}
_JPEG_NOISE = 25


class Shown:
    """One clip of a dataset."""

    def __init__(self, scene: Scene, clip: Clip, read: Read) -> None:
        self.scene, self.clip, self.read = scene, clip, read
        self._by_id = {view.id: view for view in scene.views}
        if not (clip.views and set(clip.views) <= self._by_id.keys()):
            raise BadFileError("its clip has no views, or names one that scene.json lacks")
        if not (clip.rooms and set(clip.rooms) <= {room.id for room in scene.rooms}):
            raise BadFileError("its clip has no rooms, or names one that scene.json lacks")
        if clip.video and not read(clip.video):
            raise BadFileError(f"{clip.video} is empty")
        self.views = [self._by_id[name] for name in clip.views]

    def fault(self, item: Item, reply: Reply, facts: Facts) -> str | None:
        """What is wrong with them, for an item whose program gives this reply."""
        withheld = withheld_views(reply)
        numbers = [n for n in range(1, len(self.views) + 1) if n not in withheld]
        own = [self._by_id[name] for name in item.views if name in self._by_id]
        if [view.copy_of or view.id for view in own] != [self.views[n - 1].id for n in numbers]:
            return "its rooms and views are not a clip of its scene.json"
        if item.images != tuple(view.image for view in own) or item.video not in (
            None,
            self.clip.video,
        ):
            return "its images are not those of its views"
        offered = item.option_images or ()
        possible = {view.image for n, view in enumerate(self.views, 1) if n in withheld}
        if len(set(offered) & possible) != len(offered) or bool(offered) != bool(withheld):
            return "its option images are not ones that its program offers"
        views, marks = dict(zip(numbers, own, strict=True)), marks_of(reply)
        try:
            for number, view in views.items():
                if view.marks != marks.get(number, ()):
                    return "its picture is not marked where its program marks it"
                if view.copy_of or view.marks:
                    self._check_marked(view, self.views[number - 1])
            return self._target_fault(item, reply, facts, views)
        except BadFileError as error:
            return str(error)

    def _check_marked(self, view: View, original: View) -> None:
        check_picture(view, self.read)
        plain, marked = (read_pixels(v, v.image, self.read, (3,)) for v in (original, view))
        expected = with_marks(plain, view.marks).astype(int)
        errors = np.abs(expected - marked).mean(axis=-1)
        drawn_on = (expected != plain).any(axis=-1)
        is_same = view.model_dump(exclude=_OWN_TO_A_COPY) == original.model_dump(
            exclude=_OWN_TO_A_COPY
        )
        if not (
            is_same and drawn_on.any() and errors[drawn_on].mean() < _JPEG_NOISE > errors.mean()
        ):
            raise BadFileError(f"{view.image} is not {original.image} with its marks")

    def _target_fault(
        self, item: Item, reply: Reply, facts: Facts, views: dict[int, View]
    ) -> str | None:
        drawn, target = draw(reply, facts), item.target
        if drawn is None or target is None:
            return None if (drawn or target) is None else "its target is not what its program draws"
        view = views[drawn.view]
        if not (
            (target.kind, target.view, target.objects, target.part, len(target.points))
            == (drawn.kind, view.id, drawn.objects, drawn.part, len(drawn.points))
            and np.allclose(target.points, drawn.points, atol=0.002)
            and (target.mask is not None) == (drawn.kind == "mask")
        ):
            return "its target is not what its program draws"
        if target.mask:
            truth = target_mask(self.scene, read_layers(view, self.read), drawn.objects, drawn.part)
            if not np.array_equal(read_pixels(view, target.mask, self.read) > 0, truth):
                return f"{target.mask} is not the mask of its target"
        return None
