"""The last step: the split files, programs, card, report and manifest."""

import tempfile
from collections.abc import Set
from contextlib import ExitStack

from roomsight.jobs.steps import Task, Workspace, files_key
from roomsight.records.base import Record
from roomsight.records.generation import ProgramSource
from roomsight.records.item import SPLITS, Item
from roomsight.records.manifest import MANIFEST, Counts, Manifest
from roomsight.records.scene import Scene
from roomsight.store import Store
from svc_sim.dataset.card import write_card
from svc_sim.dataset.report import write_report
from svc_sim.dataset.samples import Sample, draw_sample
from svc_sim.dataset.tally import Tally
from svc_sim.pipeline.assemble import items_key
from svc_sim.pipeline.film import load_footage


class Part(Record):
    """The steps that hold one house's files."""

    scene: str
    assembly: str
    films: list[str]
    """In the order of the scene's clips."""


class Publishing(Record):
    parts: list[Part]
    programs: list[ProgramSource]
    manifest: Manifest
    """Complete but for `counts` and `audit`."""


def publish(publishing: Publishing, workspace: Workspace) -> Counts:
    store = workspace.store
    parts = {part.scene: part for part in publishing.parts}
    with workspace.output_files() as out:
        tally = _write_splits(publishing, store, out)
        for program in publishing.programs:
            out.put(f"programs/{program.name}.py", program.source.encode())
        manifest = publishing.manifest.model_copy(
            update={"counts": tally.counts(), "audit": tally.audit()}
        )
        out.put("README.md", write_card(manifest, tally).encode())
        samples = [_sample(item, parts[item.scene], store) for item in tally.samples()]
        out.put("report.html", write_report(manifest, tally, samples).encode())
        out.put(MANIFEST, (manifest.model_dump_json(indent=2) + "\n").encode())
    return manifest.counts


def _write_splits(publishing: Publishing, store: Store, out: Store) -> Tally:
    tally = Tally()
    with ExitStack() as stack:
        files = {split: stack.enter_context(tempfile.TemporaryFile()) for split in SPLITS}
        for part in publishing.parts:
            split = publishing.manifest.splits[part.scene]
            lines = store.get(items_key(part.assembly))
            files[split].write(lines)
            tally.add(_scene(part, store), split, map(Item.model_validate_json, lines.splitlines()))
        for split, file in files.items():
            size = file.tell()
            file.seek(0)
            out.write(f"{split}.jsonl", file, size)
    return tally


def _scene(part: Part, store: Store) -> Scene:
    (data,) = (stream.read() for _, stream in store.read_bundle(files_key(part.assembly)))
    return Scene.model_validate_json(data)


def _sample(item: Item, part: Part, store: Store) -> Sample:
    scene = _scene(part, store)
    film = part.films[[clip.views for clip in scene.clips].index(item.views)]

    def read(paths: Set[str]) -> dict[str, bytes]:
        files = store.read_bundle(files_key(film))
        return {path: stream.read() for path, stream in files if path in paths}

    return draw_sample(item, scene, load_footage(store, film).seen, read)


PUBLISH = Task("sim.publish", Publishing, Counts, publish)
