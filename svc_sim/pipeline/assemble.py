"""The step that writes one house's `scene.json` and its chosen items."""

from roomsight.jobs.steps import Task, Workspace, data_prefix
from roomsight.records.base import Record
from roomsight.records.item import Item
from roomsight.records.scene import Clip, View
from svc_sim.pipeline.film import load_footage
from svc_sim.pipeline.propose import load_proposals
from svc_sim.pipeline.select import load_picks
from svc_sim.pipeline.survey import ClipRef, surveyed_scene
from svc_sim.pipeline.synthesize import Order


class UsedClip(Record):
    clip: str
    film: str
    proposals: str


class Assembling(Record):
    survey: str
    selection: str
    camera: str
    clips: list[UsedClip]
    orders: list[Order]


class Assembled(Record):
    items: int
    images: int


def items_key(assemble_key: str) -> str:
    return f"{data_prefix(assemble_key)}items.jsonl"


def assemble(assembling: Assembling, workspace: Workspace) -> Assembled:
    store = workspace.store
    scene = surveyed_scene(store, assembling.survey)
    picks = set(load_picks(store, assembling.selection, scene.id))
    views: list[View] = []
    clips: list[Clip] = []
    items: list[Item] = []
    for used in assembling.clips:
        own = load_footage(store, used.film).views
        rooms = ClipRef(survey=assembling.survey, clip=used.clip).plan(store).layout.rooms
        view_ids = tuple(view.id for view in own)
        views += own
        clips.append(Clip(id=used.clip, camera=assembling.camera, rooms=rooms, views=view_ids))
        proposals = load_proposals(store, used.proposals)
        for order in assembling.orders:
            first_exemplar = next(iter(order.exemplars.values()), None)
            items += [
                Item(
                    id=f"{scene.id}-{one.id}",
                    scene=scene.id,
                    family=order.family,
                    program=order.kind.program.name,
                    exemplar=order.exemplars.get(one.wording, first_exemplar),
                    question=one.question,
                    options=one.options,
                    answer=one.answer,
                    unit=order.unit,
                    rationale=one.rationale,
                    images=tuple(view.image for view in own),
                    views=view_ids,
                    objects=one.objects,
                    evidence=one.evidence,
                    rooms=rooms,
                    binding=one.binding,
                )
                for one in proposals[order.kind.name].candidates
                if one.id in picks
            ]
    filmed = scene.model_copy(update={"views": tuple(views), "clips": tuple(clips)})
    with workspace.output_files() as out:
        out.save(f"scenes/{scene.id}/scene.json", filmed)
    lines = (item.model_dump_json() + "\n" for item in sorted(items, key=lambda item: item.id))
    store.put(items_key(workspace.key), "".join(lines).encode())
    return Assembled(items=len(items), images=len(views))


ASSEMBLE = Task("sim.assemble", Assembling, Assembled, assemble)
