"""End-to-end tests of the program that LOWROAD_PROGRAM names, each in an empty folder."""

import os
import shlex
import shutil
import signal
import subprocess
from pathlib import Path

import numpy as np
import pytest

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture(scope="session")
def program():
    return Path(os.environ.get("LOWROAD_PROGRAM", ROOT / "build/release/lowroad")).resolve()


@pytest.fixture(scope="session", autouse=True)
def interruptible():
    """A shell starts a background job with Ctrl-C ignored, which the program would inherit."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def empty_folder(program, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("COLUMNS", "LINES", "NO_COLOR"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def lowroad(program):
    """Run a command line and check its exit status. A failure must be one line of its own."""

    def run(line, stdin="", status=0, **options):
        done = subprocess.run(
            [program, *shlex.split(line)],
            input=stdin.encode() if isinstance(stdin, str) else stdin,
            timeout=120,
            **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options},
        )
        done.out = (done.stdout or b"").decode(errors="replace")
        done.err = (done.stderr or b"").decode()
        assert done.returncode == status, done.err
        if status == 2:
            errors = [text for text in done.err.splitlines() if "lowroad: note: " not in text]
            assert len(errors) == 1 and errors[0].startswith("lowroad: "), done.err
        return done

    return run


@pytest.fixture
def data():
    """The folder of public files beside the checkout, which are no part of the project."""
    folder = ROOT.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip(f"the public test data is not at {folder}")
    return folder


@pytest.fixture
def gdal():
    """Run one of GDAL's programs and return what it prints."""
    if not shutil.which("gdalinfo"):
        pytest.skip("GDAL's programs are missing")

    def run(line, stdin=""):
        done = subprocess.run(shlex.split(line), input=stdin, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


@pytest.fixture
def without_gdal(monkeypatch):
    monkeypatch.setenv("LOWROAD_GDAL", "none")


@pytest.fixture
def unsanitized(program):
    """For tests of memory, which a sanitizer's own needs would swamp, and those it makes long."""
    if b"__asan_init" in program.read_bytes():
        pytest.skip("the program is built with AddressSanitizer")


@pytest.fixture
def costs_in(lowroad):
    """The costs that the program reads: with every cell a source, each one's total is its cost."""

    def read(path, shape, flags=""):
        np.save("everywhere.npy", np.ones(shape, "u1"))
        lowroad(f"field {path} --sources everywhere.npy --model cells -o costs.npy {flags}")
        return np.load("costs.npy")

    return read
