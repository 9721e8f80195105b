"""The step that renders one clip, and measures what its exported frames really show."""

from collections.abc import Iterator

from roomsight.hashing import hash_bytes
from roomsight.jobs.steps import Task, Workspace, data_prefix
from roomsight.records.base import Record
from roomsight.records.scene import View
from roomsight.store import Store
from svc_sim.cameras.sightings import Sightings, measure_sightings
from svc_sim.geometry.camera import Camera
from svc_sim.pipeline.survey import ClipRef, surveyed_scene
from svc_sim.render import World, open_renderer
from svc_sim.render.frame import encode_jpeg, encode_png
from svc_sim.render.world import Layers


class Filming(Record):
    clip: ClipRef
    renderer: str


class Footage(Record):
    views: list[View]
    seen: Sightings


class Filmed(Record):
    frames: int
    bytes: int


def load_footage(store: Store, film_key: str) -> Footage:
    return store.load(_footage_key(film_key), Footage)


def film(filming: Filming, workspace: Workspace) -> Filmed:
    store = workspace.store
    scene, plan = surveyed_scene(store, filming.clip.survey), filming.clip.plan(store)
    views: list[View] = []
    sizes: list[int] = []

    def frames() -> Iterator[tuple[Camera, Layers]]:
        with (
            open_renderer(World(scene), filming.renderer) as renderer,
            workspace.output_files() as out,
        ):
            for number, camera in enumerate(plan.cameras):
                frame = renderer.render(camera)
                name = f"{filming.clip.clip}-{number:03d}"
                jpeg = encode_jpeg(frame.rgb)
                files = {
                    f"scenes/{scene.id}/images/{name}.jpg": jpeg,
                    f"scenes/{scene.id}/masks/{name}.png": encode_png(frame.layers.ids),
                    f"scenes/{scene.id}/depth/{name}.png": encode_png(frame.layers.depth_mm),
                }
                for path, data in files.items():
                    out.put(path, data)
                    sizes.append(len(data))
                paths = dict(zip(("image", "mask", "depth"), files, strict=True))
                fields = {"id": name, "image_sha256": hash_bytes(jpeg), **paths, **dict(camera)}
                views.append(View.model_validate(fields))
                yield camera, frame.layers

    seen = measure_sightings(scene, plan.layout.rooms, frames())
    store.save(_footage_key(workspace.key), Footage(views=views, seen=seen))
    return Filmed(frames=len(views), bytes=sum(sizes))


def _footage_key(film_key: str) -> str:
    return f"{data_prefix(film_key)}footage.json"


FILM = Task("sim.film", Filming, Filmed, film)
