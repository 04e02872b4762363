"""Directions, fleeing maps, wide bodies and blocked goals."""

import pickle
from functools import partial

import numpy as np
import pytest

import lowroad

GRID = np.array([[1, 1, 1], [1, np.inf, 9]])


@pytest.mark.parametrize("routes", [False, True])
def test_agents_step_home_by_the_directions(routes):
    field = lowroad.field(GRID, (0, 0), routes=routes)
    assert field.directions.dtype == np.uint8
    assert field.directions.tolist() == [[0, 5, 5], [7, 255, 7]]
    assert field.step((1, 2)).tolist() == [0, 2]
    assert field.step([(0, 0), (1, 1), (0, 2)]).tolist() == [[0, 0], [1, 1], [0, 1]]
    assert field.step([]).shape == (0, 2)
    with pytest.raises(ValueError, match="off the grid"):
        field.step([(0, 3)])


def test_directions_are_never_those_of_another_map():
    grid = GRID.copy()
    field = lowroad.field(grid)
    grid[1, 1] = 1
    for stale in (field, pickle.loads(pickle.dumps(lowroad.field(GRID)))):
        with pytest.raises(ValueError, match="routes=True"):
            stale.step((0, 0))
    with pytest.raises(ValueError, match="turn cost"):
        lowroad.field(GRID, turn_cost=1).step((0, 0))


@pytest.mark.parametrize("routes", [False, True])
@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("kind", ["f4", "f8"])
def test_a_field_is_written_to_out(kind, order, routes):
    grid = np.random.default_rng(1).random((40, 50))
    out = np.full(grid.shape, -1, kind, order)
    field = lowroad.field(grid, moves=8, out=out, routes=routes)
    assert field.totals is out
    assert np.array_equal(out, lowroad.field(grid, moves=8).totals.astype(kind))
    assert field.directions[0, 0] == 0


def test_out_may_be_the_grid_but_must_fit():
    grid = np.ones((30, 30))
    assert lowroad.field(grid, out=grid).totals[-1, -1] == 59
    with pytest.raises(TypeError, match="float64 or float32"):
        lowroad.field(GRID, out=np.zeros((2, 3), int))
    with pytest.raises(ValueError, match="shape"):
        lowroad.field(GRID, out=np.zeros((3, 2)))
    with pytest.raises(ValueError, match="read-only"):
        lowroad.field(GRID, out=np.broadcast_to(0.0, (2, 3)))
    with pytest.raises(ValueError, match="float32"):
        lowroad.field([[0.5, 1e39]], out=np.zeros((1, 2), "f4"))


def test_a_fleeing_map_leads_past_the_player_to_the_far_end():
    corridor = np.array([[1] * 30 + [np.inf]])
    chase = lowroad.field(corridor, (0, 1), model="entered")
    flee = lowroad.field(corridor, start_totals=-1.2 * chase.totals, model="entered")
    assert flee.totals[0, 29] == -1.2 * 28 and flee.totals[0, 30] == np.inf
    assert flee.step([(0, 0), (0, 29)]).tolist() == [[0, 1], [0, 29]]
    with pytest.raises(ValueError, match="only a field's may be negative"):
        lowroad.solve(corridor, start_totals=-chase.totals)
    with pytest.raises(ValueError, match="shape"):
        lowroad.field(corridor, start_totals=np.zeros((2, 2)))


@pytest.mark.parametrize(
    ("start", "goal", "reason"),
    [(3, 0, "start_on_wall"), (0, 3, "goal_on_wall"), (0, 4, "cut_off"), (0, 2, "past_max_cost")],
)
def test_no_route_has_a_reason(start, goal, reason):
    grid, start, goal = np.array([[1, 1, 1, np.inf, 1]]), (0, start), (0, goal)
    solver = lowroad.Solver(grid, max_cost=2)
    for call in (
        lambda: lowroad.solve(grid, start, goal, max_cost=2),
        lambda: lowroad.corridor(grid, start, goal, max_cost=2),
        lambda: solver.solve(start, goal),
        lambda: solver.field(start).route_to(goal),
        lambda: lowroad.field(
            grid, goal, max_cost=2, routes=True, toward=True, skip_unusable=True
        ).route_to(start),
    ):
        with pytest.raises(lowroad.NoRoute) as caught:
            call()
        assert pickle.loads(pickle.dumps(caught.value)).reason == caught.value.reason == reason


def test_a_blocked_track_is_cut_off():
    with pytest.raises(lowroad.NoRoute) as caught:
        lowroad.lanes([0, 1], 1)
    assert caught.value.reason == "cut_off"


def test_the_closest_route_says_whether_it_arrived():
    grid = [[1, 1, np.inf, 1]]
    for route in (lowroad.solve(grid, closest=True), lowroad.Solver(grid).solve(closest=True)):
        assert route.cells.tolist() == [[0, 0], [0, 1]]
        assert not route.reached and not pickle.loads(pickle.dumps(route)).reached
    assert lowroad.solve(grid, goal=(0, 1), closest=True).reached


def test_even_ground_is_crossed_with_one_bend():
    route = lowroad.solve(np.ones((37, 90)), moves=8)
    assert route.waypoints.tolist() == [[0, 0], [36, 36], [36, 89]]


@pytest.mark.parametrize(
    "call", [lowroad.solve, lowroad.field, lowroad.corridor, lowroad.Solver, lowroad.lanes]
)
def test_a_bool_grid_is_refused_unless_it_names_its_walls(call):
    grid = np.ones((2, 2), bool)
    for given in (grid, grid.tolist()):
        with pytest.raises(ValueError, match=r"False would be free.*wall=False"):
            call(given)
    call(grid, wall=False)
    call(grid.view(np.uint8))


def test_a_place_that_is_wholly_on_walls_is_refused():
    grid = np.array([[1, np.inf, 1], [1, 1, 1]])
    solver, ends = lowroad.Solver(grid), [(0, 0), (0, 1)]
    for call in (
        partial(lowroad.solve, grid, ends),
        partial(lowroad.solve, grid, (1, 1), ends),
        partial(lowroad.corridor, grid, ends),
        partial(lowroad.field, grid, ends),
        partial(lowroad.field, grid, sources=np.array([[4, 9, 0], [0, 0, 0]])),
        partial(solver.solve, ends),
        partial(solver.field, ends),
    ):
        with pytest.raises(ValueError, match=r"\(0,1\) is on a wall.*skip_unusable=True"):
            call()
        call(skip_unusable=True)
    with pytest.raises(lowroad.NoRoute):
        lowroad.field(grid, (0, 1))
    for one_place in ("top", np.ones((2, 3), bool)):
        assert lowroad.field(grid, one_place).totals[0, 0] == 1
    assert lowroad.solve(grid, (1, 0), ends, closest=True).total == 2
