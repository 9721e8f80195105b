"""Feeds each reader spoilt copies of good files: `python -m tests.fuzzing ROUNDS [READER...]`.

A reader may accept a file or raise `InputError`. Anything else is a finding, kept in out/fuzz.
"""

import io
import json
import random
import sys
import tempfile
import traceback
import zipfile
from contextlib import suppress
from functools import partial
from pathlib import Path

import yaml

from roomsight import InputError
from roomsight.benchmarks import open_benchmark
from roomsight.benchmarks.replies import read_replies
from roomsight.benchmarks.survey import survey
from roomsight.inputs import put_houses
from roomsight.protocol_sets import load_draft, ready_file
from roomsight.reading.drawn_cases import case_of, case_rows, read_definition
from roomsight.reading.questions import read_exemplars
from roomsight.records.parsing import DrawingPicture
from roomsight.store import scratch_store
from svc_parser.registry import defined
from svc_sim.pipeline.loading import load_scene
from tests import mesh_fixtures, published_layouts, saved_tables
from tests.support import ROOT
from tests.svc_sim.assets.libraries import models
from tests.svc_sim.importers import houses

ODD_VALUES = (
    *(None, True, 0, -1, 1.5, 1e308, 10**30, float("nan"), float("inf")),
    *("", " ", "x", "-1", "²", "\ud800", "\0", "../..", "{", "a" * 5000),
    *([], [[]], [None], ["x"], [1, 2], {}, {"": {}}, {"x": "y"}),
)
ODD_BYTES = (
    *(bytes([byte]) for byte in b"\0\xff\r\n\t\"',;:[]{}&*!|-#\\"),
    *(b"\xef\xbb\xbf", b"1e999", b"9" * 5000, b"null", b"<<: ", b"!!int ", b"? ", b"\n---\n"),
)
SLOWER = {"houses": 5, "furniture": 5, "meshes": 40}
LAYOUTS = ("vsi", "mmsi", "space10", "viewspatial", "osr", "embspatial", "omnispatial", "provise")


def spoil_bytes(data, rng):
    for _ in range(rng.choice((1, 1, 2, 4))):
        start = rng.randrange(len(data) + 1)
        end = start + rng.choice((0, 1, 1, 3, 20, len(data)))
        middle = rng.choice((b"", rng.randbytes(1), rng.choice(ODD_BYTES), data[start:end] * 2))
        data = data[:start] + middle + data[end:]
    return data


def spoil_value(value, rng):
    if not (isinstance(value, list | dict) and value) or rng.random() < 0.12:
        return rng.choice(ODD_VALUES)
    copy = value.copy()
    key = rng.choice(list(copy) if isinstance(copy, dict) else range(len(copy)))
    if rng.random() < 0.1:
        del copy[key]
    else:
        copy[key] = spoil_value(copy[key], rng)
    return copy


def spoil(data, suffix, rng):
    """Mostly inside its container or syntax, so that the reader gets past the first check."""
    if rng.random() < 0.25:
        return spoil_bytes(data, rng)
    if data.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(io.BytesIO(), "w") as new:
            chosen, packed = rng.choice(old.namelist()), new.fp
            for name in old.namelist():
                part = old.read(name)
                new.writestr(name, spoil_bytes(part, rng) if name == chosen else part)
        return packed.getvalue()
    if suffix == ".glb":
        size = int.from_bytes(data[12:16], "little")
        header = spoil(data[20 : 20 + size], ".json", rng)
        rest = (header := header + b" " * (-len(header) % 4)) + data[20 + size :]
        sizes = b"".join(n.to_bytes(4, "little") for n in (len(rest) + 20, len(header)))
        return data[:8] + sizes + b"JSON" + rest
    if suffix == ".jsonl":
        rows = spoil_value([json.loads(line) for line in data.splitlines()], rng)
        return "\n".join(map(json.dumps, rows if isinstance(rows, list) else [rows])).encode()
    if suffix in (".json", ".yaml"):
        value = json.loads(data) if suffix == ".json" else yaml.safe_load(data)
        return json.dumps(spoil_value(value, rng)).encode()
    return spoil_bytes(data, rng)


def read_house(path):
    with scratch_store() as store:
        for house in put_houses(store, [path])[0]:
            load_scene(store, house, None)


def read_cases(path):
    for _, row in case_rows(path):
        case_of(row, path.parent, lambda data: DrawingPicture(key="inputs/a"), read_definition)


def read_protocol(path):
    defined(read_definition(path))


def read_benchmark(folder, _):
    list(open_benchmark(folder).items(pictures=True))


def read_meshes(folder, _):
    mesh_fixtures.imported(folder)


def targets(home, with_meshes):
    """A name, a reader, and a file that it takes."""
    put = published_layouts.put
    for kind, (read, header, *rows) in saved_tables.TABLES.items():
        (folder := home / kind).mkdir()
        yield kind, read, saved_tables.save_text(folder / "a.csv", [header, *rows], ";")
        yield kind, read, saved_tables.save_book(folder / "a.xlsx", [header, *rows])
        records = [dict(zip(header, row, strict=True)) for row in rows]
        for name in ("a.json", "a.jsonl") * (kind != "models"):
            put(folder / name, records)
            yield kind, read, folder / name
    text = b"Q: Which is nearer?\nA. bed\nB. desk\nA: A\n\nQ: How many chairs?\nA: 2\n"
    case = {"id": 1, "protocol": "label_code", "source": "a.png", "answer": "a.png"}
    case["params"] = {"labels": ["A", "B"], "choices": {"A": "x"}, "points": [[0.1, 0.2]]}
    put(home / "a.png", published_layouts.picture())
    for kind, read, name, content in (
        ("exemplars", read_exemplars, "a.txt", text),
        ("replies", lambda path: list(read_replies(path)), "r.json", {"1": "A", "2": {"pred": 2}}),
        ("cases", read_cases, "cases.jsonl", [case, case]),
        ("survey", survey, "s.json", {"rows": [case, case]}),
        ("models", saved_tables.read_models, "m.yaml", ROOT / "examples/models.yaml"),
        ("protocols", read_protocol, "p.yaml", ROOT / "examples/protocols/box.yaml"),
        ("sets", load_draft, "set.yaml", ready_file("sat")),
        ("houses", read_house, "procthor.json", houses.procthor_house()),
        ("houses", read_house, "holodeck.json", houses.holodeck_house()),
        ("houses", read_house, "vsi.json", houses.vsi_scene()),
    ):
        put(home / name, content.read_bytes() if isinstance(content, Path) else content)
        yield kind, read, home / name
    for layout in LAYOUTS:
        getattr(published_layouts, layout)(folder := home / layout)
        yield "layouts", partial(read_benchmark, folder), open_benchmark(folder).files[0]
    folder = models.write_folder(home / "furniture", ("chair", models.glb(models.chair())))
    yield "furniture", lambda path: models.library_of(path.parent), folder / "0.glb"
    sh3f = models.write_sh3f(home / "a.sh3f", ("Chair", models.obj(models.chair())))
    yield "furniture", models.library_of, sh3f
    if with_meshes:
        yield from mesh_targets(home)


def mesh_targets(home):
    world = mesh_fixtures.house(1)
    yield "meshes", mesh_fixtures.imported, mesh_fixtures.write_glb(home / "glb", world)
    for write, patterns in (
        (mesh_fixtures.write_hm3d, ["*.txt"]),
        (mesh_fixtures.write_replica, ["*semantic.json", "*.ply"]),
        (mesh_fixtures.write_instances, ["*instance.json", "*object_config.json", "*.csv"]),
    ):
        write(folder := home / write.__name__, world)
        for file in (min(folder.rglob(pattern)) for pattern in patterns):
            yield "meshes", partial(read_meshes, folder), file


def findings(rounds, kinds=(), seed=0):
    """Each is a file's name and bytes, and the traceback. One is kept for each line that raised."""
    found = {}
    with tempfile.TemporaryDirectory() as home:
        for kind, read, path in targets(Path(home), with_meshes=rounds >= 100):
            if kinds and kind not in kinds:
                continue
            good, rng = path.read_bytes(), random.Random(f"{seed} {kind} {path.name}")
            read(path)
            for _ in range(max(1, rounds // SLOWER.get(kind, 1))):
                path.write_bytes(data := spoil(good, path.suffix, rng))
                try:
                    with suppress(InputError):
                        read(path)
                except Exception as error:
                    line = traceback.extract_tb(error.__traceback__)[-1]
                    told = traceback.format_exc(-3, chain=False)
                    found.setdefault((line.filename, line.lineno), (path.name, data, told))
            path.write_bytes(good)
    return list(found.values())


if __name__ == "__main__":
    print(f"Seed {(seed := random.randrange(10**6))}")
    faults = findings(int(sys.argv[1]), sys.argv[2:], seed)
    for number, (name, data, told) in enumerate(faults):
        published_layouts.put(kept := Path(f"out/fuzz/{seed}-{number}-{name}"), data)
        print(f"{kept}\n{told[-900:]}")
    sys.exit(bool(faults))
