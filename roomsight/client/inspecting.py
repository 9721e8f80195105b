"""Looking at what Roomsight makes of a user's scenes, before any dataset is made of them."""

import itertools
from pathlib import Path

from roomsight.client.backend import Calls
from roomsight.client.output import require_empty
from roomsight.client.spec import Paths, as_paths, framing_of
from roomsight.dataset import StrPath
from roomsight.errors import InputError
from roomsight.inputs import put_document, put_houses
from roomsight.records.base import Record
from roomsight.records.generation import Skipped
from roomsight.records.job import Progress
from roomsight.records.meshes import Inspection
from roomsight.store import FolderStore, scratch_store
from roomsight.v1 import sim_pb2
from roomsight.wire import from_message, to_message

DEFAULT_SCENES = 10
SHEET = "sheet.jpg"


class Inspections(Record):
    out: Path
    """It has a folder for each scene, with `sheet.jpg` and `scene.json`."""
    scenes: tuple[Inspection, ...]
    unreadable: tuple[Skipped, ...]


class InspectingCalls(Calls):
    def inspect_scenes(
        self,
        scenes: Paths,
        out: StrPath | None = None,
        *,
        max_scenes: int | None = None,
        asset_sizes: StrPath | None = None,
        scene_up: str | None = None,
        scene_unit: str | None = None,
    ) -> Inspections:
        """Draw each scene's plan and some views, and list what was not understood.

        Args:
            scenes: Whatever `generate` takes as scenes. The keywords are as for it.
            out: A new or empty folder. By default, a new one called `inspection`.
            max_scenes: By default, 10.
        """
        folder = _new_folder() if out is None else Path(out)
        require_empty(folder)
        limit = DEFAULT_SCENES if max_scenes is None else max_scenes
        if limit < 1:
            raise InputError("max_scenes: should be 1 or more")
        found, framing = [], framing_of(scene_up, scene_unit)
        with scratch_store() as staged:
            houses, unreadable = put_houses(staged, as_paths(scenes), limit, framing)
            sizes = asset_sizes and to_message(
                put_document(staged, Path(asset_sizes)), sim_pb2.Input
            )
            for done, house in enumerate(houses):
                self._on_progress(Progress(stage="inspect", done=done, total=len(houses)))
                request = sim_pb2.InspectSceneRequest(
                    scene=to_message(house, sim_pb2.Input), asset_sizes=sizes or None
                )
                try:
                    response = self._backend.call("sim", "InspectScene", request, staged)
                except InputError as error:
                    unreadable.append(Skipped(what=house.place, reason=str(error)))
                    continue
                found.append(one := from_message(response.inspection, Inspection))
                FolderStore(folder).put(f"{one.scene}/{SHEET}", one.sheet)
                FolderStore(folder).put(f"{one.scene}/scene.json", one.scene_file)
        if not found:
            raise InputError("\n".join(f"{one.what}: {one.reason}" for one in unreadable[:10]))
        is_cut = max_scenes is None and len(houses) == limit
        notices = (f"Only the first {limit} scenes were read; see --max-scenes.",) * is_cut
        self._on_progress(
            Progress(stage="inspect", done=len(houses), total=len(houses), notices=notices)
        )
        return Inspections(out=folder, scenes=tuple(found), unreadable=tuple(unreadable))


def _new_folder() -> Path:
    names = ("inspection" + (f"-{n}" if n > 1 else "") for n in itertools.count(1))
    return next(path for path in map(Path, names) if not path.exists())
