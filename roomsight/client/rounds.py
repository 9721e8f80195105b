"""The loop of `improve`. Each part is a job that resumes by itself, in a folder of its own."""

import json
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from pydantic import ValidationError

from roomsight.benchmarks import open_benchmark
from roomsight.benchmarks.sampling import sample
from roomsight.client.held_out import SPLITS_ASKED, check_held_out, score_replies
from roomsight.client.output import HARMLESS, OutputFolder
from roomsight.client.spec import GenerateOptions, stage_spec
from roomsight.dataset import Dataset
from roomsight.errors import InputError, describe_invalid
from roomsight.hashing import hash_values
from roomsight.improving.houses import drawn_seed, generated_name
from roomsight.improving.records import IMPROVEMENT_FORMAT, Improvement, ImproveSettings
from roomsight.improving.report import Played, write_results
from roomsight.jobs.records import job_id
from roomsight.records.generation import GENERATE_JOB
from roomsight.records.training import TRAINING_FILE
from roomsight.run import Run, is_run
from roomsight.store import scratch_store
from roomsight.training.result import Training
from roomsight.training.spec import settings_from

if TYPE_CHECKING:
    from roomsight.client.api import Client

_OWN = ("houses", "items", "seed", "val_items", "test_items")
_SOURCES = ("exemplars", "programs", "scenes", "asset_sizes")
_SETTINGS_KEY = "settings.json"


class Rounds:
    def __init__(self, client: "Client", dataset: Dataset, out: Path, given: dict[str, Any]):
        """Checks all that it can, and writes nothing."""
        self._client, self._dataset, self._folder = client, dataset, OutputFolder(out)
        self._sources = _made_like(dataset) | {k: given[k] for k in _SOURCES if k in given}
        self._tuning = {k: v for k, v in given.items() if k not in (*_OWN, *_SOURCES)}
        training, start = settings_from(self._tuning, None)
        check_held_out(dataset, start)
        try:
            self._settings = ImproveSettings(
                dataset=dataset.manifest.job,
                sources="",
                training=training,
                start=hash_values(start.record) if start else "",
                **{key: given[key] for key in _OWN if key in given},
            )
        except ValidationError as error:
            raise InputError(describe_invalid(error)) from None
        with scratch_store() as staged:
            trial = cast(GenerateOptions, self._data_options([]))
            spec = stage_spec(staged, trial, client._stage_library)
        sources = job_id(GENERATE_JOB, spec.model_copy(update={"houses": None, "items": None}))
        self._settings = self._settings.model_copy(update={"sources": sources})

    def finish(self, rounds: int) -> Improvement:
        folder, settings = self._folder, self._settings
        if folder.store.exists(_SETTINGS_KEY):
            _refuse_other(folder.path, folder.store.path(_SETTINGS_KEY), settings)
        elif folder.path.is_dir() and {entry.name for entry in folder.path.iterdir()} - HARMLESS:
            raise InputError(f"{folder.path}: holds other files; give a new or empty folder")
        roles = {one.role for one in self._dataset.manifest.inputs}
        if "exemplars" in roles and "exemplars" not in self._sources:
            self._client._tell(
                "The dataset was made from exemplars. Without --exemplars, new items have "
                "its programs' own units and forms of answer."
            )
        with folder.claim(hash_values(settings)[:20]):
            folder.store.save(_SETTINGS_KEY, settings)
            played = [Played(*self._ask(0, self._tuning["model"]))]
            # Asking for fewer rounds than there are must not drop the rest from the report.
            while len(played) <= rounds or self._is_asked(len(played)):
                if not self._is_asked(len(played)):
                    write_results(folder.path, settings, played)
                played.append(self._play(played))
            return write_results(folder.path, settings, played)

    def _play(self, played: Sequence[Played]) -> Played:
        number, last = len(played), played[-1]
        data, tuned = self._place(number) / "data", self._place(number) / "training"
        if not (tuned / TRAINING_FILE).is_file():
            self._client._tell(f"Round {number}: new data for the weak families, and training.")
            options = self._data_options([one.data for one in played if one.data])
            if "scenes" not in options:
                options |= self._new_houses(number)
            self._client.generate(data, focus=last.val.path, **options)
            tuning = dict(self._tuning)
            if last.training:
                tuning["model"] = last.training.adapter
            # As `test`, the dataset's val and test houses are barred from training once more.
            tuning |= {"test": self._dataset, "test_items": 0, "seeds": [self._settings.seed]}
            self._client.train(data, tuned, **tuning)
        training = Training(tuned)
        return Played(*self._ask(number, training.adapter), Dataset(data), training)

    def _data_options(self, earlier: Sequence[Dataset]) -> dict[str, Any]:
        settings = self._settings
        return self._sources | {
            "items": settings.items,
            "max_scenes" if "scenes" in self._sources else "houses": settings.houses,
            "avoid": [one.path for one in (self._dataset, *earlier)],
        }

    def _new_houses(self, number: int) -> dict[str, Any]:
        """No other dataset has this series, so none of it need be held out."""
        settings, store = self._settings, self._folder.store
        seed = drawn_seed(settings.dataset, settings.seed, number)
        names = [generated_name(seed, house) for house in range(settings.houses)]
        store.put(key := f"splits-{number}.json", json.dumps({"train": names}).encode())
        return {"seed": seed, "splits": store.path(key)}

    def _ask(self, number: int, model: object) -> tuple[Run, Run]:
        """Both splits at once, so that the weights are loaded once."""
        place, work = self._place(number), self._folder.store.path(f"asking-{number}")
        if not self._is_asked(number):
            self._client._tell(f"Round {number}: asking the val and test questions.")
            limits = {"val": self._settings.val_items, "test": self._settings.test_items}
            opened = open_benchmark(self._dataset.path)
            ids = {s: sample(opened, limit=n, splits=[s]).ids or () for s, n in limits.items()}
            tuning = self._tuning | {"model": model}
            replies = self._client._ask_as_trained(
                self._dataset, {*ids["val"], *ids["test"]}, work, tuning
            )
            for split, limit in limits.items():
                own = [reply for reply in replies if reply.id in ids[split]]
                shown = {"model": f"round {number}", "splits": (split,), "limit": limit}
                score_replies(self._client, opened, own, self._settings, shown, place / split)
        shutil.rmtree(work, ignore_errors=True)
        return Run(place / "val"), Run(place / "test")

    def _is_asked(self, number: int) -> bool:
        return all(is_run(self._place(number) / split) for split in SPLITS_ASKED)

    def _place(self, number: int) -> Path:
        return self._folder.path / f"round-{number}"


def _made_like(dataset: Dataset) -> dict[str, Any]:
    """The options of `generate` that give the dataset's kinds of question and picture."""
    manifest = dataset.manifest
    options = manifest.settings.capture.model_dump(exclude={"video"})
    if words := options.pop("instruction"):
        options |= {"capture": words, "camera": None}
    assets = next((one.name for one in manifest.inputs if one.role == "assets"), None)
    rest = {"renderer": manifest.settings.renderer, "assets": assets}
    return options | rest | {"programs": dataset.path / "programs"}


def _refuse_other(out: Path, stored: Path, new: ImproveSettings) -> None:
    try:
        fields = json.loads(stored.read_bytes())
        if (version := fields["format_version"]) > IMPROVEMENT_FORMAT:
            raise InputError(f"{out}: improvement format {version} needs a newer Roomsight")
        old = ImproveSettings.model_validate(fields)
    except (ValueError, TypeError, KeyError):
        raise InputError(f"{stored}: is damaged; choose a new folder") from None
    before, after = ({**dict(one.training), **dict(one), "training": None} for one in (old, new))
    in_words = {"dataset": "the dataset", "start": "the adapter to start from"}
    changes = [
        in_words.get(name, f"{name} was {before[name]}, now {after[name]}")
        for name in before
        if before[name] != after[name] and name != "sources"
    ]
    if old != new:
        told = "; ".join(changes) or "the programs, exemplars or scenes"
        raise InputError(f"{out}: was begun with other settings ({told}). Choose a new folder.")
