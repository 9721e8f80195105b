"""The step that renders one reel, and measures what its exported frames really show."""

from collections.abc import Iterator

from roomsight.cameras import FILMS, WITH_FLOOR, WITH_PARTS
from roomsight.hashing import hash_bytes
from roomsight.jobs.steps import Task, Workspace, data_prefix
from roomsight.records.base import Record
from roomsight.records.generation import Input
from roomsight.records.scene import Clip, Scene, View
from roomsight.store import Store
from svc_sim.cameras.sightings import RULES, Sightings, measure_sightings
from svc_sim.geometry.camera import Camera
from svc_sim.pipeline.reels import Take
from svc_sim.pipeline.survey import ClipRef, surveyed_world
from svc_sim.render.frame import encode_jpeg, encode_png
from svc_sim.render.gl import gl_fault
from svc_sim.render.studio import Studio
from svc_sim.render.video import encode_mp4
from svc_sim.render.world import Layers


class Filming(Record):
    clip: ClipRef
    renderer: str
    video: bool = False
    assets: Input | None = None


class Footage(Record):
    """Of one take."""

    clip: Clip
    views: list[View]
    seen: Sightings


class Rushes(Record):
    by_take: dict[str, Footage]


class Filmed(Record):
    frames: int
    bytes: int


def load_footage(store: Store, film_key: str) -> dict[str, Footage]:
    """By take."""
    return store.load(_footage_key(film_key), Rushes).by_take


def film(filming: Filming, workspace: Workspace) -> Filmed:
    store = workspace.store
    world = surveyed_world(store, filming.clip.survey, filming.assets)
    scene, reel = world.scene, filming.clip.plan(store)
    by_take, size = {}, 0
    # Takes with nothing moved go first, and so share one renderer and its lighting.
    in_order = sorted(reel.takes, key=lambda take: any(camera.moved for camera in take.cameras))
    with Studio(world, filming.renderer) as studio, workspace.output_files() as out:
        for take in in_order:
            by_take[take.id], written = _shoot(scene, take, studio, out, filming.video)
            size += written
    store.save(_footage_key(workspace.key), Rushes(by_take=by_take))
    return Filmed(frames=sum(len(take.cameras) for take in reel.takes), bytes=size)


def _shoot(
    scene: Scene, take: Take, studio: Studio, out: Store, video: bool
) -> tuple[Footage, int]:
    folder = f"scenes/{scene.id}"
    mp4 = f"{folder}/videos/{take.id}.mp4" if video and take.camera in FILMS else None
    views: list[View] = []
    jpegs: list[bytes] = []
    sizes: list[int] = []

    def put(path: str, data: bytes) -> str:
        out.put(path, data)
        sizes.append(len(data))
        return path

    def frames() -> Iterator[tuple[Camera, Layers]]:
        for number, camera in enumerate(take.cameras):
            frame = studio.render(camera, parts=take.camera in WITH_PARTS)
            layers, name, jpeg = frame.layers, f"{take.id}-{number:03d}", encode_jpeg(frame.rgb)
            parts = None
            if layers.parts is not None:
                parts = put(f"{folder}/parts/{name}.png", encode_png(layers.parts))
            if mp4:
                jpegs.append(jpeg)
            view = View(
                id=name,
                image=put(f"{folder}/images/{name}.jpg", jpeg),
                mask=put(f"{folder}/masks/{name}.png", encode_png(layers.ids)),
                depth=put(f"{folder}/depth/{name}.png", encode_png(layers.depth_mm)),
                image_sha256=hash_bytes(jpeg),
                parts=parts,
                part_names=layers.part_names,
                **dict(camera),
            )
            views.append(view)
            yield camera, layers

    seen = measure_sightings(scene, take.rooms, frames(), open_floor=take.camera in WITH_FLOOR)
    if mp4:
        put(mp4, encode_mp4(jpegs, views[0].width, views[0].height))
    names = tuple(view.id for view in views)
    clip = Clip(
        id=take.id,
        camera=take.camera,
        rooms=take.rooms,
        views=names,
        video=mp4,
        rules=RULES,
        capture=take.described.instruction if take.described else None,
        program=take.described.program.name if take.described else None,
    )
    return Footage(clip=clip, views=views, seen=seen), sum(sizes)


def _footage_key(film_key: str) -> str:
    return f"{data_prefix(film_key)}footage.json"


FILM = Task("sim.film", Filming, Filmed, film, warm_up=gl_fault)
