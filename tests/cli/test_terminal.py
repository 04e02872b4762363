"""What the program draws on a terminal, and what it leaves out elsewhere."""

import contextlib
import json
import os
import pty
import re
import signal
import subprocess
import termios
from pathlib import Path

import numpy as np
import pytest


@pytest.fixture
def on_terminal(program, monkeypatch):
    """Run with an 80 x 24 terminal as one stream, until it ends or prints `until`."""
    monkeypatch.setenv("TERM", "xterm-256color")

    def run(line, stream="stdout", until=None):
        ours, theirs = pty.openpty()
        termios.tcsetwinsize(theirs, (24, 80))
        text = b""
        with subprocess.Popen([program, *line.split()], **{stream: theirs}) as running:
            os.close(theirs)
            with contextlib.suppress(OSError):  # Linux ends a terminal's output with an error.
                while not (until and until in text) and (piece := os.read(ours, 65536)):
                    text += piece
            if until:
                running.send_signal(signal.SIGINT)
        os.close(ours)
        return text.decode()

    return run


def test_a_piped_drawing_is_plain_and_comes_before_the_answer(lowroad):
    done = lowroad("solve - --show", "1 #\n2 3")
    assert done.out == "[1] #\n[2][3]\n(0,0) (1,0) (1,1)\nTotal danger = 6\n"


def test_a_drawing_keeps_out_of_json(lowroad):
    done = lowroad("solve - --show --format json", "1 2")
    assert json.loads(done.out)["total"] == 3 and done.err == "[1][2]\n"


@pytest.mark.parametrize("side", [5, 100, 700])
@pytest.mark.unix
def test_a_terminal_gets_colour_that_fits(on_terminal, monkeypatch, side):
    np.save("grid.npy", np.random.default_rng(1).integers(0, 100, (side, side)))
    coloured = on_terminal("solve grid.npy --show -o route.txt")
    monkeypatch.setenv("NO_COLOR", "1")
    plain = on_terminal("solve grid.npy --show -o route.txt")
    assert "\x1b[48;5;" in coloured and "\x1b" not in plain
    for text in (re.sub(r"\x1b\[[\d;]*m", "", coloured), plain):
        lines = text.splitlines()
        assert 5 <= len(lines) <= 25 and max(map(len, lines)) <= 80


def test_only_long_work_shows_a_bar_and_ctrl_c_ends_it(on_terminal):
    random = np.random.default_rng(1)
    np.save("grid.npy", random.random((1000, 1000), dtype="f4"))
    np.savetxt("queries.txt", random.integers(0, 1000, (20_000, 4)), fmt="%d")
    assert on_terminal("solve grid.npy --to 5,5 -o /dev/null", "stderr") == ""
    shown = on_terminal("batch grid.npy queries.txt --threads 1 -o out.txt", "stderr", until=b"%")
    assert re.search(r"searching \[[#.]+\] +\d+%", shown)
    assert not Path("out.txt").exists()
