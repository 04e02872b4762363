"""Times an edit of three cells and its repair beside a new field: `./dev bench repair`."""

import math
import sys
from collections.abc import Callable
from time import perf_counter
from typing import Any

import numpy as np

import lowroad
from peers.workloads import Grid, landcover

SIDE = 1024
EDITS = 400
LEAST_MEDIAN_GAIN = 100
MOST_NEW_FIELDS = 2
COSTS = (1, 5, 20, 50, 200, 1000, math.inf)

Edit = tuple[list[tuple[int, int]], list[float]]


def scattered(rng: np.random.Generator) -> Edit:
    """Three cells anywhere, each of any class or a wall."""
    cells = [(row, col) for row, col in rng.integers(0, SIDE, (3, 2)).tolist()]
    return cells, rng.choice(COSTS, 3).tolist()


def door(rng: np.random.Generator) -> Edit:
    """Three cells in a row, all of one class or walls."""
    row, col = rng.integers(0, SIDE - 2, 2).tolist()
    return [(row, col + along) for along in range(3)], [float(rng.choice(COSTS))] * 3


def by_the_source(rng: np.random.Generator) -> Edit:
    """The worst there is: nearly every total changes."""
    middle = SIDE // 2
    return [(middle, middle + along) for along in (-1, 0, 1)], rng.uniform(1, 1000, 3).tolist()


def seconds(call: Callable[[], Any]) -> float:
    began = perf_counter()
    call()
    return perf_counter() - began


def measure(
    grid: Grid, moves: int, draw: Callable[[np.random.Generator], Edit], count: int
) -> tuple[float, float]:
    """The median edit's gain over a new field, and the worst edit's time in new fields."""
    source = (SIDE // 2, SIDE // 2)
    # Each edit's time is the least of three identical runs, so that the worst is not just noise.
    repairs, fields = np.full(count, np.inf), []
    for _ in range(3):
        rng, edited = np.random.default_rng(1), grid.copy()
        solver = lowroad.Solver(grid, moves)
        live = solver.field(source)
        for at in range(count):
            cells, costs = draw(rng)
            costs = np.array(costs, grid.dtype).tolist()
            began = perf_counter()
            solver.update(cells, costs)
            live.refresh()
            repairs[at] = min(repairs[at], perf_counter() - began)
            edited[tuple(np.transpose(cells))] = costs
        fields += [seconds(lambda: lowroad.field(edited, source, moves)) for _ in range(7)]  # noqa: B023
        if live.totals.tobytes() != lowroad.field(edited, source, moves).totals.tobytes():
            sys.exit("the repaired field differs from a new one")
    new = float(np.median(fields))
    median, worst = float(np.median(repairs)), float(repairs.max())
    print(
        f"{moves} moves, {draw.__name__:14} new field {new * 1e3:5.1f} ms; median repair "
        f"{median * 1e6:7.1f} us, {new / median:5.1f} times faster; worst {worst / new:.2f} fields"
    )
    return new / median, worst / new


def main() -> int:
    grid = landcover(SIDE, np.random.default_rng(1))
    is_met = True
    for moves in (4, 8):
        for draw in (scattered, door):
            gain, worst = measure(grid, moves, draw, EDITS)
            is_met &= gain >= LEAST_MEDIAN_GAIN and worst <= MOST_NEW_FIELDS
        is_met &= measure(grid, moves, by_the_source, 10)[1] <= MOST_NEW_FIELDS
    return 0 if is_met else 1


if __name__ == "__main__":
    sys.exit(main())
