"""Whatever array the caller has."""

import gc
import tracemalloc
from fractions import Fraction

import numpy as np
import pytest

import lowroad

GRID = np.random.default_rng(1).integers(0, 100, (23, 37))
ROUTE = lowroad.solve(GRID.astype(np.uint8))


def unaligned(grid):
    records = np.zeros(grid.shape, [("pad", "u1"), ("cost", "f8")])
    records["cost"] = grid
    return records["cost"]


def read_only(grid):
    grid = grid.copy()
    grid.flags.writeable = False
    return grid


@pytest.mark.parametrize("dtype", [*"bBhHiIlLqQefdg", ">u2", ">i8", ">f4", ">f8", object])
def test_any_real_type(dtype):
    assert lowroad.solve(GRID.astype(dtype)) == ROUTE


@pytest.mark.parametrize(
    "layout",
    [
        np.asfortranarray,
        lambda grid: np.repeat(np.repeat(grid, 2, 0), 3, 1)[::2, ::3],
        lambda grid: grid[::-1, ::-1].copy()[::-1, ::-1],
        unaligned,
        read_only,
        np.ma.masked_array,
        np.ndarray.tolist,
        memoryview,
    ],
)
def test_any_layout(layout):
    assert lowroad.solve(layout(GRID)) == ROUTE
    assert lowroad.lanes(layout(GRID)) == lowroad.lanes(GRID)


def test_broadcast_booleans_and_fractions():
    assert lowroad.solve(np.broadcast_to(2.0, (50, 70))).total == 2 * 119
    assert lowroad.solve([[True, False], [True, True]], wall=False).total == 3
    assert lowroad.solve([[Fraction(1, 2), 1]]).total == 1.5


def test_a_masked_cell_is_a_wall_and_the_array_is_unchanged():
    grid = np.ma.masked_equal([[1, -9, 1], [1, 5, 1]], -9)
    assert lowroad.solve(grid, goal=(0, 2)).total == 9
    assert lowroad.solve(list(grid), goal=(0, 2)).total == 9
    assert grid.data[0, 1] == -9


def test_a_large_array_is_not_copied():
    grid = np.ones((2000, 2000), np.float32, order="F")[::-1]
    tracemalloc.start()
    lowroad.solve(grid, goal=(5, 5))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < grid.nbytes / 20


def test_results_outlive_their_grid():
    grid = GRID.copy()
    field, solver = lowroad.field(grid, routes=True), lowroad.Solver(grid)
    totals = lowroad.field(grid).totals
    grid[:] = -1
    del grid
    gc.collect()
    assert field.route_to((22, 36)) == solver.solve() == ROUTE
    assert totals[-1, -1] == ROUTE.total


@pytest.mark.parametrize(
    ("grid", "error", "words"),
    [
        ([1, 2], ValueError, "2 dimensions"),
        (np.ones((2, 2, 2)), ValueError, "2 dimensions"),
        ([[]], ValueError, "empty"),
        ([[1, 2], [3]], ValueError, "ragged"),
        ([["1", "2"]], TypeError, "real numbers"),
        ([[1, None]], TypeError, "real numbers"),
        ([[1j]], TypeError, "real numbers"),
        ([[10**400]], ValueError, "too large"),
        ([[1, -2]], ValueError, r"\(0,1\).*wall="),
        ([[2**52, 2**52]], ValueError, r"2\^53"),
    ],
)
def test_a_bad_grid(grid, error, words):
    with pytest.raises(error, match=words):
        lowroad.solve(grid)
