"""Small models of our own making, as GLB and Sweet Home 3D files. Their y is up and z is front."""

import io
import json
import struct
import zipfile

import numpy as np
import trimesh
from PIL import Image

from svc_sim.assets.libraries import Library
from svc_sim.assets.libraries.converting import convert

RED, GREEN, BLUE, YELLOW = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 0)


def block(low, high):
    return trimesh.creation.box(bounds=np.array([low, high], float))


def chair():
    """Its back is behind, and it has one arm, on its own left."""
    seat = block((-0.23, 0, -0.25), (0.23, 0.45, 0.25))
    back = block((-0.23, 0.45, -0.25), (0.23, 0.88, -0.2))
    arm = block((0.18, 0.45, -0.2), (0.23, 0.65, 0.1))
    return trimesh.util.concatenate([seat, back, arm])


def table():
    top = block((-0.75, 0.7, -0.45), (0.75, 0.75, 0.45))
    return trimesh.util.concatenate([top, block((-0.1, 0, -0.1), (0.1, 0.7, 0.1))])


def sofa(seat_m):
    seat = block((-1, 0, -0.45), (1, seat_m, 0.45))
    return trimesh.util.concatenate([seat, block((-1, 0, -0.46), (1, 0.86, -0.3))])


def quarters():
    """Red and green above, blue and yellow below."""
    pixels = np.array([[RED, GREEN], [BLUE, YELLOW]], np.uint8).repeat(32, 0).repeat(32, 1)
    return Image.fromarray(pixels)


def painting():
    mesh = block((0, 0, 0), (0.75, 0.6, 0.03))
    material = trimesh.visual.material.PBRMaterial(baseColorTexture=quarters())
    uv = mesh.vertices[:, :2] / (0.75, 0.6)
    mesh.visual = trimesh.visual.TextureVisuals(uv=uv, material=material)
    return mesh


def tinted(mesh, rgba):
    mode = "BLEND" if rgba[3] < 255 else "OPAQUE"
    material = trimesh.visual.material.PBRMaterial(baseColorFactor=rgba, alphaMode=mode)
    mesh.visual = trimesh.visual.TextureVisuals(material=material)
    return mesh


def glb(*meshes):
    return trimesh.Scene(list(meshes)).export(file_type="glb")


def with_header(data, change):
    """A GLB file after `change` has edited its JSON."""
    end = 20 + struct.unpack_from("<I", data, 12)[0]
    header = json.loads(data[20:end])
    change(header)
    text = json.dumps(header).encode()
    text += b" " * (-len(text) % 4)
    body = struct.pack("<I4s", len(text), b"JSON") + text + data[end:]
    return struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body


def write_folder(folder, *rows):
    """Each row is a category, a GLB file's bytes, and perhaps more columns."""
    folder.mkdir(parents=True, exist_ok=True)
    listed = []
    for number, (category, data, *more) in enumerate(rows):
        (folder / f"{number}.glb").write_bytes(data)
        row = {"file": f"{number}.glb", "category": category, "author": "Ada", "licence": "CC0"}
        listed.append(row | dict(*more))
    (folder / "catalogue.json").write_text(json.dumps(listed))
    return folder


def write_sh3f(path, *pieces, files=()):
    """Each piece is a name, an OBJ text, and perhaps more properties."""
    lines = ["license=CC BY 3.0", "provider=Example"]
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for number, (name, obj, *more) in enumerate(pieces, 1):
            archive.writestr(f"models/{number}.obj", obj)
            fields = {"id": f"Example#{number}", "name": name, "model": f"/models/{number}.obj"}
            fields |= {"depth": 50, "width": 46, "height": 88, "creator": "Ren\xe9e"} | dict(*more)
            lines += [f"{key}#{number}={value}" for key, value in fields.items()]
        archive.writestr("PluginFurnitureCatalog.properties", "\r\n".join(lines).encode("latin-1"))
        for name, data in dict(files).items():
            archive.writestr(name, data)
    return path


def obj(mesh):
    return trimesh.exchange.obj.export_obj(mesh, include_normals=False, include_color=False)


def library_bytes(path):
    file = io.BytesIO()
    convert([path], file, lambda _: None)
    return file.getvalue()


def library_of(path):
    return Library("mine", library_bytes(path))


def is_our_chair(mesh):
    """The back is at -x, and the arm at +y."""
    x, y, z = mesh.vertices.T
    return (x[z > 0.49] < -0.39).all() and (y[(z > 0.2) & (z < 0.3)] > 0.35).all()
