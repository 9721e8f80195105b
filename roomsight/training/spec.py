"""From datasets and the user's options to a training's spec."""

import os
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from roomsight.benchmarks import open_benchmark
from roomsight.benchmarks.sampling import sample
from roomsight.dataset import Dataset, StrPath
from roomsight.errors import InputError, describe_invalid
from roomsight.exporting.houses import houses_of
from roomsight.exporting.labels import read_labels
from roomsight.hashing import hash_bytes, hash_values
from roomsight.inputs import INPUTS_PREFIX
from roomsight.records.training import (
    TRAINING_FILE,
    WEIGHTS_FILE,
    AdapterRecord,
    TrainSettings,
    TrainSpec,
)
from roomsight.store import Store
from roomsight.training.examples import stage_examples, stage_questions
from roomsight.training.recipes import RECIPES
from roomsight.training.result import Training, read_adapter


@dataclass(frozen=True)
class Start:
    """An earlier adapter."""

    folder: Path
    record: AdapterRecord


@dataclass(frozen=True)
class Staged:
    spec: TrainSpec
    test: Dataset | None
    test_families: tuple[str, ...]
    notes: tuple[str, ...]


def settings_from(
    given: Mapping[str, Any], recipe: str | None
) -> tuple[TrainSettings, Start | None]:
    """What is given comes first, then an earlier adapter's settings, then the recipe's."""
    if recipe is not None and recipe not in RECIPES:
        raise InputError(f"there is no recipe {recipe!r}; use {' or '.join(RECIPES)}")
    fields = {**RECIPES.get(recipe or "", {}), **given}
    name = os.fspath(fields.get("model", "")).strip().removeprefix("hf:")
    if not name:
        raise InputError("give --model ORG/NAME, a folder of weights or an adapter, or --recipe")
    folder, start = Path(os.path.expanduser(name)), None  # noqa: PTH111 (`Path` may raise)
    if os.path.isdir(folder):  # noqa: PTH112 (`Path` raises for a long name)
        folder = Training(folder).adapter if (folder / TRAINING_FILE).is_file() else folder
        name = str(folder.resolve())
        if (folder / "adapter_config.json").is_file():
            start = Start(folder, read_adapter(folder))
    elif name.startswith((".", "/", "~")) or name.count("/") > 1:
        raise InputError(f"{name}: no such folder")
    fields["model"] = name
    if start:
        earlier = start.record.settings
        fixed = earlier.model_dump(include={"rank", "tune_vision"})
        if clash := next((key for key in fixed if given.get(key, fixed[key]) != fixed[key]), None):
            raise InputError(f"{start.folder}: its {clash} is {fixed[clash]}, which cannot change")
        shown = earlier.model_dump(include={"frames", "max_pixels"}, exclude_none=True)
        fields |= {**shown, **given, **fixed, "model": earlier.model}
        fields["model_labelled"] = fields.get("model_labelled") or earlier.model_labelled
    try:
        return TrainSettings.model_validate(fields), start
    except ValidationError as error:
        raise InputError(describe_invalid(error)) from None


def stage_training(
    store: Store,
    datasets: Sequence[Dataset],
    test: Dataset | None,
    settings: TrainSettings,
    start: Start | None,
    labels: StrPath | None,
) -> Staged:
    """No house that any of the datasets keeps for val or test is trained on."""
    known = {family for dataset in datasets for family in dataset.manifest.counts.by_family}
    if wrong := sorted(set(settings.families) - known):
        raise InputError(f"there is no family {wrong[0]!r} (there are: {', '.join(sorted(known))})")
    if labels is not None and (len(datasets) > 1 or settings.answers == "worked"):
        raise InputError("--labels holds short answers to one dataset: give only that, not worked")
    labelled = None if labels is None else read_labels(Path(labels))
    given = [*datasets, *([] if test is None else [test])]
    held_out = {house for one in given for house in houses_of(one, "val", "test").values()}
    test, families = _test_of(datasets if test is None else [test], settings)
    earlier = set(start.record.houses if start else ())
    if start and test and (seen := earlier & set(houses_of(test, "test").values())):
        raise InputError(
            f"{start.folder}: was tuned on {len(seen):,} of the test houses of {test.path}. "
            "Give another --test, or --test-items 0"
        )
    examples = stage_examples(store, datasets, held_out, settings, labelled)
    questions = None
    if test:
        asked = sample(
            open_benchmark(test.path), limit=settings.test_items, splits=["test"], families=families
        )
        questions = stage_questions(store, test, asked.ids, settings)
    spec = TrainSpec(
        settings=settings,
        examples=examples.key,
        questions=questions,
        start=_put_weights(store, start.folder / WEIGHTS_FILE) if start else None,
        houses=tuple(sorted(examples.houses | earlier)),
        model_fingerprint=_fingerprint(Path(settings.model)),
    )
    return Staged(spec, test, families, examples.notes)


def stage_asking(
    store: Store,
    dataset: Dataset,
    ids: Collection[str],
    settings: TrainSettings,
    start: Start | None,
) -> TrainSpec:
    """A job that only asks the model, or its adapter, those items."""
    return TrainSpec(
        settings=settings,
        examples="",
        questions=stage_questions(store, dataset, ids, settings),
        start=_put_weights(store, start.folder / WEIGHTS_FILE) if start else None,
        model_fingerprint=_fingerprint(Path(settings.model)),
    )


def _test_of(
    datasets: Sequence[Dataset], settings: TrainSettings
) -> tuple[Dataset | None, tuple[str, ...]]:
    """The first with test items of the families that are trained on, and which of those it has."""
    if settings.test_items == 0:
        return None, ()
    for dataset in datasets:
        present = {item.family for item in dataset.items("test")}
        families = tuple(family for family in settings.families if family in present)
        if families or (present and not settings.families):
            return dataset, families
    raise InputError(
        f"{', '.join(str(dataset.path) for dataset in datasets)}: no test item to report on. "
        "Generate more houses, name a dataset with --test, or give --test-items 0"
    )


def _put_weights(store: Store, path: Path) -> str:
    try:
        data = path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror})") from None
    store.put(key := INPUTS_PREFIX + hash_bytes(data), data)
    return key


def _fingerprint(folder: Path) -> str:
    if not folder.is_absolute():
        return ""
    files = {path.name: path.stat() for path in folder.glob("*") if path.is_file()}
    return hash_values({name: (one.st_size, one.st_mtime_ns) for name, one in files.items()})[:16]
