"""The client's side: it keeps the schedule, and only rims pass through it."""

import hashlib
import logging
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from functools import partial
from itertools import groupby
from typing import Any
from uuid import uuid4

import dask
import dask.array as da
import numpy as np
from numpy.typing import NDArray

from .. import _native
from .._ends import Starts
from .._rules import Run
from . import _visits
from ._plan import Box, Layers
from ._visits import Job, Survey, Visit
from ._workers import Workers

_log = logging.getLogger("lowroad.dask")


class Search:
    """One run of a job."""

    def __init__(self, job: Job, starts: Starts, run: Run) -> None:
        self._job, self._starts = job, starts
        self._workers, self._progress, self._reported = Workers(run[0]), run[1], 0.0
        self._blocks = range(job.plan.parted.count())
        owners = job.plan.owners(starts[0])
        order = np.argsort(owners, kind="stable")
        self._places = np.split(order, np.searchsorted(owners[order], self._blocks[1:]))

    def run(self, layers: Layers, weigh_starts: Callable[[NDArray[np.bool_]], None]) -> None:
        """Leaves the store finished. `weigh_starts` is told early on which starts are open."""
        store = self._job.store
        self._report(0)
        if not (was_begun := store.is_begun):
            store.take_over()
        surveys = self._survey(layers)
        digest = self._digest(surveys)
        store.require_job(digest) if was_begun else store.begin(digest)
        are_open = np.empty(len(self._starts[0]), np.bool_)
        for places, survey in zip(self._places, surveys, strict=True):
            are_open[places] = survey.open_starts
        weigh_starts(are_open)
        if not store.is_finished:
            store.take_over()
            totals = self._solve(was_begun, all(survey.is_whole for survey in surveys))
            if "labels" in store:
                self._label(totals)
        store.finish()
        if self._progress:
            self._progress(1.0)

    def _starts_of(self, block: int) -> Starts:
        (cells, spent), places = self._starts, self._places[block]
        return cells[places], None if spent is None else spent[places]

    def _survey(self, layers: Layers) -> list[Survey]:
        survey = dask.delayed(partial(_visits.survey, self._job), name=f"survey-{uuid4().hex}")
        boxes = [self._job.plan.boxes(block).near for block in self._blocks]
        pieces = [[None] * len(boxes) if one is None else _pieces(one, boxes) for one in layers]
        tasks = [
            survey(block, self._starts_of(block), near)
            for block, near in enumerate(zip(*pieces, strict=True))
        ]
        return list(dask.compute(*tasks))

    def _digest(self, surveys: list[Survey]) -> str:
        (plan, store), (cells, spent) = self._job, self._starts
        rules = {name: value for name, value in plan.rules._asdict().items() if value is not None}
        terms = plan.shape, plan.block, plan.dtypes, rules, plan.toward, "labels" in store
        digest = hashlib.sha256(repr((terms, len(cells))).encode())
        digest.update(cells.tobytes() + (b"" if spent is None else spent.tobytes()))
        for survey in surveys:
            digest.update(survey.digest)
        return digest.hexdigest()

    def _solve(self, was_begun: bool, is_whole: bool) -> _native.Schedule:
        schedule = _native.Schedule(self._job.plan.parted)
        doubtful: set[int] = set()
        if was_begun:
            # Each block says what it has to offer, which wakes those that had not taken it in.
            blank, nobody = _native.Schedule(self._job.plan.parted), (self._starts[0][:0], None)
            for block, visit in self._each(
                self._blocks, lambda block: (_visits.solve, block, nobody, blank.rim_of(block))
            ):
                schedule.hand_in(block, visit.rim.copy())
                doubtful |= {block} if visit.may_be_too_large else set()
        for block in self._blocks:
            cells, spent = self._starts_of(block)
            if len(cells):
                schedule.wake(block, 0 if spent is None else spent.min())
        for block, visit in self._work_through(
            schedule,
            lambda block: (_visits.solve, block, self._starts_of(block), schedule.rim_of(block)),
            (0.05, 0.6 if "labels" in self._job.store else 1),
        ):
            doubtful |= {block} if visit.may_be_too_large else set()
        check = _visits.refuse_too_large
        for _ in self._each(
            doubtful,
            lambda block: (check, block, self._starts_of(block), schedule.rim_of(block), is_whole),
        ):
            pass
        return schedule

    def _label(self, totals: _native.Schedule) -> None:
        schedule = _native.Schedule(self._job.plan.parted)
        for block in self._blocks:
            if len(self._places[block]):
                schedule.wake(block, 0)

        def call(block: int) -> tuple[Any, ...]:
            starts, places = self._starts_of(block), self._places[block].tolist()
            rims = totals.rim_of(block), schedule.rim_of(block)
            return _visits.label, block, starts, places, *rims

        for _ in self._work_through(schedule, call, (0.6, 1)):
            pass

    def _work_through(
        self,
        schedule: _native.Schedule,
        call: Callable[[int], tuple[Any, ...]],
        shares: tuple[float, float],
    ) -> Iterator[tuple[int, Visit]]:
        def take() -> int | None:
            if (block := schedule.take()) is not None:
                _log.debug("took block %d", block)
            return block

        with closing(self._results(take, call)) as results:
            for block, visit in results:
                woken = schedule.hand_in(block, visit.rim.copy())
                _log.debug("block %d took %f s and woke %s", block, visit.seconds, woken)
                self._report(shares[0] + schedule.share_done() * (shares[1] - shares[0]))
                yield block, visit

    def _each(
        self, blocks: Iterable[int], call: Callable[[int], tuple[Any, ...]]
    ) -> Iterator[tuple[int, Any]]:
        waiting = iter(blocks)
        return self._results(lambda: next(waiting, None), call)

    def _results(
        self, take: Callable[[], int | None], call: Callable[[int], tuple[Any, ...]]
    ) -> Any:
        def next_call() -> tuple[int, tuple[Any, ...]] | None:
            if (block := take()) is None:
                return None
            function, *arguments = call(block)
            return block, (function, self._job, *arguments)

        return self._workers.results(next_call)

    def _report(self, share: float) -> None:
        self._reported = max(self._reported, min(share, 0.99))
        if self._progress and self._progress(self._reported) is False:
            raise _native.Cancelled("the search was cancelled")


def _pieces(layer: Any, boxes: list[Box]) -> list[Any]:
    """Each box of a Dask array as one task. Slicing a row of boxes at once keeps that quick."""
    pieces: list[Any] = []
    for (top, bottom), row in groupby(boxes, lambda box: box[:2]):
        band, widths, parts = layer[top:bottom], [], []
        for _, _, left, right in row:
            widths.append(right - left)
            while left < right:
                first = left % layer.shape[1]
                parts.append(band[:, first : first + right - left])
                left += parts[-1].shape[1]
        joined = da.concatenate(parts, axis=1).rechunk((-1, tuple(widths)))
        pieces.extend(joined.to_delayed(optimize_graph=False).ravel())
    return pieces
