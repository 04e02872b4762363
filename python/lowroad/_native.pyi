from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

_Cells: TypeAlias = NDArray[np.int32]
_Starts: TypeAlias = tuple[_Cells, NDArray[np.float64] | None]
_Rules: TypeAlias = NamedTuple
_Run: TypeAlias = tuple[int, Callable[[float], object] | None]
_Pairs: TypeAlias = Sequence[tuple[float, float]]
_Found: TypeAlias = tuple[int, float, bytearray]

version: str
any_lane: int

class Cancelled(Exception): ...

class Field:
    def totals(self) -> NDArray[np.float64]: ...
    def nearest(self) -> NDArray[np.uint32]: ...
    def route_to(self, row: int, col: int, /) -> _Found: ...

class Solver:
    def __init__(self, grid: NDArray[Any], rules: _Rules, /) -> None: ...
    def solve(self, starts: _Starts, goals: _Cells, run: _Run, /) -> _Found: ...
    def totals(self, queries: _Cells, run: _Run, /) -> NDArray[np.float64]: ...

class Track:
    def __init__(
        self,
        lanes: int | None,
        start: int | None,
        switch_cost: float,
        adjacent: bool,
        walls: _Pairs,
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

def priced(grid: NDArray[Any], walls: _Pairs, table: _Pairs, /) -> NDArray[np.float64]: ...
def sources_in(ids: NDArray[Any], /) -> tuple[bytearray, NDArray[np.int64]]: ...
def slope_table(name: str, text: bytes, /) -> list[float]: ...
def solve(
    grid: NDArray[Any], starts: _Starts, goals: _Cells, rules: _Rules, run: _Run, /
) -> _Found: ...
def field(
    grid: NDArray[Any],
    starts: _Starts,
    rules: _Rules,
    run: _Run,
    nearest: bool,
    routes: bool,
    toward: bool,
    /,
) -> Field: ...
def corridor(
    grid: NDArray[Any],
    starts: _Starts,
    goals: _Cells,
    rules: _Rules,
    run: _Run,
    within: float,
    /,
) -> tuple[int, float, NDArray[np.float64]]: ...
