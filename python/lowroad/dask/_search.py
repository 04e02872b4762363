"""The client's side: it keeps the schedule, and only halos pass through it."""

import hashlib
import logging
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from functools import partial
from typing import Any

import dask
import numpy as np
from numpy.typing import NDArray

from .. import _native
from .._ends import Starts
from .._rules import Run
from . import _held, _visits
from ._pieces import Chunks
from ._plan import Layers
from ._visits import Halo, Job, Parcel, Seeds, Survey, Visit
from ._workers import CallFor, Take, Workers

_log = logging.getLogger("lowroad.dask")
# The most work that a client which is killed may lose.
_SECONDS_AT_RISK = 2


class Search:
    """One run of a job."""

    def __init__(self, job: Job, parcel: Parcel, starts: Starts, run: Run) -> None:
        self._job, self._starts = job, starts
        self._call = partial(_visits.call, parcel)
        self._blocks = range(job.plan.parted.count())
        self._workers = Workers(run[0], len(self._blocks))
        self._progress, self._reported = run[1], 0.0
        owners = job.plan.owners(starts[0])
        order = np.argsort(owners, kind="stable")
        self._places = np.split(order, np.searchsorted(owners[order], self._blocks[1:]))
        self._rayed: dict[int, Starts] = {}

    def run(self, layers: Layers, weigh_starts: Callable[[NDArray[np.bool_]], None]) -> None:
        """Leaves the store finished. `weigh_starts` is told early on which starts are open."""
        store = self._job.store
        self._report(0)
        if not (was_begun := store.is_begun):
            store.take_over()
        surveys = self._survey(layers)
        digests = (self._digest(surveys, rules) for rules in self._job.plan.wordings())
        store.require_job(digests) if was_begun else store.begin(next(digests))
        are_open = np.empty(len(self._starts[0]), np.bool_)
        for places, survey in zip(self._places, surveys, strict=True):
            are_open[places] = survey.open_starts
        weigh_starts(are_open)
        for block, survey in enumerate(surveys):
            if survey.seeds:
                self._rayed[block], self._places[block] = survey.seeds
        if not store.is_finished:
            store.take_over()
            if not store.has_same_lengths:
                store.forget_totals()
            self._search(was_begun, all(survey.is_whole for survey in surveys))
        store.finish()
        if self._progress:
            self._progress(1.0)

    def _search(self, was_begun: bool, is_whole: bool) -> None:
        store = self._job.store
        try:
            totals = self._solve(was_begun)
            self._finish(totals, is_whole)
        finally:
            self._workers.run_on_each(_held.forget, store.run)
        if "labels" in store:
            try:
                self._label(totals)
            finally:
                self._workers.run_on_each(_held.forget, store.run)

    def _starts_of(self, block: int) -> Starts:
        return self._rayed.get(block) or self._starts_at(self._places[block])

    def _starts_at(self, places: NDArray[np.intp]) -> Starts:
        cells, spent = self._starts
        return cells[places], None if spent is None else spent[places]

    def _starts_near(self) -> Iterator[Seeds | None]:
        """For each block, those that could cast rays into it."""
        plan, (rows, cols) = self._job.plan, self._starts[0].T
        if not plan.parted.casts_rays():
            yield from (None for _ in self._blocks)
            return
        by_rows = np.argsort(rows)
        sorted_rows = rows[by_rows]
        for block in self._blocks:
            top, bottom, left, right = plan.boxes(block).ground
            band = by_rows[slice(*np.searchsorted(sorted_rows, (top, bottom)))]
            places = np.sort(band[(cols[band] - left) % plan.shape[1] < right - left])
            yield (self._starts_at(places), places) if len(places) else None

    def _survey(self, layers: Layers) -> list[Survey]:
        call = partial(self._call, _visits.survey)
        survey = dask.delayed(call, name=f"survey-{self._job.store.run}")
        chunks = [None if layer is None else Chunks(layer) for layer in layers]
        tasks = []
        for block, near_starts in enumerate(self._starts_near()):
            near = [one and one.pieces_of(self._job.plan.boxes(block).near) for one in chunks]
            tasks.append(survey(block, self._starts_of(block), near_starts, near))
        return list(dask.delayed(tasks).compute(optimize_graph=False))

    def _digest(self, surveys: list[Survey], rules: dict[str, Any]) -> str:
        (plan, store), (cells, spent) = self._job, self._starts
        terms = plan.shape, plan.block, plan.dtypes, rules, plan.toward, "labels" in store
        digest = hashlib.sha256(repr((terms, len(cells))).encode())
        digest.update(cells.tobytes() + (b"" if spent is None else spent.tobytes()))
        for survey in surveys:
            digest.update(survey.digest)
        return digest.hexdigest()

    def _solve(self, was_begun: bool) -> _native.Schedule:
        schedule, stored = _native.Schedule(self._job.plan.parted), self._job.store["work/rims"]
        for block in self._blocks:
            if was_begun:
                # Its offers wake the blocks that had not yet taken them in.
                schedule.hand_in(block, stored[block][: len(schedule.halo_of(block))])
            cells, spent = self._starts_of(block)
            if len(cells):
                schedule.wake(block, 0 if spent is None else spent.min())
        unsaved: dict[int, Halo] = {}

        def save_halos() -> float:
            if unsaved:
                self._job.store.require_own()
            while unsaved:
                block, halo = unsaved.popitem()
                stored[block] = np.resize(halo, stored.shape[1])
            return time.monotonic() + _SECONDS_AT_RISK

        next_save = save_halos()
        try:
            for block, visit in self._work_through(
                schedule,
                lambda block: (_visits.solve, self._starts_of(block), schedule.halo_of(block)),
                (0.05, 0.5),
            ):
                unsaved[block] = visit.halo
                next_save = save_halos() if time.monotonic() > next_save else next_save
        finally:
            save_halos()
        return schedule

    def _finish(self, totals: _native.Schedule, is_whole: bool) -> None:
        waiting = _native.Schedule(self._job.plan.parted)
        for block in self._blocks:
            if len(self._places[block]) or np.isfinite(totals.halo_of(block)).any():
                waiting.wake(block, 0)
        results = self._results(
            waiting.take,
            lambda block: (_visits.finish, self._starts_of(block), totals.halo_of(block), is_whole),
        )
        with closing(results):
            for count, _ in enumerate(results):
                self._report(0.5 + 0.2 * count / len(self._blocks))

    def _label(self, totals: _native.Schedule) -> None:
        schedule = _native.Schedule(self._job.plan.parted)
        for block in self._blocks:
            if len(self._places[block]):
                schedule.wake(block, 0)

        def call(block: int) -> tuple[Any, ...]:
            starts, places = self._starts_of(block), self._places[block].tolist()
            halos = totals.halo_of(block), schedule.halo_of(block)
            return _visits.label, starts, places, *halos

        for _ in self._work_through(schedule, call, (0.7, 1)):
            pass

    def _work_through(
        self,
        schedule: _native.Schedule,
        call: CallFor,
        shares: tuple[float, float],
    ) -> Iterator[tuple[int, Visit]]:
        def take(among: NDArray[np.bool_]) -> int | None:
            if (block := schedule.take(among)) is not None:
                _log.debug("took block %d", block)
            return block

        with closing(self._results(take, call)) as results:
            for block, visit in results:
                woken = schedule.hand_in(block, visit.halo.copy())
                _log.debug("block %d took %f s and woke %s", block, visit.seconds, woken)
                self._report(shares[0] + schedule.share_done() * (shares[1] - shares[0]))
                yield block, visit

    def _results(self, take: Take, call: CallFor) -> Generator[tuple[int, Any], None, None]:
        def call_for(block: int) -> tuple[Any, ...]:
            function, *arguments = call(block)
            return self._call, function, block, *arguments

        return self._workers.results(take, call_for)

    def _report(self, share: float) -> None:
        share /= 1 if "labels" in self._job.store else 0.7
        self._reported = max(self._reported, min(share, 0.99))
        if self._progress and self._progress(self._reported) is False:
            raise _native.Cancelled("the search was cancelled")
