"""What `--focus` and `--avoid` add to a job's spec."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from roomsight.benchmarks.families import named
from roomsight.dataset import Dataset, StrPath
from roomsight.errors import InputError
from roomsight.improving.houses import UsedHouses, drawn_seed
from roomsight.improving.weakness import find_focus
from roomsight.inputs import put_houses
from roomsight.records.meshes import Framing
from roomsight.run import Run
from roomsight.store import Store


class Focusing:
    def __init__(
        self, run: StrPath | None, avoided: Sequence[Path], notify: Callable[[str], object]
    ) -> None:
        self._run = None if run is None else Run(run)
        self._focus = self._run and find_focus(self._run)
        self._used = UsedHouses.of(self._run, map(Dataset, avoided))
        self._notify = notify

    def fields(self) -> dict[str, Any]:
        if self._focus and self._focus.unmapped:
            self._notify(
                f"No family of ours matches {named(self._focus.unmapped)}, so none is made for it."
            )
        if self._run and not {*(self._run.settings.splits or ["test"])} <= {"train", "val"}:
            self._notify(
                "Every question of the run steers this data, so a later score on them is not "
                "wholly held out. To keep test questions clear, focus on a run of --split val."
            )
        return {"focus": self._focus, "avoid": sorted(self._used.hashes)}

    def seed(self, given: int | None) -> dict[str, Any]:
        """Generated houses are new if their series is."""
        salt = (self._run and self._run.settings.data_hash, self._focus, sorted(self._used.hashes))
        wanted = given if given is not None else drawn_seed(*salt) if self._run else 0
        seed = self._used.fresh_seed(wanted, *salt)
        if seed != wanted:
            self._notify(f"Houses of seed {wanted} are already used, so the seed is {seed}.")
        return {"seed": seed}

    def scenes(
        self, store: Store, paths: Sequence[Path], limit: int | None, framing: Framing | None = None
    ) -> dict[str, Any]:
        """`limit` counts unused houses."""
        houses, unreadable = put_houses(
            store, paths, limit and limit + len(self._used.names), framing
        )
        fresh = [house for house in houses if not self._used.has(house.name)]
        if not fresh:
            raise InputError(f"{paths[0]}: every house is already used; give other scenes")
        if len(fresh) < len(houses):
            self._notify(f"Houses left out as already used: {len(houses) - len(fresh):,}.")
        if self._run and self._run.summary.layout == "roomsight" and not self._used.hashes:
            self._notify(
                "A run knows only the names of the houses that it asked about. Give --avoid with "
                "its dataset to leave out the others too, under any name."
            )
        return {"scenes": fresh[:limit], "unreadable": unreadable}
