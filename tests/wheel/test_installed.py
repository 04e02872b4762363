"""An installed wheel does both jobs, from Python and as a program, on whatever system this is."""

import importlib.metadata
import pickle
import subprocess
import sysconfig
from pathlib import Path

import numpy as np
import pytest

import lowroad

PROGRAM = Path(sysconfig.get_path("scripts")) / "lowroad"


def run(*words, stdin=b""):
    return subprocess.run([PROGRAM, *words], input=stdin, capture_output=True, check=True).stdout


def test_the_dungeon_and_the_lanes():
    assert pickle.loads(pickle.dumps(lowroad.solve([[1, 9, 1], [1, 1, 1]]))).total == 4
    assert lowroad.lanes([0, 1, 2, 3, 0]).changes == 2
    assert run("solve", "-", stdin=b"1 9 1\r\n1 1 1\r\n").endswith(b"\nTotal danger = 4\n")
    assert run("lanes", stdin=b"0 1 2 3 0") == b"2\n"


def test_the_notices_of_what_is_compiled_in_come_with_it():
    files = {file.name: file for file in importlib.metadata.files("lowroad")}
    assert "Highway" in files["THIRD-PARTY-NOTICES.txt"].read_text(encoding="utf-8")


def test_a_refusal_is_an_exception():
    with pytest.raises(ValueError, match="negative"):
        lowroad.solve([[1, -9], [1, 1]])


def test_the_vector_kernel_on_threads_agrees_with_the_plain_one(tmp_path, monkeypatch):
    grid, field = tmp_path / "местность.npy", tmp_path / "地図.npy"
    run("generate", "terrain", "--size", "1500", "-o", grid)
    totals = lowroad.field(lowroad.read(grid), (0, 0), moves=8).totals
    monkeypatch.setenv("LOWROAD_KERNEL", "scalar")
    run("field", grid, "--moves", "8", "--threads", "1", "-o", field)
    assert np.array_equal(np.load(field), totals)
