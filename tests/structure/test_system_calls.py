"""What no result shows: the order of some calls to the system."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

PROGRAM = Path(os.environ.get("LOWROAD_PROGRAM", "build/release/lowroad")).resolve()


@pytest.fixture(scope="module")
def calls_of(tmp_path_factory):
    watcher = tmp_path_factory.mktemp("watcher") / "watch_calls.so"
    source = Path(__file__).with_name("watch_calls.c")
    subprocess.run(["cc", "-shared", "-fPIC", source, "-o", watcher, "-ldl"], check=True)

    def run(*command):
        watched = {**os.environ, "LD_PRELOAD": str(watcher), "PYTHONDONTWRITEBYTECODE": "1"}
        done = subprocess.run(command, env=watched, capture_output=True, text=True, check=True)
        return done.stderr.split()

    return run


def test_a_file_is_synced_before_it_replaces_another(calls_of, tmp_path):
    command = PROGRAM, "generate", "maze", "-o", tmp_path / "maze.txt"
    assert calls_of(*command) == ["rename"]
    assert calls_of(*command) == ["fsync", "rename"]


def test_python_reads_the_environment_only_under_its_lock(calls_of):
    script = """
import lowroad
grid = [[1, 2], [3, 4]]
lowroad.solve(grid), lowroad.corridor(grid), lowroad.lanes(grid)
lowroad.field(grid, routes=True).route_to((1, 1))
solver = lowroad.Solver(grid)
solver.solve(), solver.totals([(0, 0, 1, 1)])
"""
    assert calls_of(sys.executable, "-c", script) == ["locked"] * 8
