"""The Windows build under Wine, beside this system's own, which LOWROAD_PROGRAM names."""

import os
import shlex
import signal
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # A shell starts a background job with Ctrl-C ignored, which the program would inherit.
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def exe():
    return ROOT / "tools/under_wine.sh"


def runner(program):
    def run(line, stdin=b"", **options):
        command = [program, *shlex.split(line)]
        return subprocess.run(command, input=stdin, capture_output=True, timeout=60, **options)

    return run


@pytest.fixture
def windows(exe):
    return runner(exe)


@pytest.fixture
def linux():
    return runner(os.environ["LOWROAD_PROGRAM"])
