"""Saved answers of any kind, put in the store: replies, drawings, or an earlier run's."""

from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from roomsight.benchmarks.layout import columns
from roomsight.benchmarks.media import Media
from roomsight.benchmarks.opening import Benchmark
from roomsight.benchmarks.pictures import is_picture
from roomsight.benchmarks.replies import read_replies
from roomsight.benchmarks.rows import as_id, column_names, stream_rows
from roomsight.benchmarks.staging import put_lines
from roomsight.errors import InputError
from roomsight.hashing import hash_bytes
from roomsight.inputs import INPUTS_PREFIX
from roomsight.records.evaluation import SavedAnswer
from roomsight.records.scoring import SavedReply
from roomsight.run import Run
from roomsight.store import Store

_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")
_PROVISE_MARK = "_generated"
_COLUMNS = columns("", "id", id="question_id sample_id index", drawing="generated_image image")
_ROWS_PEEKED = 200
Drawings = list[tuple[str, str | None]]
"""Ids, each with its picture's path from the folder of the predictions."""


def find_drawings(path: Path) -> Drawings | None:
    """None if the file holds replies in words."""
    if path.is_dir():
        return _in_folder(path)
    names = column_names(path)
    if names & {"drawing", "generated_image"} and (listed := _in_column(path)):
        return listed
    try:
        first = [one.reply for one in islice(read_replies(path), _ROWS_PEEKED) if one.reply]
    except InputError:
        # Beside a reply, `image` is the question's own picture.
        if "image" in names and "question" not in names and (listed := _in_column(path)):
            return listed
        raise
    if first and all(reply.strip().lower().endswith(_SUFFIXES) for reply in first):
        return [(one.id, one.reply) for one in read_replies(path)]
    return None


def stage_replies(store: Store, path: Path, benchmark: Benchmark | None = None) -> str:
    def has_places() -> bool:
        items = benchmark.items(brief=True) if benchmark else ()
        return any(item.form in ("points", "mask", "path", "box") for item in items)

    return _put_answers(store, read_replies(path, has_places))


def stage_drawings(store: Store, path: Path, drawings: Drawings) -> str:
    folder = (path if path.is_dir() else path.parent).resolve()
    media = Media([folder])

    def staged(name: str, given: str | None) -> SavedAnswer:
        if not given:
            return SavedAnswer(id=name)
        place = Path(given.strip())
        if place.is_absolute() and place.resolve().is_relative_to(folder):
            place = place.resolve().relative_to(folder)
        try:
            data = media.read(media.name(place))
        except InputError:
            raise InputError(
                f"{path}: the drawing for {name}, {given[:200]!r}, is outside this file's folder"
            ) from None
        if key := _put(store, data):
            return SavedAnswer(id=name, drawing=key)
        return SavedAnswer(id=name, reason=f"{place.as_posix()[:200]} is missing or unreadable")

    answers = [staged(*row) for row in drawings]
    if not any(answer.drawing for answer in answers):
        cause = next((answer.reason for answer in answers if answer.reason), "")
        raise InputError(f"{path}: none of its drawings can be read: {cause}")
    return _put_answers(store, answers)


def stage_run(store: Store, run: Run) -> str:
    def answers() -> Iterator[SavedAnswer]:
        for item in run:
            file = run.file(item.drawing)
            if item.drawing and not file:
                raise InputError(f"{run.path}: the drawing for {item.id} is missing")
            yield SavedAnswer(
                id=item.id,
                reply=item.reply,
                drawing=_put(store, file.read_bytes()) if file else None,
                reason=item.reason if item.ending == "generation_failure" else "",
                call=item.call,
            )

    return _put_answers(store, answers())


def _in_folder(folder: Path) -> Drawings:
    files = sorted(
        file
        for file in folder.rglob("*")
        if file.suffix.lower() in _SUFFIXES and not file.name.startswith(".")
    )
    if not files:
        raise InputError(f"{folder}: is neither a finished run nor a folder of drawings")
    files = [file for file in files if file.stem.endswith(_PROVISE_MARK)] or files
    return [(f.stem.removesuffix(_PROVISE_MARK), f.relative_to(folder).as_posix()) for f in files]


def _in_column(path: Path) -> Drawings | None:
    listed: Drawings = []
    for row in stream_rows(path, _COLUMNS):
        given = row.cells.get("drawing")
        if given is not None and not isinstance(given, str):
            raise InputError(f"{row.place}: 'drawing' should be the path of a picture")
        listed.append((as_id(row.cells["id"], row.place), given))
    return listed if any(given for _, given in listed) else None


def _put(store: Store, data: bytes | None) -> str | None:
    if not data or not is_picture(data):
        return None
    store.put(key := INPUTS_PREFIX + hash_bytes(data), data)
    return key


def _put_answers(store: Store, answers: Iterable[SavedReply]) -> str:
    return put_lines(store, (answer.model_dump_json(exclude_defaults=True) for answer in answers))
