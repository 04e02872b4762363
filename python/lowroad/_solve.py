"""Single routes."""

import math
from typing import Any, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arrays import grid_array, whole_array
from ._ends import Ends, goals_of, starts_of
from ._picture import ground_under
from ._route import NoRoute, Route, route_of
from ._rules import CheckedRules, Moves, Progress, Rules, plain_rules, prepared, run_of


def solve(
    grid: ArrayLike,
    start: Ends | None = None,
    goal: Ends | None = None,
    moves: Moves = 4,
    threads: int | None = None,
    *,
    start_totals: ArrayLike | None = None,
    progress: Progress | None = None,
    **rules: Unpack[Rules],
) -> Route:
    """The cheapest route that joins any start to any goal.

    grid: costs from 0 up, in any 2-D array-like. Infinite, NaN and masked cells are walls.
    start, goal: (row, col), an edge ("top", "bottom", "left" or "right"), a list of those, or a
        boolean mask. By default the top left and the bottom right.
    moves: 4, 8, 16, or compass directions such as "E,S".
    threads: the most to use; by default every core. The result is the same with any number.
    start_totals: what has been spent on getting to each start.
    progress: called with the share done, from 0 to 1. Returning False raises `Cancelled`.
    rules: see `Rules`.

    Raises `NoRoute`, or for bad input `ValueError` or `TypeError`.

    >>> import lowroad
    >>> lowroad.solve([[1, 9, 1], [1, 0, 1], [1, 1, 1]], "left", (0, 2), wall=0).total
    5.0
    """
    if start_totals is None and type(grid) is np.ndarray and (plain := plain_rules(moves, rules)):
        costs = grid_array(grid)
        if found := plain[1].between(costs, start, goal, run_of(threads, progress)):
            return route_of(found, costs.shape, ground_under(costs, plain[0]))
    costs, checked = prepared(grid, moves, rules)
    shape = costs.shape
    starts, goals = starts_of(start, start_totals, shape), goals_of(goal, shape)
    found = _native.solve(costs, starts, goals, checked, run_of(threads, progress))
    return route_of(found, shape, ground_under(costs, checked))


class Solver:
    """Answers many queries on one grid, with the same results as `solve`.

    It keeps its own copy of the arrays. A query costs only what it touches, and any number of
    threads may ask at once.

    >>> import lowroad
    >>> solver = lowroad.Solver([[1, 2, -1, 4]], wall=-1)
    >>> solver.solve((0, 0), (0, 1)).total
    3.0
    >>> solver.totals([(0, 0, 0, 1), (0, 0, 0, 3)]).tolist()
    [3.0, inf]
    """

    def __init__(self, grid: ArrayLike, moves: Moves = 4, **rules: Unpack[Rules]) -> None:
        costs, checked = prepared(grid, moves, rules)
        self.__setstate__((costs, checked))

    def __getstate__(self) -> tuple[NDArray[Any], tuple[Any, ...]]:
        return self._costs, tuple(self._rules)

    def __setstate__(self, state: tuple[NDArray[Any], tuple[Any, ...]]) -> None:
        self._costs: NDArray[Any] = state[0].copy()
        self._rules: CheckedRules = CheckedRules(*state[1]).with_own_arrays()
        self._native = _native.Solver(self._costs, self._rules)
        self._ground = ground_under(self._costs, self._rules)

    def solve(
        self,
        start: Ends | None = None,
        goal: Ends | None = None,
        *,
        threads: int | None = None,
        start_totals: ArrayLike | None = None,
        progress: Progress | None = None,
    ) -> Route:
        """As `lowroad.solve`."""
        shape = self._costs.shape
        run = run_of(threads, progress)
        found = self._native.between(start, goal, run) if start_totals is None else None
        if found is None:
            starts, goals = starts_of(start, start_totals, shape), goals_of(goal, shape)
            found = self._native.solve(starts, goals, run)
        return route_of(found, shape, self._ground)

    def totals(
        self, queries: ArrayLike, *, threads: int | None = None, progress: Progress | None = None
    ) -> NDArray[np.float64]:
        """Each query's total, in order; infinite where there is no route.

        A query is (from_row, from_col, to_row, to_col), or a pair of cells.
        """
        rows = whole_array(queries, "queries")
        if rows.shape == (0,):
            return np.empty(0)
        if rows.shape[1:] not in ((4,), (2, 2)):
            raise ValueError(f"queries must have the shape (n, 4) or (n, 2, 2), not {rows.shape}")
        return self._native.totals(rows, run_of(threads, progress)).ravel()

    def __repr__(self) -> str:
        rows, cols = self._costs.shape
        return f"<Solver on {rows} x {cols} {self._costs.dtype}, moves {self._rules.moves}>"


def route_through_array(
    array: ArrayLike,
    start: ArrayLike,
    end: ArrayLike,
    fully_connected: bool = True,
    geometric: bool = True,
) -> tuple[list[tuple[int, int]], float]:
    """Stands in for `skimage.graph.route_through_array` on 2-D arrays.

    Negative indices count from the end, negative costs are walls, and a diagonal step may pass
    between two walls.

    >>> import lowroad
    >>> lowroad.route_through_array([[1, 3], [10, 12]], (0, 0), (-1, -1), fully_connected=False)
    ([(0, 0), (0, 1), (1, 1)], 9.5)
    """
    costs = grid_array(array)
    ends = _wrapped(start, costs.shape, "start"), _wrapped(end, costs.shape, "end")

    def route_over(grid: NDArray[Any]) -> Route:
        least = float(np.finfo(grid.dtype).smallest_subnormal) if grid.dtype.kind == "f" else 1
        return solve(
            grid,
            *ends,
            8 if fully_connected else 4,
            model="length" if geometric else "cells",
            diagonals="always",
            wall=None if grid.dtype.kind == "u" else (-np.inf, -least),
        )

    try:
        route = route_over(costs)
        total = route.total
    except ValueError as refusal:
        # scikit-image rounds a whole total from 2^53 up. In a larger unit it rounds the same way,
        # since a power of two scales exactly, and it is no longer too large.
        dearest = float(np.max(costs, initial=0, where=np.isfinite(costs)))
        if isinstance(refusal, NoRoute) or dearest * costs.size < 2**53:
            raise
        unit = math.ldexp(1, math.frexp(dearest)[1] - 1)
        route = route_over(np.where(costs < 0, np.inf, costs.astype(np.float64) / unit))
        total = route.total * unit
        if math.isinf(total):
            raise
    return [(row, col) for row, col in route.cells.tolist()], total


def _wrapped(index: ArrayLike, shape: tuple[int, ...], what: str) -> tuple[int, int]:
    cell = whole_array(index, what)
    if cell.shape != (2,):
        raise ValueError(f"{what} must be (row, col)")
    row, col = (
        at + side if -side <= at < 0 else at for at, side in zip(cell.tolist(), shape, strict=True)
    )
    return row, col
