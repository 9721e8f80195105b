"""`roomsight models`: listing, trying and asking models."""

import argparse
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from roomsight.cli.flags import Commands, add_command, add_model, add_paths

if TYPE_CHECKING:
    from roomsight.records.llm import ModelReply


def add_commands(commands: Commands) -> None:
    does = "list, try and ask language and image models"
    actions = add_command(commands, "models", does, "test --model coder", False).add_subparsers(
        metavar="ACTION", required=True
    )

    def add(name: str, does: str, example: str, run: Any) -> argparse.ArgumentParser:
        parser = add_command(actions, name, does, example)
        parser.set_defaults(run=run)
        if run not in (_list, _usage):
            add_model(parser, "the model")
        return parser

    add("list", "list the models file; no endpoint is called", "", _list)
    add("usage", "show each model's calls, tokens and spending so far", "", _usage)
    test = add("test", "check that a model answers", "--model coder", _test)
    test.add_argument(
        "--can",
        nargs="+",
        choices=("chat", "schema", "images", "edit", "embed"),
        help="what to try (default: chat and schema, or what the model is for)",
    )
    ask = add("ask", "ask one question", '"What is here?" --files room.jpg --model vision', _ask)
    ask.add_argument("prompt", metavar="TEXT")
    add_paths(ask, "--files", "images or videos to show")
    edit = add("edit", "edit an image", '"Circle the sofa" --files a.jpg --out b.png', _edit)
    edit.add_argument("prompt", metavar="TEXT")
    add_paths(edit, "--files", "the image, then any others to refer to", required=True)
    edit.add_argument("--out", metavar="FILE", required=True, help="a new .png or .jpg file")
    batch = add("batch", "ask each row of a file", "rows.csv --out out/b --model coder", _batch)
    batch.add_argument("prompts", metavar="FILE", help="rows of prompt; also id, system, images")
    batch.add_argument("--out", metavar="DIR", required=True, help="for replies.jsonl")
    batch.add_argument("--workers", metavar="N", type=int, default=1, help="local processes (1)")
    for parser in (ask, batch):
        parser.add_argument("--schema", metavar="FILE", help="a JSON Schema for the reply to fit")
        parser.add_argument("--max-tokens", metavar="N", type=int, default=1024, help="(1024)")


def _list(as_json: bool, server: str | None) -> int:
    from roomsight import Client

    models = Client(server).models()
    if not models:
        print("No models are named yet. docs/models.md shows how.", file=sys.stderr)
    rows = [(one.name, one.backend, one.model, ", ".join(one.abilities)) for one in models]
    _show_all(models, ("name", "back end", "model", "abilities"), rows, as_json)
    return 0


def _usage(as_json: bool, server: str | None) -> int:
    from roomsight import Client

    used = Client(server).model_usage()
    if not used:
        print("No model has been called yet.", file=sys.stderr)
    rows = [
        (
            one.name,
            *(f"{count:,}" for count in (one.calls, one.prompt_tokens, one.completion_tokens)),
            f"${one.cost:.2f}",
            "none" if one.spending_cap is None else f"${one.spending_cap:.2f}",
        )
        for one in used
    ]
    _show_all(used, ("name", "calls", "tokens in", "tokens out", "spent", "cap"), rows, as_json)
    return 0


def _test(as_json: bool, server: str | None, can: list[str] | None, **model: Any) -> int:
    import io

    from PIL import Image

    from roomsight import Client
    from roomsight.cli.display import show

    client, red = Client(server), io.BytesIO()
    Image.new("RGB", (256, 256), "red").save(red, "PNG")
    total = {"type": "object", "properties": {"sum": {"type": "integer"}}, "required": ["sum"]}
    brief = {"max_tokens": 256, **model}
    trials: dict[str, Callable[[], ModelReply]] = {
        "chat": lambda: client.ask("Say hello, in one word.", **brief),
        "schema": lambda: client.ask('Add 2 and 3. Reply as {"sum": N}.', schema=total, **brief),
        "images": lambda: client.ask("Name this colour.", files=[red.getvalue()], **brief),
        "edit": lambda: client.edit_image("Add a blue dot.", [red.getvalue()], **model),
        "embed": lambda: client.embed(["a sofa"], **model),
    }
    abilities = client.describe_model(**model).abilities
    usual = ["chat", "schema"] if "chat" in abilities else [a for a in abilities if a in trials]
    status = 0
    for name in can or usual:
        reply = trials[name]()
        said = reply.detail or " ".join(getattr(reply, "text", "").split())[:60]
        line = f"{name:<7}{reply.status:<16}{reply.seconds:6.1f} s  {said}".rstrip()
        show({"test": name, **_fields(reply)} if as_json else line)
        status |= not reply.ok
        if reply.is_fatal or reply.is_passing:
            break
    return status


def _ask(
    as_json: bool, server: str | None, files: list[str] | None, schema: str | None, **asked: Any
) -> int:
    from roomsight import Client

    reply = Client(server).ask(files=files or (), schema=_read_schema(schema), **asked)
    return _report(reply, reply.text, as_json)


def _edit(as_json: bool, server: str | None, files: list[str], out: str, **asked: Any) -> int:
    import io

    from PIL import Image

    from roomsight import Client, InputError

    path = Path(out)
    if path.exists() or path.suffix.lower() not in (".png", ".jpg", ".jpeg", ".webp"):
        raise InputError(f"{out}: should be a new file, ending in .png, .jpg or .webp")
    path.parent.mkdir(parents=True, exist_ok=True)
    reply = Client(server).edit_image(images=files, **asked)
    if reply.image:
        Image.open(io.BytesIO(reply.image)).convert("RGB").save(path)
    return _report(reply, out if reply.image else reply.text, as_json)


def _batch(
    as_json: bool, server: str | None, workers: int, schema: str | None, out: str, **asked: Any
) -> int:
    from roomsight import Client
    from roomsight.cli.display import progress_display, show

    with progress_display() as on_progress:
        client = Client(server, workers=workers, on_progress=on_progress)
        rows = client.ask_all(out=out, schema=_read_schema(schema), **asked)
    counts = dict(Counter(row.get("status") for row in rows).most_common())
    file = str(Path(out) / "replies.jsonl")
    told = ", ".join(f"{count} {status}" for status, count in counts.items())
    show(
        {"file": file, "replies": len(rows), "by_status": counts} if as_json else f"{file}: {told}"
    )
    return 0


def _read_schema(path: str | None) -> dict[str, Any] | None:
    from roomsight.errors import InputError
    from roomsight.reading.text import parse_json, read_text

    schema = None if path is None else parse_json(read_text(Path(path)), Path(path))
    if path is not None and not isinstance(schema, dict):
        raise InputError(f"{path}: should be a JSON Schema object")
    return schema


def _fields(reply: "ModelReply") -> dict[str, Any]:
    return reply.model_dump(mode="json", exclude={"image", "key", "vectors", "cached"})


def _report(reply: "ModelReply", result: str, as_json: bool) -> int:
    from roomsight.cli.display import printable, show

    if as_json or result:
        show(_fields(reply) if as_json else result)
    if not reply.ok:
        print(printable(f"roomsight models: {reply.status}: {reply.detail}"), file=sys.stderr)
    return 0 if reply.ok else 1


def _show_all(
    records: Sequence[Any], head: Sequence[str], rows: Sequence[Sequence[str]], as_json: bool
) -> None:
    from roomsight.cli.display import show

    if as_json:
        for record in records:
            show(record.model_dump(mode="json"))
    elif rows:
        widths = [max(map(len, column)) for column in zip(head, *rows, strict=True)]
        for row in (head, *rows):
            show("  ".join(map(str.ljust, row, widths)).rstrip())
