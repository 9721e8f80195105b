"""Checking a whole dataset from its own files."""

import contextlib
import json
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from typing import IO

from pydantic import ValidationError

from roomsight.cameras import OF_ROOMS, WITH_FLOOR
from roomsight.dataset import parse_manifest
from roomsight.errors import InputError, describe_invalid
from roomsight.records.generation import Fault, Verdict
from roomsight.records.item import SPLITS, Item
from roomsight.records.manifest import MANIFEST, Manifest
from roomsight.records.scene import Clip
from roomsight.store import MissingKeyError
from roomsight.store.listed import Readable
from svc_sim.cameras.sightings import Sightings, measure_sightings
from svc_sim.cameras.suiting import Showing
from svc_sim.dataset.crosscheck import Witness, contradiction
from svc_sim.dataset.described import check_described, check_served
from svc_sim.dataset.footage import BadFileError, Read, read_program, read_view
from svc_sim.dataset.phrasing import phrased
from svc_sim.dataset.recheck import item_fault
from svc_sim.dataset.shown import Shown
from svc_sim.importers import import_scene
from svc_sim.programs.facts import Facts, gather_facts
from svc_sim.programs.layout import Layout, measure_layout
from svc_sim.programs.needs import UNMET, program_need
from svc_sim.programs.runtime import open_program
from svc_sim.programs.sandbox import ProgramError


def verify(store: Readable) -> Iterator[Verdict]:
    """A verdict on the item files as a whole, then one per scene."""

    def read(path: str) -> bytes:
        try:
            with store.open(path) as stream:
                return stream.read()
        except MissingKeyError:
            raise BadFileError(f"{path} is missing") from None
        except InputError as error:
            raise BadFileError(str(error)) from None

    if not store.exists(MANIFEST):
        raise InputError(f"has no {MANIFEST}, so it is not a finished dataset")
    manifest = parse_manifest(read(MANIFEST), MANIFEST)
    # Items wait on disk, so that a scene is read once however its items are ordered.
    with tempfile.TemporaryFile() as spill:
        offsets, verdict = _sort_out(store, manifest, spill)
        yield verdict
        for scene, starts in offsets.items():
            items = []
            for start in starts:
                spill.seek(start)
                items.append(Item.model_validate_json(spill.readline()))
            yield Verdict(checked=len(items), faults=tuple(_scene_faults(scene, items, read)))


def _sort_out(
    store: Readable, manifest: Manifest, spill: IO[bytes]
) -> tuple[dict[str, list[int]], Verdict]:
    offsets: defaultdict[str, list[int]] = defaultdict(list)
    faults: list[Fault] = []
    ids: set[str] = set()
    lines = Counter[str]()
    for split in SPLITS:
        name = f"{split}.jsonl"
        with contextlib.suppress(MissingKeyError), store.open(name) as stream:
            for number, raw in enumerate(stream, 1):
                if not (line := raw.removeprefix(b"\xef\xbb\xbf").strip()):
                    continue
                lines[split] += 1
                try:
                    item = Item.model_validate_json(line)
                except ValidationError as error:
                    reason = f"{name}: line {number}: {describe_invalid(error)}"
                    faults.append(Fault(item=_id_in(line), reason=reason))
                    continue
                if item.id in ids:
                    faults.append(Fault(item=item.id, reason="its id is used twice"))
                elif manifest.splits.get(item.scene) != split:
                    faults.append(
                        Fault(item=item.id, reason=f"its house does not belong in {name}")
                    )
                else:
                    ids.add(item.id)
                    offsets[item.scene].append(spill.tell())
                    spill.write(line + b"\n")
    settled = len(faults)
    for split, count in manifest.counts.by_split.items():
        if lines[split] != count:
            reason = f"{split}.jsonl has {lines[split]} items, but the manifest counts {count}"
            faults.append(Fault(reason=reason))
    return offsets, Verdict(checked=settled, faults=tuple(faults))


def _id_in(line: bytes) -> str | None:
    try:
        return str(json.loads(line)["id"])
    except (ValueError, TypeError, KeyError, RecursionError):
        return None


def _scene_faults(name: str, items: Sequence[Item], read: Read) -> Iterator[Fault]:
    path = f"scenes/{name}/scene.json"
    try:
        scene = import_scene(json.loads(read(path)), name)
    except (BadFileError, InputError, ValueError, RecursionError) as error:
        reason = str(error) if isinstance(error, BadFileError) else f"{path}: {error}"
        yield from (Fault(item=item.id, reason=reason) for item in items)
        return
    by_id = {clip.id: clip for clip in scene.clips}
    by_views = {clip.views: clip for clip in scene.clips}
    groups: defaultdict[Clip, list[Item]] = defaultdict(list)
    for item in items:
        clip = by_views.get(item.views) if item.clip is None else by_id.get(item.clip)
        if clip is None or item.rooms != clip.rooms:
            yield Fault(item=item.id, reason=f"its rooms and views are not a clip of {path}")
        else:
            groups[clip].append(item)
    layout_of = cache(partial(measure_layout, scene))
    for clip, group in groups.items():
        try:
            shown = Shown(scene, clip, read)
            witness = Witness(shown)
            facts, seen = _facts_from_files(shown, witness, layout_of)
            showing = Showing(scene, clip.rooms, witness.cameras, seen)
            check_described(clip, showing, read)
        except BadFileError as error:
            yield from (Fault(item=item.id, reason=str(error)) for item in group)
            continue
        for program in dict.fromkeys(item.program for item in group):
            own = [item for item in group if item.program == program]
            yield from _program_faults(program, own, facts, shown, witness, showing)


def _facts_from_files(
    shown: Shown, witness: Witness, layout_of: Callable[[tuple[str, ...]], Layout]
) -> tuple[Facts, Sightings]:
    scene, clip = shown.scene, shown.clip
    frames = witness.watching(read_view(scene, view, shown.read) for view in shown.views)
    seen = measure_sightings(
        scene, clip.rooms, frames, open_floor=clip.camera in WITH_FLOOR, rules=clip.rules
    )
    layout = layout_of(clip.rooms if clip.camera in OF_ROOMS else tuple(r.id for r in scene.rooms))
    facts = gather_facts(scene, layout, witness.cameras, seen, camera=clip.camera, rooms=clip.rooms)
    return phrased(facts, clip.camera, clip.rules), seen


def _program_faults(
    name: str, items: list[Item], facts: Facts, shown: Shown, witness: Witness, showing: Showing
) -> Iterator[Fault]:
    done = 0
    try:
        program = read_program(name, shown.read)
        check_served(shown.clip, showing, program)
        if facts.is_scan and (need := program_need(program)):
            raise BadFileError(f"its program cannot be asked of this scene: {UNMET[need]}")
        with open_program(program) as session:
            session.enter(facts.plain)
            for item in items:
                if reason := item_fault(item, session, facts, shown) or contradiction(
                    item, witness
                ):
                    yield Fault(item=item.id, reason=reason)
                done += 1
    except (BadFileError, ProgramError, ValidationError) as error:
        reason = describe_invalid(error) if isinstance(error, ValidationError) else str(error)
        yield from (Fault(item=item.id, reason=reason) for item in items[done:])
