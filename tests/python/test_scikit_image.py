"""The same answers as scikit-image, and the differences that are on purpose."""

import numpy as np
import pytest
from skimage import graph

import lowroad


def random_grid(seed):
    rng = np.random.default_rng(seed)
    grid = rng.uniform(0, 10, rng.integers(2, 60, 2)).astype("fd"[seed % 2])
    grid[rng.random(grid.shape) < 0.08] = -1
    grid[0, 0] = grid[-1, -1] = 0
    return grid


@pytest.mark.parametrize("geometric", [False, True])
@pytest.mark.parametrize("fully_connected", [False, True])
def test_route_through_array(fully_connected, geometric):
    for seed in range(40):
        arguments = random_grid(seed), (0, 0), (-1, -1), fully_connected, geometric
        try:
            cells, total = graph.route_through_array(*arguments)
        except ValueError:
            with pytest.raises(lowroad.NoRoute):
                lowroad.route_through_array(*arguments)
            continue
        assert lowroad.route_through_array(*arguments) == (cells, pytest.approx(total, rel=1e-12))


@pytest.mark.parametrize("moves", [4, 8])
@pytest.mark.parametrize(
    ("model", "theirs"), [("cells", graph.MCP), ("length", graph.MCP_Geometric)]
)
def test_field(model, theirs, moves):
    for seed in range(40):
        grid = random_grid(seed)
        starts = [(0, 0), (grid.shape[0] - 1, grid.shape[1] - 1)]
        expected = theirs(grid, fully_connected=moves == 8).find_costs(starts)[0]
        field = lowroad.field(grid, starts, moves, model=model, diagonals="always", wall=-1)
        np.testing.assert_allclose(field.totals, expected, rtol=1e-12)


def test_the_result_has_plain_types():
    cells, total = lowroad.route_through_array(np.array([[0, -3], [2, 1]], np.int8), [0, 0], [1, 1])
    assert (type(cells[0][0]), type(cells[0]), type(total)) == (int, tuple, float)


def test_nan_is_a_wall():
    grid = [[1, np.nan, 1], [1, 1, 1]]
    assert lowroad.route_through_array(grid, (0, 0), (0, 2), False, False)[1] == 5


def test_a_start_on_a_wall_has_no_route():
    with pytest.raises(lowroad.NoRoute, match="start is on a wall"):
        lowroad.route_through_array([[-1e-40, 1]], (0, 0), (0, 1))


@pytest.mark.parametrize("geometric", [False, True])
@pytest.mark.parametrize(
    ("dtype", "huge"), [("f4", 1e20), ("f8", 1e20), ("f8", 1e300), ("i8", 2**62), ("u8", 2**63)]
)
def test_huge_costs_are_rounded_as_in_scikit_image(dtype, huge, geometric):
    grid = np.array([[1, 3, 2], [huge, huge, huge], [4, 2, 5]], dtype)
    arguments = grid, (0, 0), (2, 2), True, geometric
    cells, total = lowroad.route_through_array(*arguments)
    assert total == pytest.approx(graph.route_through_array(*arguments)[1], rel=1e-12)
    assert (cells[0], cells[-1]) == ((0, 0), (2, 2))


def test_a_total_past_the_largest_double_is_still_refused():
    with pytest.raises(ValueError, match="too large"):
        lowroad.route_through_array([[1e308] * 3], (0, 0), (0, 2), geometric=False)
