"""Totals for every cell: fields and corridors."""

import math
from dataclasses import dataclass
from typing import Any, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arrays import real_array
from ._ends import Ends, Starts, cells_of, goals_of, ids_of, starts_of
from ._picture import ground_under
from ._route import Route, number_text, require_route, route_of
from ._rules import CheckedRules, Moves, Progress, Rules, number, prepared, run_of


class _Tracer:
    """Traces routes through a field. After unpickling, it searches again when first asked."""

    def __init__(
        self,
        costs: NDArray[Any],
        starts: Starts,
        rules: CheckedRules,
        native: _native.Field | None = None,
        toward: bool = False,
    ) -> None:
        self._costs, self._starts, self._rules, self._native = costs, starts, rules, native
        self._ground = ground_under(costs, rules)
        self._toward = toward

    def __reduce__(self) -> tuple[Any, ...]:
        return _Tracer, (self._costs, self._starts, self._rules, None, self._toward)

    def route_to(self, goal: ArrayLike) -> Route:
        costs = self._costs
        goals = cells_of(goal, costs.shape, "goal")
        if len(goals) != 1:
            raise ValueError("goal must be one (row, col)")
        if self._native is None:
            self._native = _native.field(
                costs, self._starts, self._rules, (0, None), False, True, self._toward
            )
        return route_of(self._native.route_to(*goals[0].tolist()), costs.shape, self._ground)


@dataclass(frozen=True, eq=False, repr=False)
class Field:
    """The cheapest total to every cell, as `field` returns it.

    totals: a float64 array of the grid's shape, infinite where unreachable.
    nearest: with `nearest=True`, each cell's source: its id, or 1, 2, ... in the order of `start`,
        where an edge counts once, and 0 where unreachable. Otherwise None.
    """

    totals: NDArray[np.float64]
    nearest: NDArray[np.integer[Any]] | None = None
    _tracer: _Tracer | None = None

    def route_to(self, goal: ArrayLike) -> Route:
        """The route that `solve` gives from the sources to (row, col). Needs `routes=True`.

        With `toward=True` it is a cheapest route from (row, col) to a source.
        """
        if self._tracer is None:
            raise ValueError("route_to needs a field that was made with routes=True")
        return self._tracer.route_to(goal)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.totals, dtype) if copy else np.asarray(self.totals, dtype)

    def __repr__(self) -> str:
        return f"<Field of {_extent(self.totals)}>"


@dataclass(frozen=True, eq=False, repr=False)
class Corridor:
    """The ground that nearly cheapest routes cover, as `corridor` returns it.

    best: the cheapest route's total.
    excess: for each cell, how much dearer the cheapest route through it is; infinite where there
        is none, or it is more than `within` dearer.
    """

    best: float
    excess: NDArray[np.float64]

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.excess, dtype) if copy else np.asarray(self.excess, dtype)

    def __repr__(self) -> str:
        return f"<Corridor of {_extent(self.excess)}, best total {number_text(self.best)}>"


def _extent(totals: NDArray[np.float64]) -> str:
    rows, cols = totals.shape
    return f"{rows} x {cols} cells, {np.count_nonzero(np.isfinite(totals))} reached"


def field(
    grid: ArrayLike,
    start: Ends | None = None,
    moves: Moves = 4,
    threads: int | None = None,
    *,
    sources: Ends | None = None,
    nearest: bool = False,
    routes: bool = False,
    toward: bool = False,
    start_totals: ArrayLike | None = None,
    progress: Progress | None = None,
    **rules: Unpack[Rules],
) -> Field:
    """The cheapest total from any start to every cell.

    sources: in place of `start`, an array of the grid's shape that holds source ids, which are
        whole numbers from 1 up, with 0, NaN or masked cells elsewhere. Anything of another shape is
        read as `start` is.
    nearest: also find each cell's source.
    routes: keep what `Field.route_to` needs, which includes a copy of the grid. `totals` is then
        read-only.
    toward: give each cell's total to its nearest source, not from it.

    The other arguments are those of `solve`.

    >>> import lowroad
    >>> field = lowroad.field([[1, 1, 5, 1]], [(0, 0), (0, 3)], nearest=True, routes=True)
    >>> field.totals.tolist(), field.nearest.tolist()
    ([[1.0, 2.0, 6.0, 1.0]], [[1, 1, 2, 2]])
    >>> field.route_to((0, 2))
    <Route from (0, 3) to (0, 2): 2 cells, total 6>
    """
    costs, checked = prepared(grid, moves, rules)
    ids: NDArray[np.integer[Any]] | None = None
    if sources is not None:
        if start is not None:
            raise TypeError("give start or sources, not both")
        start, ids = _split_sources(sources, costs.shape)
    if ids is not None and start_totals is not None:
        raise TypeError("start_totals goes with a list of starts, not with a grid of sources")
    starts = starts_of(start, start_totals, costs.shape)
    if routes:
        costs, starts = costs.copy(), (starts[0].copy(), starts[1])
        checked = checked.with_own_arrays()
    run = run_of(threads, progress)
    native = _native.field(costs, starts, checked, run, bool(nearest), bool(routes), bool(toward))
    totals = native.totals()
    totals.flags.writeable = not routes
    labels: NDArray[np.integer[Any]] | None = native.nearest() if nearest else None
    if labels is not None:
        ids = ids_of(start, costs.shape) if ids is None else ids
        labels = labels if ids is None else np.insert(ids, 0, 0)[labels]
    tracer = _Tracer(costs, starts, checked, native, bool(toward)) if routes else None
    return Field(totals, labels, tracer)


def _split_sources(sources: Any, shape: tuple[int, ...]) -> tuple[Ends, NDArray[np.int64] | None]:
    if not hasattr(sources, "shape") and any(isinstance(row, str | tuple) for row in sources):
        return sources, None
    array = real_array(sources.filled(0) if np.ma.isMaskedArray(sources) else sources, "sources")
    if array.shape == shape:
        cells, ids = _native.sources_in(array)
        return np.frombuffer(cells, np.int32).reshape(-1, 2), ids.ravel()
    if array.ndim == 2 and array.shape[1] != 2:
        raise ValueError(f"sources has the shape {array.shape}, but the grid's is {shape}")
    return sources, None


def corridor(
    grid: ArrayLike,
    start: Ends | None = None,
    goal: Ends | None = None,
    moves: Moves = 4,
    threads: int | None = None,
    *,
    within: float | None = None,
    start_totals: ArrayLike | None = None,
    progress: Progress | None = None,
    **rules: Unpack[Rules],
) -> Corridor:
    """For every cell, how much dearer the cheapest route through it is than the best.

    within: blank the cells whose route is more than this much dearer.

    The other arguments, and what it raises, are those of `solve`.

    >>> import lowroad
    >>> lowroad.corridor([[1, 4], [2, 1]]).excess.tolist()
    [[0.0, 2.0], [0.0, 0.0]]
    """
    costs, checked = prepared(grid, moves, rules)
    starts, goals = starts_of(start, start_totals, costs.shape), goals_of(goal, costs.shape)
    limit = math.inf if within is None else number(within, "within")
    run = run_of(threads, progress)
    outcome, best, excess = _native.corridor(costs, starts, goals, checked, run, limit)
    require_route(outcome)
    return Corridor(best, excess)
