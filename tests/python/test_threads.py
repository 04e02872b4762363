"""Threads, processes, progress and Ctrl-C."""

import multiprocessing
import pickle
import signal
import threading
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import numpy as np
import pytest

import lowroad

GRID = np.random.default_rng(1).integers(1, 100, (300, 300), np.uint8)


def long_search(**keywords):
    """Takes seconds, unless something stops it."""
    grid = np.random.default_rng(1).integers(0, 100, (3000, 3000), np.uint8)
    return lambda: lowroad.solve(grid, moves=8, turn_cost=3, threads=1, **keywords)


def test_many_threads_on_one_grid_and_one_solver():
    solver = lowroad.Solver(GRID)
    goals = [(row, 299 - row) for row in range(0, 300, 5)]
    expected = [lowroad.solve(GRID, goal=goal) for goal in goals]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lambda goal: lowroad.solve(GRID, goal=goal), goals)) == expected
        assert list(pool.map(lambda goal: solver.solve(goal=goal), goals)) == expected


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_results_and_errors_cross_processes(method):
    with ProcessPoolExecutor(1, multiprocessing.get_context(method)) as pool:
        assert pool.submit(lowroad.solve, GRID).result() == lowroad.solve(GRID)
        assert pool.submit(lowroad.lanes, [0, 2, 0]).result() == lowroad.lanes([0, 2, 0])
        assert pool.submit(lowroad.lanes, [0, 1], 1).exception().blocked_at == 1


def test_fields_corridors_and_solvers_pickle():
    originals = (
        lowroad.field(GRID, "top", 8, nearest=True, routes=True),
        lowroad.corridor(GRID),
        lowroad.Solver(GRID, 8),
    )
    field, corridor, solver = pickle.loads(pickle.dumps(originals))
    assert np.array_equal(field.totals, originals[0].totals)
    assert np.array_equal(field.nearest, originals[0].nearest)
    assert np.array_equal(corridor.excess, originals[1].excess)
    assert field.route_to((200, 7)) == solver.solve("top", (200, 7))


def test_progress_runs_from_0_to_1():
    shares = []
    lowroad.field(GRID, progress=shares.append)
    assert (shares[0], shares[-1]) == (0, 1)
    assert shares == sorted(shares)


def test_progress_can_stop_a_search_midway():
    answers = iter([True, False])
    with pytest.raises(lowroad.Cancelled):
        long_search(progress=lambda _: next(answers))()
    divisors = iter([1, 0])
    with pytest.raises(ZeroDivisionError):
        long_search(progress=lambda share: share / next(divisors))()


def test_ctrl_c_from_another_thread_interrupts_a_search():
    # The other thread can run at all only because the GIL is released.
    search, sent = long_search(), []

    def interrupt():
        sent.append(time.monotonic())
        signal.raise_signal(signal.SIGINT)

    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    began = time.monotonic()
    threading.Timer(0.05, interrupt).start()
    with pytest.raises(KeyboardInterrupt):
        search()
    signal.signal(signal.SIGINT, before)
    assert sent[0] - began < 0.5
    assert time.monotonic() - sent[0] < 0.5
