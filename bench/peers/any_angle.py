"""Cost distance in any direction: lowroad beside fast marching, with each one's error."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from . import workloads
from .report import digits, markdown
from .workloads import Cell, Grid

PEER = ("scikit-fmm", "2025.6.23")
_RUNS = 3
# Odd, so that each centre is the centre of a smaller cell.
_REFINEMENT = 5


class Ground(NamedTuple):
    """`truth` gives the least cost from `start` to each cell."""

    name: str
    grid: Grid
    start: Cell
    truth: Callable[[], Grid]


class Row(NamedTuple):
    """The errors are shares of the truth, whichever way they lie."""

    seconds: float
    mean_error: float
    worst_error: float


def _by_lowroad(grid: Grid, start: Cell, moves: int | str) -> Grid:
    import lowroad

    return lowroad.field(grid, start, moves, threads=1).totals


def _refined(grid: Grid, start: Cell) -> Grid:
    """Where no closed form is known: the same ground, with each cell cut into many."""
    times, middle = _REFINEMENT, _REFINEMENT // 2
    fine = grid.repeat(times, axis=0).repeat(times, axis=1)
    totals = _by_lowroad(fine, (start[0] * times + middle, start[1] * times + middle), "any")
    return totals[middle::times, middle::times] / times


def grounds(side: int, seed: int) -> Iterator[Ground]:
    middle = side // 2, side // 2
    rows, cols = np.ogrid[:side, :side]
    beeline = np.hypot(rows - middle[0], cols - middle[1])
    yield Ground("even ground", np.ones((side, side), np.float32), middle, lambda: beeline)
    for work in workloads.generated(side, seed):
        if work.name in ("terrain", "landcover"):
            yield Ground(work.name, work.grid, work.start, partial(_refined, work.grid, work.start))


def _tools(ground: Ground) -> dict[str, Callable[[], Grid]]:
    import skfmm

    front, speeds = np.ones(ground.grid.shape), 1 / ground.grid.astype(np.float64)
    front[ground.start] = 0
    ours = partial(_by_lowroad, ground.grid, ground.start)
    return {
        **{f"lowroad, {moves} moves": partial(ours, moves) for moves in ("any", 16, 8)},
        **{
            f"scikit-fmm, order {order}": partial(skfmm.travel_time, front, speeds, order=order)
            for order in (1, 2)
        },
    }


def compare(ground: Ground) -> dict[str, Row]:
    """The tools take turns, and each one's least time counts."""
    truth, tools = ground.truth(), _tools(ground)
    is_away = truth > 0
    rows: dict[str, Row] = {}
    for _ in range(_RUNS):
        for tool, run in tools.items():
            began = time.perf_counter()
            totals = run()
            seconds = time.perf_counter() - began
            errors = np.abs(totals[is_away] / truth[is_away] - 1)
            row = Row(seconds, float(errors.mean()), float(errors.max()))
            rows[tool] = min(rows.get(tool, row), row)
    return rows


def table(results: dict[str, dict[str, Row]]) -> str:
    """In Markdown."""
    lines = [["ground", "tool", "milliseconds", "times any moves", "mean error", "worst error"]]
    for ground, rows in results.items():
        ours = next(iter(rows.values())).seconds
        for tool, (seconds, *errors) in rows.items():
            times = map(digits, (seconds * 1e3, seconds / ours))
            lines.append([ground, tool, *times, *(f"{digits(100 * each)}%" for each in errors)])
    return markdown(lines)
