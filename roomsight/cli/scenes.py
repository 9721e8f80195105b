"""Looking at a user's scenes."""

import argparse
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from roomsight.cli.flags import Commands, add_command

if TYPE_CHECKING:
    from roomsight.records.generation import Skipped
    from roomsight.records.meshes import Inspection

SOURCES = "ProcTHOR, Holodeck, scene.json or GLB files, Habitat datasets, or folders of them"
ASSET_SIZES = "exact sizes for imported houses' assets, in place of estimates"
_NAMES_SHOWN, _REASONS_SHOWN = 8, 12


def add_commands(commands: Commands) -> None:
    does = "draw your scenes' plans and some views, and list what was not understood"
    parser = add_command(commands, "scenes", does, "inspect room.glb --out out/room")
    parser.add_argument("action", choices=("inspect",))
    parser.add_argument("scenes", metavar="PATH", nargs="+", help=SOURCES)
    parser.add_argument("--out", metavar="DIR", help="a new or empty folder (default: inspection)")
    parser.add_argument("--max-scenes", type=int, metavar="N", help="default: 10")
    add_reading(parser)
    parser.set_defaults(run=_inspect)


def add_reading(group: "argparse._ActionsContainer") -> None:
    group.add_argument("--asset-sizes", metavar="FILE", help=ASSET_SIZES)
    group.add_argument(
        "--scene-up",
        type=str.lower,
        metavar="AXIS",
        help="of mesh files, as in --scene-up=z or =-y (default: their format's)",
    )
    group.add_argument(
        "--scene-unit",
        type=str.lower,
        metavar="UNIT",
        help="of mesh files: m, cm, mm, in or ft (default: m)",
    )


def _inspect(action: str, server: str | None, as_json: bool, **options: Any) -> int:
    from roomsight.cli.display import progress_display, show
    from roomsight.cli.score_tables import warn
    from roomsight.client import Client
    from roomsight.client.inspecting import SHEET

    with progress_display() as on_progress:
        found = Client(server, on_progress=on_progress).inspect_scenes(**options)
    for one in found.scenes:
        sheet = found.out / one.scene / SHEET
        fields = one.model_dump(exclude={"scene_file"}) | {"sheet": str(sheet)}
        show(fields if as_json else "\n".join([*_lines(one), f"  Open {sheet}"]))
    warn([f"Skipped {one.what}: {one.reason}" for one in found.unreadable])
    return 1 if found.unreadable else 0


def _lines(one: "Inspection") -> Iterator[str]:
    rooms = "area" if one.declined else "room"
    yield (
        f"{one.scene} ({one.origin}): {one.rooms} {rooms}{'s' * (one.rooms != 1)}, "
        f"{len(one.categories)} objects to ask about"
    )
    yield "  " + ", ".join(f"{name} {n}" for name, n in Counter(one.categories).most_common())
    for title, rows in (
        ("Not understood", one.not_understood),
        ("Families declined", one.declined),
    ):
        if rows:
            yield f"  {title}:"
            yield from _by_reason(rows)


def _by_reason(rows: Iterable["Skipped"]) -> Iterator[str]:
    grouped: dict[str, list[str]] = {}
    for row in rows:
        grouped.setdefault(row.reason, []).append(row.what)
    for reason, names in list(grouped.items())[:_REASONS_SHOWN]:
        more = f" and {len(names) - _NAMES_SHOWN} more" if len(names) > _NAMES_SHOWN else ""
        yield f"    {', '.join(names[:_NAMES_SHOWN])}{more}: {reason}"
    if len(grouped) > _REASONS_SHOWN:
        yield "    ... and more; --json lists them all."
