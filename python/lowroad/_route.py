"""A route, and the lack of one."""

from typing import Any

import numpy as np

from ._ends import Cells
from ._picture import Ground, draw_route


class NoRoute(ValueError):
    """There is no route. The message says why.

    For a track, `blocked_at` is the first point that cannot be reached; otherwise it is None.
    """

    blocked_at: int | None = None


_INT32 = np.dtype(np.int32)

# By the library's `Outcome`, in which 0 is a route.
_REASONS = {
    1: "the start is on a wall",
    2: "the goal is on a wall",
    3: "the goal cannot be reached from the start",
}


def require_route(outcome: int) -> None:
    """Raises `NoRoute` unless `outcome` is a route."""
    if outcome:
        raise NoRoute(f"no route: {_REASONS[outcome]}")


def number_text(number: float) -> str:
    """A whole number without its point, and any other in full."""
    return repr(number).removesuffix(".0")


class Route:
    """A cheapest route, as the searches return it. In a notebook it shows as a picture.

    total: what it costs.
    cells: an (n, 2) array of (row, col), from the start to the goal, both included.

    >>> import lowroad, numpy
    >>> grid = numpy.array([[1, 9], [2, 3]])
    >>> route = lowroad.solve(grid)
    >>> route
    <Route from (0, 0) to (1, 1): 3 cells, total 6>
    >>> grid[tuple(route.cells.T)].tolist()
    [1, 2, 3]
    """

    __slots__ = ("_ground", "_shape", "cells", "total")

    def __init__(
        self, total: float, cells: Cells, shape: tuple[int, ...], ground: Ground | None = None
    ) -> None:
        self.total = total
        self.cells = cells
        self._shape = shape
        self._ground = ground

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Route):
            return NotImplemented
        return self.total == other.total and np.array_equal(self.cells, other.cells)

    def __reduce__(self) -> tuple[Any, ...]:
        # The ground is only for the picture, and would dwarf the route.
        return Route, (self.total, self.cells, self._shape)

    def _summary(self) -> str:
        start, goal = map(tuple, self.cells[[0, -1]].tolist())
        cells = "1 cell" if len(self.cells) == 1 else f"{len(self.cells)} cells"
        return f"Route from {start} to {goal}: {cells}, total {number_text(self.total)}"

    def __repr__(self) -> str:
        return f"<{self._summary()}>"

    def _repr_svg_(self) -> str:
        return draw_route(self.cells, self._shape, self._ground, self._summary())


def route_of(found: tuple[int, float, bytearray], shape: tuple[int, ...], ground: Ground) -> Route:
    """Wraps what the native module found, or raises `NoRoute`."""
    outcome, total, cells = found
    if outcome:
        require_route(outcome)
    return Route(total, np.ndarray((len(cells) // 8, 2), _INT32, cells), shape, ground)
