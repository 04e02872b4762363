from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._ends import Cells, Starts
from ._rules import CheckedRules, Run

_Found: TypeAlias = tuple[int, float, bytearray]

version: str
any_lane: int

class Cancelled(Exception): ...

class Field:
    def totals(self) -> NDArray[np.float64]: ...
    def nearest(self) -> NDArray[np.uint32]: ...
    def route_to(self, row: int, col: int, /) -> _Found: ...

class Solver:
    def __init__(self, grid: NDArray[Any], rules: CheckedRules, /) -> None: ...
    def solve(self, starts: Starts, goals: Cells, run: Run, /) -> _Found: ...
    def totals(self, queries: Cells, run: Run, /) -> NDArray[np.float64]: ...

class Track:
    def __init__(
        self,
        lanes: int | None,
        start: int | None,
        switch_cost: float,
        adjacent: bool,
        walls: tuple[tuple[float, float], ...],
        route: bool,
        /,
    ) -> None: ...
    def add_manholes(self, piece: NDArray[np.int32], /) -> None: ...
    def add_costs(self, piece: NDArray[Any], /) -> None: ...
    def copy(self) -> Track: ...
    def points(self) -> int: ...
    def blocked_at(self) -> int | None: ...
    def total(self) -> float: ...
    def route(self) -> tuple[float, int, NDArray[np.int64]]: ...

def solve(
    grid: NDArray[Any], starts: Starts, goals: Cells, rules: CheckedRules, run: Run, /
) -> _Found: ...
def field(
    grid: NDArray[Any],
    starts: Starts,
    rules: CheckedRules,
    run: Run,
    nearest: bool,
    routes: bool,
    /,
) -> Field: ...
def corridor(
    grid: NDArray[Any],
    starts: Starts,
    goals: Cells,
    rules: CheckedRules,
    run: Run,
    within: float,
    /,
) -> tuple[int, float, NDArray[np.float64]]: ...
