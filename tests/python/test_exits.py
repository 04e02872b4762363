"""A process that ends or forks while other threads are searching."""

import subprocess
import sys

import pytest

START = """
import os, signal, sys, threading, time
import numpy as np
import lowroad
grid = np.random.default_rng(1).integers(1, 100, (300, 300), np.uint8)
large = np.tile(grid, (6, 6))
solver = lowroad.Solver(grid)

def again_and_again(work, threads=2):
    def repeat():
        while True:
            work()
    for _ in range(threads):
        threading.Thread(target=repeat, daemon=True).start()

class SlowToGo:
    def __del__(self, sleep=time.sleep):
        sleep(0.2)

# Holds the interpreter in its exit until the other threads have asked for the GIL.
sys.slow_to_go = SlowToGo()
"""


def run(script):
    return subprocess.run(
        [sys.executable, "-c", START + script], capture_output=True, text=True, timeout=120
    )


@pytest.mark.parametrize(
    "work",
    [
        "lowroad.solve(grid)",
        "lowroad.field(large, moves=8, turn_cost=3)",
        "lowroad.field(large, progress=lambda share: time.sleep(0.05))",
        "solver.totals(grid.reshape(-1, 4))",
        "lowroad.lanes(large)",
        "lowroad.solve(large, costs=dict.fromkeys(range(100), 1))",
    ],
)
def test_python_exits_while_a_daemon_thread_works(work):
    done = run(f"again_and_again(lambda: {work})\ntime.sleep(0.2)")
    assert (done.returncode, done.stderr) == (0, "")


def test_ctrl_c_ends_a_pool_of_threads():
    done = run("""
from multiprocessing.pool import ThreadPool
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
try:
    with ThreadPool(2) as pool:
        pool.map(lowroad.field, [large] * 1000)
except KeyboardInterrupt:
    sys.exit(7)
""")
    assert (done.returncode, done.stderr) == (7, "")


def test_a_child_can_use_a_solver_that_was_busy():
    done = run("""
again_and_again(lambda: solver.totals([(row, 0, row, 1) for row in range(300)] * 3, threads=1))
sys.setswitchinterval(1e-4)
for _ in range(400):
    if (child := os.fork()) == 0:
        signal.alarm(10)
        os._exit(solver.solve((0, 0), (0, 1)).total != int(grid[0, :2].sum()))
    assert os.waitpid(child, 0)[1] == 0
""")
    assert done.returncode == 0, done.stderr
