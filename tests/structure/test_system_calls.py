"""What no result shows: the order of some calls to the system."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

PROGRAM = Path(os.environ.get("LOWROAD_PROGRAM", "build/release/lowroad")).resolve()


@pytest.fixture(scope="module")
def watched(tmp_path_factory):
    watcher = tmp_path_factory.mktemp("watcher") / "watch_calls.so"
    source = Path(__file__).with_name("watch_calls.c")
    subprocess.run(["cc", "-shared", "-fPIC", source, "-o", watcher, "-ldl"], check=True)
    return {**os.environ, "LD_PRELOAD": str(watcher), "PYTHONDONTWRITEBYTECODE": "1"}


@pytest.fixture
def calls_of(watched):
    def run(*command):
        done = subprocess.run(command, env=watched, capture_output=True, text=True, check=True)
        return done.stderr.split()

    return run


def test_a_file_is_synced_before_it_replaces_another(calls_of, tmp_path):
    command = PROGRAM, "generate", "maze", "-o", tmp_path / "maze.txt"
    assert calls_of(*command) == []
    assert calls_of(*command) == ["fsync", "rename"]


def test_a_draft_that_needs_a_name_is_renamed_or_removed(watched, tmp_path):
    options = {"env": {**watched, "WITHOUT_PROC": "1"}, "cwd": tmp_path}
    make = [PROGRAM, "generate", "maze", "--size", "401", "-o", "maze.txt"]
    assert subprocess.run(make, capture_output=True, **options).stderr == b"rename\n"
    # Nobody reads standard output, so the program waits there with its draft open.
    line = [PROGRAM, "field", "maze.txt", "-o", "out.txt", "--nearest", "-"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, **options) as running:
        running.stdout.read(1)
        assert len(os.listdir(tmp_path)) == 2
        running.terminate()
        assert running.wait(10) == -signal.SIGTERM
    assert os.listdir(tmp_path) == ["maze.txt"]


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
