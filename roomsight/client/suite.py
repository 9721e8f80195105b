"""Several benchmarks and models as one piece of work, which carries on from its folder."""

import re
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, TypedDict, Unpack

from roomsight.client.building import BuildingCalls
from roomsight.client.comparing import ComparingCalls
from roomsight.client.evaluating import EvaluateOptions
from roomsight.client.models import ModelCalls
from roomsight.client.output import OutputFolder
from roomsight.dataset import StrPath
from roomsight.errors import InputError, RoomsightError, UnreachableError
from roomsight.hashing import hash_values
from roomsight.records.building import SET_FILE, ProtocolSet
from roomsight.records.evaluation import BASELINES, Mode
from roomsight.records.job import Progress
from roomsight.run import Run

if TYPE_CHECKING:
    from roomsight.comparing.records import Comparison
    from roomsight.comparing.suites import Suite, SuiteBenchmark


class SuiteOptions(TypedDict, total=False):
    """The flags of `roomsight suite`, which docs/building.md explains."""

    models: Sequence[str]
    model_url: str | None
    image_models: Sequence[str]
    image_model_url: str | None
    planner: str | None
    planner_url: str | None
    judge: str | None
    judge_url: str | None
    rebuild: bool
    limit: int | None
    seed: int


@dataclass(frozen=True)
class _Contestant:
    name: str
    url: str | None
    mode: Mode

    @property
    def is_baseline(self) -> bool:
        return self.name.casefold() in BASELINES


class SuiteCalls(BuildingCalls, ComparingCalls, ModelCalls):
    def suite(
        self, benchmarks: Sequence[StrPath], out: StrPath, **options: Unpack[SuiteOptions]
    ) -> "Suite":
        """Build each benchmark's protocols, evaluate each model, and compare them all.

        What fails is named in the result's `faults`, and the rest goes on. The same call does
        only what is missing, and more benchmarks or models may be added to it.
        """
        from roomsight.client.run_spec import checked_settings
        from roomsight.comparing.suites import combine
        from roomsight.pages.suite import write_suite

        if unknown := set(options) - set(SuiteOptions.__annotations__):
            raise TypeError(f"there is no option {min(unknown)!r}")
        sample = checked_settings(model="", limit=options.get("limit"), seed=options.get("seed", 0))
        contestants = list(dict.fromkeys(_contestants(options)))
        if not contestants or not benchmarks:
            raise InputError("give a benchmark, and --model NAME or --image-model NAME")
        for one in contestants:
            if not one.is_baseline:
                self._find_model(one.name, one.url)
        layouts = {name: (source, _layout_of(source)) for name, source in _named(benchmarks)}
        folder, owner = OutputFolder(Path(out)), f"suite-{sample.limit}-{sample.seed}"
        if folder.owner not in (None, owner):
            raise InputError(f"{out}: holds other work, or another --limit or --seed")
        with folder.claim(owner):
            work = _Work(self, folder.path, contestants, options)
            parts = [work.benchmark(name, *found) for name, found in layouts.items()]
            suite = combine(parts, work.faults)
            write_suite(suite, folder.path)
        return suite


@dataclass
class _Work:
    client: SuiteCalls
    out: Path
    contestants: Sequence[_Contestant]
    options: SuiteOptions
    faults: list[str] = field(default_factory=list)

    def benchmark(
        self, name: str, source: StrPath, layout: str | None
    ) -> "tuple[SuiteBenchmark, Comparison | None]":
        from roomsight.comparing.suites import SuiteBenchmark

        about, runs = SuiteBenchmark(name=name), []
        if layout is None or any(one.mode == "visual" for one in self.contestants):
            with self._going_on(f"{name}, protocols"):
                place, frozen = self._protocols(name, source, layout)
                about = about.model_copy(update={"protocols": place, "protocol_set": frozen.hash})
        for one in self.contestants:
            if about.protocols or (layout and one.mode == "text"):
                with self._going_on(f"{name}, {one.name} ({one.mode})"):
                    runs.append(self._run(about, source, one))
        if not runs:
            return about, None
        place = f"comparisons/{_folder_name(name)}"
        shutil.rmtree(self.out / place, ignore_errors=True)  # It is only a view of the runs.
        found = self.client.compare(runs, self.out / place)
        changes = {"comparison": place, "questions": found.questions, "notes": found.notes}
        return about.model_copy(update=changes), found

    def _protocols(self, name: str, source: StrPath, layout: str | None) -> tuple[str, ProtocolSet]:
        """Once frozen they stay, whichever models are added."""
        from roomsight.protocol_sets import load_frozen, ready_sets

        options, place = self.options, f"protocols/{_folder_name(name)}"
        has_planner = bool(options.get("planner") or options.get("planner_url"))
        if not (self.out / place / SET_FILE).exists():
            if layout in ready_sets() and not options.get("rebuild"):
                return layout, load_frozen(self._given(layout))
            place += "" if has_planner else "-unplanned"
        if (self.out / place / SET_FILE).exists():
            return place, load_frozen(self.out / place)
        drawing = (one for one in self.contestants if one.mode == "visual" and not one.is_baseline)
        artist = next(drawing, None)
        frozen = self.client.build_protocols(
            source,
            self.out / place,
            model=options.get("planner"),
            model_url=options.get("planner_url"),
            image_model=artist.name if artist else None,
            image_model_url=artist.url if artist else None,
            judge=options.get("judge"),
            judge_url=options.get("judge_url"),
        )
        if not frozen.hash:
            raise InputError("its layout is not known: add --planner")
        return place, frozen

    def _run(self, about: "SuiteBenchmark", source: StrPath, who: _Contestant) -> Run:
        given = self.options
        asked = EvaluateOptions(model=who.name, model_url=who.url, mode=who.mode)
        asked |= {"limit": given.get("limit"), "seed": given.get("seed", 0)}
        asked["protocols"] = self._given(about.protocols) if about.protocols else None
        name = f"{_folder_name(who.name)}-{who.mode}"
        if who.mode == "visual":
            asked |= {"judge": given.get("judge"), "judge_url": given.get("judge_url")}
            name += f"-{hash_values(about.protocol_set, given.get('judge'))[:8]}"
        out = self.out / "runs" / _folder_name(about.name) / name
        return self.client.evaluate(source, out, **asked)

    def _given(self, protocols: str) -> Path:
        from roomsight.protocol_sets import ready_file

        return self.out / protocols if "/" in protocols else ready_file(protocols)

    @contextmanager
    def _going_on(self, what: str) -> Iterator[None]:
        self.client._on_progress(Progress(stage="suite", done=0, total=0, notices=(f"{what}:",)))
        try:
            yield
        except UnreachableError:
            raise
        except RoomsightError as error:
            self.faults.append(f"{what}: {error}")


def _contestants(options: SuiteOptions) -> Iterator[_Contestant]:
    groups: tuple[tuple[Sequence[str], str | None, Mode], ...] = (
        (options.get("models", ()), options.get("model_url"), "text"),
        (options.get("image_models", ()), options.get("image_model_url"), "visual"),
    )
    for names, url, mode in groups:
        for name in [names] if isinstance(names, str) else names:
            yield _Contestant(name, None if name.casefold() in BASELINES else url, mode)


def _layout_of(source: StrPath) -> str | None:
    """Bad input is found here, before anything is paid for."""
    from roomsight.benchmarks.opening import UnknownLayoutError, locate, open_benchmark
    from roomsight.benchmarks.survey import survey

    try:
        return open_benchmark(source).layout
    except UnknownLayoutError:
        survey(locate(source, pictures=False)[0])
        return None


def _named(benchmarks: Sequence[StrPath]) -> Iterator[tuple[str, StrPath]]:
    """By as much of their paths' ends as tells them apart."""
    given = [benchmarks] if isinstance(benchmarks, str | Path) else benchmarks
    paths = {Path(one).resolve().parts if Path(one).exists() else (str(one),): one for one in given}
    for parts, source in paths.items():
        others = [other for other in paths if other != parts]
        size = next(n for n in count(1) if all(other[-n:] != parts[-n:] for other in others))
        yield "/".join(parts[-size:]), source


def _folder_name(name: str) -> str:
    plain = re.sub(r"[^a-z0-9_-]+", "-", name.lower()).strip("-")[:60]
    return plain if plain == name else f"{plain}-{hash_values(name)[:6]}".lstrip("-")
