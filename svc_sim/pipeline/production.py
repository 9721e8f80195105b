"""The stages of the main job up to the final choice of items."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import partial

from roomsight.cameras import CAMERAS
from roomsight.errors import InputError, RoomsightError
from roomsight.hashing import hash_values
from roomsight.jobs.steps import Finished, Out, Plan, StageResult
from roomsight.records.generation import Focus, GenerateSpec, Input, Share, Skipped
from roomsight.records.manifest import CaptureReport
from svc_sim.cameras.described import Described
from svc_sim.cameras.suiting import UNSUITED
from svc_sim.pipeline.captures import capture_report, share_skipped
from svc_sim.pipeline.demand import MOST_PER_CLIP, first_depth, takes_per_house
from svc_sim.pipeline.film import FILM, Filmed, Filming
from svc_sim.pipeline.guess import GUESS, Guessing
from svc_sim.pipeline.orders import Order
from svc_sim.pipeline.propose import PROPOSE, Proposing
from svc_sim.pipeline.select import SELECT, KindResult, Offer, Selecting, Selection
from svc_sim.pipeline.survey import SURVEY, ClipRef, House, Survey
from svc_sim.pipeline.synthesize import SYNTHESIZE, Brief, Sources
from svc_sim.programs.candidates import Kind
from svc_sim.programs.needs import UNMET, camera_need, program_need
from svc_sim.selection.shares import ask, default_total, weigh_kinds

DEFAULT_HOUSES = 20
_HOUSES_ALWAYS_BUILT = 100
_DEEPER_BY = 4
_MOST_DIGS = 3
_MOST_RENDER_ROUNDS = 4
_ITEMS_TO_FILM_ALL = 20
"""A reel. With so many asked, nearly every reel gets some, and guessing first would be wasted."""


def house_sources(spec: GenerateSpec) -> Sequence[Input | int]:
    if spec.scenes and spec.houses:
        raise InputError("give scenes or a number of houses, not both")
    return spec.scenes or range(spec.houses or DEFAULT_HOUSES)


def spread(sources: Sequence[Input | int], most: int) -> list[Input | int]:
    """At most that many, evenly from first to last."""
    count = min(most, len(sources))
    return [sources[number * len(sources) // count] for number in range(count)]


def make_brief(spec: GenerateSpec) -> Plan[Brief]:
    families = tuple(one.family for one in spec.focus.families) if spec.focus else ()
    sources = Sources.model_validate({**dict(spec), "families": families, "job": hash_values(spec)})
    return (yield from SYNTHESIZE.alone("synthesize", sources)).summary


def _weights(focus: Focus | None, brief: Brief) -> dict[str, int] | None:
    if focus is None:
        return None
    families = {order.kind.name: order.family for order in brief.orders if order.count is None}
    return weigh_kinds(families, {one.family: one.share for one in focus.families})


def _unmade(focus: Focus | None, brief: Brief) -> list[Skipped]:
    made = {order.family for order in brief.orders}
    return [
        Skipped(what=f"the run's family {one.family}", reason="no program of this job makes it")
        for one in (focus.families if focus else ())
        if one.family not in made
    ]


class Production:
    """What the job knows so far. Reels go by the label `<scene>/<reel>`."""

    def __init__(self, spec: GenerateSpec, brief: Brief) -> None:
        self.spec, self.brief = spec, brief
        self.counts = {order.kind.name: order.count for order in brief.orders}
        self.total = spec.items or default_total(self.counts)
        self.asked = ask(self.total, self.counts, _weights(spec.focus, brief))
        if not sum(self.asked.values()):
            raise InputError("every exemplar has a count of 0, so there is nothing to make")
        self.skipped = [*spec.unreadable, *_unmade(spec.focus, brief)]
        self.captures: list[CaptureReport] = []
        self.surveys: dict[str, Finished[Survey]] = {}
        self.clips: dict[str, ClipRef] = {}
        self.films: dict[str, Finished[Filmed]] = {}
        self.frames: dict[str, int] = {}
        self.proposals: dict[str, str] = {}
        self._guesses: dict[str, str] = {}
        self._depth: dict[str, int] = {}
        self._takes: dict[str, dict[str, int]] = {}

    @property
    def most_houses(self) -> int:
        """A house with no item is wasted work."""
        return max(self.total, _HOUSES_ALWAYS_BUILT)

    def survey(self, offered: Sequence[Input | int]) -> Plan[None]:
        spec = self.spec
        sources = spread(offered, self.most_houses)
        labels = [f"house {one}" if isinstance(one, int) else one.place for one in sources]
        repeats = Counter(labels)
        kinds = [order.kind for order in self.brief.orders if order.count != 0]
        takes = takes_per_house(kinds, self.asked, len(sources))
        described = {o.kind.camera: o.described for o in self.brief.orders if o.described}
        described = {key: one for key, one in described.items() if key in takes}
        houses = {
            f"{label} ({one.name})"
            if repeats[label] > 1 and isinstance(one, Input)
            else label: House(
                source=one,
                asset_sizes=spec.asset_sizes,
                assets=spec.assets,
                capture=spec.capture,
                seed=spec.seed,
                takes={camera: takes[camera] for camera in CAMERAS if camera in takes},
                described=[(one, takes[key]) for key, one in described.items()],
            )
            for label, one in zip(labels, sources, strict=True)
        }
        notices = list(self.brief.notices)
        if len(sources) < len(offered):
            notices.append(
                f"Using {len(sources)} of {len(offered)} houses: the items need no more."
            )
        result = yield from SURVEY.stage("build houses", houses.items(), notices)
        self._note_failures(result)
        first_seen: dict[str, str] = {}
        avoided = set(spec.avoid)
        for label, done in result.finished.items():
            found = done.summary
            if found.content_hash in avoided:
                self._skip(label, "is a house of a dataset to avoid")
                continue
            if (
                first_seen.setdefault(found.content_hash, label) != label
                or found.scene in self.surveys
            ):
                self._skip(label, f"is the same house as {first_seen[found.content_hash]}")
                continue
            self.surveys[found.scene] = done
            for clip, counts in found.clips.items():
                self._takes[f"{found.scene}/{clip}"] = counts
                self.frames[f"{found.scene}/{clip}"] = found.frames[clip]
                self.clips[f"{found.scene}/{clip}"] = ClipRef(survey=done.key, clip=clip)
            for room in found.unfilmed_rooms:
                self._skip(f"{label}: room {room}", "has no space for the camera")
            for fault in found.faults:
                self._skip(f"{label}: object {fault.object!r}", fault.detail)
        for key, one in described.items():
            self._note_unmet(one, key)
        if not self.clips:
            only_bad_input = all(outcome.bad_input for outcome in result.failed.values())
            raise (InputError if only_bad_input else RoomsightError)(self._skips_text())

    @property
    def needs_every_reel(self) -> bool:
        return self.total >= _ITEMS_TO_FILM_ALL * len(self.clips)

    def guess(self) -> Plan[None]:
        payloads = {
            scene: Guessing(
                survey=done.key, clips=list(done.summary.clips), assets=self.spec.assets
            )
            for scene, done in self.surveys.items()
        }
        result = yield from GUESS.stage("guess", payloads.items())
        self._note_failures(result)
        self._guesses = {scene: done.key for scene, done in result.finished.items()}
        self.clips = {k: v for k, v in self.clips.items() if k.partition("/")[0] in self._guesses}

    def choose(self) -> Plan[Finished[Selection]]:
        """Propose and select on what is known, looking for more candidates if that helps."""
        if not self._depth:
            self._depth = {
                order.kind.name: self._first_depth(order.kind) for order in self.brief.orders
            }
            yield from self._propose("propose", self.clips)
        for dig in range(_MOST_DIGS + 1):
            selection = yield from self._select()
            results = selection.summary.by_kind
            is_short = sum(result.delivered for result in results.values()) < self.total
            deeper = [
                kind
                for kind, result in results.items()
                if result.could_dig_deeper
                and self._depth[kind] < MOST_PER_CLIP
                and (is_short or result.delivered < self.asked[kind])
            ]
            if not deeper or dig == _MOST_DIGS:
                break
            for kind in deeper:
                self._depth[kind] = min(self._depth[kind] * _DEEPER_BY, MOST_PER_CLIP)
            cameras = {o.kind.camera for o in self.brief.orders if o.kind.name in deeper}
            labels = [label for label in self.clips if cameras & self._takes[label].keys()]
            yield from self._propose("propose more", labels)
        return selection

    def render_and_top_up(self, selection: Finished[Selection]) -> Plan[Finished[Selection]]:
        """Ends with a selection whose every item was judged on its exported frames."""
        for round_number in range(_MOST_RENDER_ROUNDS):
            needed = [label for label in selection.summary.clips if label not in self.films]
            if not needed:
                break
            yield from self.film(needed, "top up" if round_number else "render")
            if round_number == _MOST_RENDER_ROUNDS - 1:
                self.clips = {
                    label: self.clips[label] for label in self.clips if label in self.films
                }
            yield from self._propose("recheck", [label for label in needed if label in self.clips])
            selection = yield from self.choose()
        return selection

    def film(self, labels: Iterable[str], stage: str) -> Plan[None]:
        spec = self.spec
        filming = partial(
            Filming, renderer=self.brief.renderer, video=spec.capture.video, assets=spec.assets
        )
        payloads = [(label, filming(clip=self.clips[label])) for label in labels]
        result = yield from FILM.stage(stage, payloads)
        self._note_failures(result)
        self.films |= result.finished

    def shares(self, selection: Selection) -> tuple[Share, ...]:
        return tuple(
            Share(
                kind=order.kind.name,
                family=order.family,
                asked=(asked := self.asked[order.kind.name]),
                delivered=(result := selection.by_kind[order.kind.name]).delivered,
                shortfall=self._shortfall(order, result) if result.delivered < asked else None,
            )
            for order in self.brief.orders
        )

    def _shortfall(self, order: Order, result: KindResult) -> str:
        if all(done.summary.is_scan for done in self.surveys.values()) and (
            need := program_need(order.kind.program) or camera_need(order.kind.camera)
        ):
            return UNMET[need]
        if order.described and not any(order.kind.camera in own for own in self._takes.values()):
            return "no scene allows its capture"
        return shortfall(result)

    def _note_unmet(self, described: Described, key: str) -> None:
        found = [done.summary for done in self.surveys.values()]
        unmet = {one.scene: one.unmet[key] for one in found if key in one.unmet}
        self.captures.append(capture_report(described, len(found), unmet))
        if unmet:  # First, so that a long list of other skips never hides it.
            self.skipped.insert(0, share_skipped(self.captures[-1]))

    def _first_depth(self, kind: Kind) -> int:
        takes = sum(self._takes[label].get(kind.camera, 0) for label in self.clips)
        return 0 if self.counts[kind.name] == 0 else first_depth(kind, self.asked[kind.name], takes)

    def _propose(self, stage: str, labels: Iterable[str]) -> Plan[None]:
        wanted = [order.kind for order in self.brief.orders if self._depth[order.kind.name]]
        payloads = {}
        for label in labels:
            kinds = [kind for kind in wanted if kind.camera in self._takes[label]]
            payloads[label] = Proposing(
                clip=self.clips[label],
                film=self.films[label].key if label in self.films else None,
                guess=None if label in self.films else self._guesses[label.partition("/")[0]],
                kinds=kinds,
                depth={kind.name: self._depth[kind.name] for kind in kinds},
                seed=self.spec.seed,
                trusted=tuple(o.kind.name for o in self.brief.orders if o.has_own_capture),
            )
        result = yield from PROPOSE.stage(stage, payloads.items())
        self._note_failures(result)
        self.proposals |= {label: done.key for label, done in result.finished.items()}

    def _select(self) -> Plan[Finished[Selection]]:
        if not self.clips:
            raise RoomsightError(self._skips_text())
        offers = [
            Offer(
                scene=label.partition("/")[0],
                clip=label,
                proposals=self.proposals[label],
                rendered=label in self.films,
            )
            for label in self.clips
        ]
        payload = Selecting(
            offers=offers, asked=self.asked, counts=self.counts, seed=self.spec.seed
        )
        return (yield from SELECT.alone("select", payload))

    def _note_failures(self, result: StageResult[Out]) -> None:
        for label, outcome in result.failed.items():
            self._skip(label, str(outcome.error))
            self.clips.pop(label, None)

    def _skip(self, what: str, reason: str) -> None:
        self.skipped.append(Skipped(what=what, reason=reason))

    def _skips_text(self) -> str:
        lines = [f"{one.what}: {one.reason}" for one in self.skipped[:5]]
        more = [f"and {len(self.skipped) - 5} more"] if len(self.skipped) > 5 else []
        return "\n".join(lines + more)


def shortfall(result: KindResult) -> str:
    """Why a kind ran out, in a line."""
    if result.error:
        return result.error
    reasons = dict(result.rejections)
    if reasons and not result.candidates and reasons.keys() <= UNSUITED.keys():
        return f"the capture's pictures cannot serve it: {UNSUITED[next(iter(reasons))]}"
    common = reasons.pop("answer_too_common", 0)
    passed = f"{'' if common else 'only '}{result.candidates}" if result.candidates else "none"
    text = f"{passed} in these scenes passed the rules"
    if common:
        text += f", and {common} of those would have let answers be guessed"
    if result.could_dig_deeper:
        text += f"; a clip gives at most {MOST_PER_CLIP} of a kind"
    commonest = ", ".join(f"{reason} {count}" for reason, count in list(reasons.items())[:3])
    return f"{text} (rejected: {commonest})" if commonest else text
