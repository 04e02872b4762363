"""moves="any" from Python."""

import pickle

import numpy as np
import pytest

import lowroad

ROUGH = np.random.default_rng(1).uniform(1, 3, (40, 50))


def test_even_ground_is_one_line():
    route = lowroad.solve(np.full((31, 74), 2), moves="any")
    assert route.cells.tolist() == route.waypoints.tolist() == [[0, 0], [30, 73]]
    assert route.total == 2 * np.hypot(30, 73)


@pytest.mark.parametrize(("wrap", "lines"), [(False, 1), (True, 2)])
def test_a_notebook_cuts_a_line_only_at_an_edge_that_wraps(wrap, lines):
    route = lowroad.solve(np.ones((3, 50)), (0, 1), (2, 48), "any", wrap=wrap)
    assert route._repr_svg_().count("<polyline") == lines


def test_a_solver_and_a_field_come_through_a_pickle():
    expected = lowroad.solve(ROUGH, (3, 4), (35, 41), "any")
    solver = pickle.loads(pickle.dumps(lowroad.Solver(ROUGH, "any")))
    field = pickle.loads(pickle.dumps(lowroad.field(ROUGH, (3, 4), "any", routes=True)))
    assert solver.solve((3, 4), (35, 41)) == field.route_to((35, 41)) == expected


def test_there_are_no_directions():
    with pytest.raises(ValueError, match="no directions"):
        lowroad.field(ROUGH, (0, 0), "any", routes=True).step((5, 5))
