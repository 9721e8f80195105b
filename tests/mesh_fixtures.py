"""One of our houses, written in each layout that a scene of meshes can come in."""

import json
from functools import cache

import numpy as np
import trimesh
from PIL import Image
from scipy.spatial.transform import Rotation
from trimesh.visual.material import PBRMaterial

from roomsight.inputs import put_houses
from roomsight.records.meshes import Framing
from roomsight.store import scratch_store
from svc_sim.assets import build_mesh
from svc_sim.geometry.camera import Camera, Lens
from svc_sim.houses import generate_house
from svc_sim.pipeline.loading import load_house
from svc_sim.render import World
from svc_sim.render.lighting import Lighting

TO_Y_UP = np.array([[1.0, 0, 0], [0, 0, 1], [0, -1, 0]])
FLOOR_M = 1.3
"""Scans seldom have their floor at zero."""
Y_UP = {"up": [0, 1, 0], "front": [0, 0, -1]}


@cache
def house(rooms=2):
    return World(generate_house(seed=0, number=1, rooms=rooms), detailed=False)


def linear(srgb):
    return np.where(srgb <= 0.04045, srgb / 12.92, ((srgb + 0.055) / 1.055) ** 2.4)


def as_trimesh(mesh, turn=TO_Y_UP, colors=None, lift=0.0):
    colors = linear(mesh.colors) * 255 if colors is None else colors
    colors = np.rint(np.broadcast_to(colors, mesh.vertices.shape)).astype(np.uint8)
    points = np.add(mesh.vertices, (0, 0, lift)) @ turn.T
    return trimesh.Trimesh(points, mesh.faces, vertex_colors=colors, process=False)


def with_picture(mesh, picture, uv):
    material = PBRMaterial(baseColorTexture=Image.fromarray(picture))
    mesh.visual = trimesh.visual.TextureVisuals(uv=uv, material=material)
    return mesh


def save_glb(path, named):
    """Each is a name and a mesh, and perhaps the name of its parent."""
    scene = trimesh.Scene()
    for name, mesh, *parent in named:
        scene.add_geometry(mesh, name, f"data {name}", *parent)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(scene.export(file_type="glb"))
    return path


def edit_header(path, change):
    data = path.read_bytes()
    end = 20 + int.from_bytes(data[12:16], "little")
    header = json.loads(data[20:end])
    change(header)
    text = json.dumps(header).encode()
    text += b" " * (-len(text) % 4)
    sizes = np.array([2, 20 + len(text) + len(data) - end, len(text)], "<u4").tobytes()
    path.write_bytes(b"glTF" + sizes + b"JSON" + text + data[end:])


def looking_along_x(x, y):
    return Camera.looking(Lens(80, 60), np.array([x, y, 1.5]), heading=0, tilt=0)


def save_json(path, document):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(document))
    return path


def labelled(world):
    """Each body, with what a dataset would call it. A doorway's frame is part of the wall."""
    names = {thing.index: thing.category for thing in world.scene.objects}
    return [
        (names.get(body.index, "wall").replace("doorway", "wall"), body) for body in world.bodies
    ]


def write_glb(folder, world, turn=TO_Y_UP, extra=()):
    named = [
        (f"{name.title().replace(' ', '')}.{number:03d}", as_trimesh(body.mesh, turn))
        for number, (name, body) in enumerate(labelled(world))
    ]
    return save_glb(folder / "flat.glb", [*named, *extra])


def write_hm3d(folder, world, textured=False):
    """With `textured`, the labels are in a picture, as from version 0.2."""
    inner, light, upright = folder / "00001-AbCdEf", Lighting(world), np.eye(3)
    rows, drawn, painted = ["HM3D Semantic Annotations"], [], []
    palette = np.random.default_rng(0).integers(30, 255, (16, 16, 3), np.uint8)
    for number, (name, body) in enumerate(labelled(world), 1):
        row, column = divmod(number, 16)
        color = palette[row, column]
        rows.append(f'{number},{bytes(color).hex().upper()},"{name}",0')
        lit = linear(light.lit_colors(body)) * 255
        drawn.append(as_trimesh(body.mesh, upright, lit, FLOOR_M))
        painted.append(as_trimesh(body.mesh, upright, color, FLOOR_M))
    semantic = trimesh.util.concatenate(painted)
    if textured:
        rows_down, columns = np.divmod(np.arange(1, len(painted) + 1), 16)
        spots = np.column_stack([columns + 0.5, 15.5 - rows_down]) / 16
        with_picture(
            semantic, palette, np.repeat(spots, [len(m.vertices) for m in painted], axis=0)
        )
    save_glb(inner / "AbCdEf.glb", [("chunk000", trimesh.util.concatenate(drawn))])
    save_glb(inner / "AbCdEf.semantic.glb", [("chunk000", semantic)])
    (inner / "AbCdEf.semantic.txt").write_text("\n".join(rows))
    stages = {"paths": {".glb": ["00001-AbCdEf/*.basis.glb"]}}
    save_json(folder / "hm3d_annotated.scene_dataset_config.json", {"stages": stages})
    return folder


def write_replica(folder, world):
    """Its faces are quads, as Replica's are: each triangle with its last side cut in two."""
    light, vertices, quads, objects = Lighting(world), [], [], []
    vertex = np.dtype([("at", "<f4", 3), ("color", "u1", 3)])
    quad = np.dtype([("count", "u1"), ("corners", "<u4", 4), ("object_id", "<u2")])
    for number, (name, body) in enumerate(labelled(world), 1):
        mesh, start = body.mesh, sum(map(len, vertices))
        values = np.column_stack([mesh.vertices, light.lit_colors(body) * 255])
        values = np.concatenate([values, values[mesh.faces[:, ::2]].mean(axis=1)])
        vertices.append(np.empty(len(values), vertex))
        vertices[-1]["at"], vertices[-1]["color"] = values[:, :3] - (0, 0, FLOOR_M), values[:, 3:]
        quads.append(np.empty(len(mesh.faces), quad))
        middles = len(mesh.vertices) + np.arange(len(mesh.faces))
        quads[-1]["count"], quads[-1]["object_id"] = 4, number
        quads[-1]["corners"] = np.column_stack([mesh.faces, middles]) + start
        box = {"center": [0, 0, 0], "sizes": np.ptp(mesh.vertices, axis=0).tolist()}
        name = name.replace(" ", "-")
        objects.append({"id": number, "class_name": name, "oriented_bbox": {"abb": box}})
    vertices, quads = np.concatenate(vertices), np.concatenate(quads)
    header = [
        *("ply", "format binary_little_endian 1.0", f"element vertex {len(vertices)}"),
        *(f"property float {axis}" for axis in "xyz"),
        *(f"property uchar {channel}" for channel in ("red", "green", "blue")),
        f"element face {len(quads)}",
        *("property list uint8 uint32 vertex_indices", "property uint16 object_id", "end_header\n"),
    ]
    inner = folder / "room_9" / "habitat"
    save_json(inner / "info_semantic.json", {"classes": [], "objects": [None, *objects]})
    data = "\n".join(header).encode() + vertices.tobytes() + quads.tobytes()
    (inner / "mesh_semantic.ply").write_bytes(data)
    return folder


def write_instances(folder, world, dataset="hssd-hab"):
    """HSSD stretches one template for each category, and has a table of their names.

    ReplicaCAD has a template for each object, named for it, and places the centres of boxes.
    """
    is_hssd = dataset.startswith("hssd")
    built = [as_trimesh(body.mesh) for name, body in labelled(world) if name == "wall"]
    save_glb(folder / "stages/shell.glb", [("geometry_wall", trimesh.util.concatenate(built))])
    save_json(folder / "stages/shell.stage_config.json", {"render_asset": "shell.glb", **Y_UP})
    sizes, instances, table = {}, [], ["id,name,wnsynsetkey,main_category,hasMultipleObjects"]
    for thing in world.scene.objects:
        if thing.category == "doorway":
            continue
        label = thing.category.replace(" ", "_")
        name = (
            label.encode().hex().ljust(40, "0")
            if is_hssd
            else f"frl_apartment_{label}_{thing.index}"
        )
        if name not in sizes:
            sizes[name] = np.array(thing.size)
            mesh = build_mesh(thing.category, thing.size, thing.style, thing.variant)
            path = folder / "objects" / name[0] / name
            save_glb(path.with_suffix(".glb"), [("0", as_trimesh(mesh, lift=thing.size[2] / 2))])
            save_json(path.with_suffix(".object_config.json"), {"render_asset": f"{name}.glb"})
            table.append(f'{name},"A product, 2 m",,{label},False')
        turn = np.array(thing.rotation)
        origin = thing.center - turn[:, 2] * thing.size[2] / 2 * is_hssd
        x, y, z, w = Rotation.from_matrix(TO_Y_UP @ turn @ TO_Y_UP.T).as_quat().tolist()
        instances.append(
            {
                "template_name": name,
                "translation": (TO_Y_UP @ origin).tolist(),
                "rotation": [w, x, y, z],
                "non_uniform_scale": (np.abs(TO_Y_UP) @ (thing.size / sizes[name])).tolist(),
                "motion_type": "STATIC",
            }
        )
    scene = {
        "stage_instance": {"template_name": "stages/shell"},
        "object_instances": instances,
        "default_lighting": "",
    }
    if is_hssd:
        scene["translation_origin"] = "asset_local"
        (folder / "semantics").mkdir()
        (folder / "semantics/objects.csv").write_text("\n".join(table))
    save_json(folder / "scenes/1234.scene_instance.json", scene)
    places = {"stages": "stages", "objects": "objects/*", "scene_instances": "scenes"}
    config = {key: {"paths": {".json": [place]}} for key, place in places.items()}
    return save_json(folder / f"{dataset}.scene_dataset_config.json", config)


LAYOUTS = {
    "glb": write_glb,
    "hm3d": write_hm3d,
    "hm3d-textured": lambda folder, world: write_hm3d(folder, world, textured=True),
    "replica": write_replica,
    "replicacad": lambda folder, world: write_instances(folder, world, "replicaCAD"),
    "hssd": write_instances,
}


def imported(path, **framing):
    with scratch_store() as store:
        (one,), _ = put_houses(store, [path], framing=Framing(**framing) if framing else None)
        return load_house(store, one, None)
