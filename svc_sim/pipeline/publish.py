"""The last step: the split files, programs, card, report and manifest."""

import tempfile
from contextlib import ExitStack

from roomsight.jobs.steps import Task, Workspace, files_prefix
from roomsight.records.base import Record
from roomsight.records.generation import ProgramSource
from roomsight.records.item import SPLITS, Item
from roomsight.records.manifest import MANIFEST, Counts, Manifest
from roomsight.records.scene import Scene
from svc_sim.dataset.card import write_card
from svc_sim.dataset.report import write_report
from svc_sim.dataset.samples import Sample, draw_sample
from svc_sim.dataset.tally import Tally
from svc_sim.pipeline.assemble import items_key


class Part(Record):
    """The steps that hold one house's files."""

    scene: str
    assembly: str
    films: list[str]


class Publishing(Record):
    parts: list[Part]
    programs: list[ProgramSource]
    manifest: Manifest
    """Complete but for `counts` and `audit`."""


def publish(publishing: Publishing, workspace: Workspace) -> Counts:
    store, out = workspace.store, files_prefix(workspace.key)
    parts = {part.scene: part for part in publishing.parts}

    def read(part: Part, path: str) -> bytes:
        keys = (files_prefix(step) + path for step in (part.assembly, *part.films))
        return store.get(next(key for key in keys if store.exists(key)))

    def scene_of(part: Part) -> Scene:
        return Scene.model_validate_json(read(part, f"scenes/{part.scene}/scene.json"))

    def sample(item: Item) -> Sample:
        part = parts[item.scene]
        return draw_sample(item, scene_of(part), lambda path: read(part, path))

    tally = Tally()
    with ExitStack() as stack:
        files = {split: stack.enter_context(tempfile.TemporaryFile()) for split in SPLITS}
        for part in publishing.parts:
            split, lines = (
                publishing.manifest.splits[part.scene],
                store.get(items_key(part.assembly)),
            )
            files[split].write(lines)
            tally.add(scene_of(part), split, map(Item.model_validate_json, lines.splitlines()))
        for split, file in files.items():
            size = file.tell()
            file.seek(0)
            store.write(f"{out}{split}.jsonl", file, size)
    for program in publishing.programs:
        store.put(f"{out}programs/{program.name}.py", program.source.encode())
    manifest = publishing.manifest.model_copy(
        update={"counts": tally.counts(), "audit": tally.audit()}
    )
    store.put(f"{out}README.md", write_card(manifest, tally).encode())
    samples = [sample(item) for item in tally.samples()]
    store.put(f"{out}report.html", write_report(manifest, tally, samples).encode())
    store.put(out + MANIFEST, (manifest.model_dump_json(indent=2) + "\n").encode())
    return manifest.counts


PUBLISH = Task("sim.publish", Publishing, Counts, publish)
