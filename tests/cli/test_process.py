"""Streams that do not block or do not end, a run that is killed, and a limit on memory."""

import io
import os
import resource
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest


def limited_to(megabytes):
    return lambda: resource.setrlimit(resource.RLIMIT_AS, (megabytes << 20,) * 2)


@pytest.mark.parametrize("command", ["solve", "lanes"])
def test_endless_zeros_are_refused(lowroad, command):
    assert "/dev/zero" in lowroad(f"{command} /dev/zero", status=2).err


@pytest.mark.parametrize(
    "command",
    ["solve -", "lanes", "check grid.txt -", "batch grid.txt -", "info grid.txt --costs -"],
)
def test_an_endless_word_is_refused_after_little_of_it(program, command):
    Path("grid.txt").write_text("1 1\n")
    pipes = {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE, "bufsize": 0}
    with subprocess.Popen([program, *command.split()], **pipes) as child:
        with pytest.raises(BrokenPipeError):
            for _ in range(1000):
                child.stdin.write(b"a" * 4096)
        assert b"65536 bytes" in child.stderr.read()
    assert child.returncode == 2


def npy_header(shape, dtype="|u1"):
    header = io.BytesIO()
    facts = {"descr": dtype, "fortran_order": False, "shape": shape}
    np.lib.format.write_array_header_1_0(header, facts)
    return header.getvalue()


@pytest.mark.parametrize(
    ("start", "says"),
    [
        (npy_header((1, 2**31)), b"too large"),
        (npy_header((9000, 9000, 3)), b"2 dimensions"),
        (npy_header((9000, 9000), "<c8"), b"not a real number"),
        (npy_header((2, 2)), b"more follows"),
        (b"\x93NUMPY\2\0\xff\xff\xff\xff", b"header is longer"),
    ],
    ids=range(5),
)
def test_an_array_in_a_pipe_is_refused_after_little_of_it(program, start, says):
    pipes = {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE, "bufsize": 0}
    with subprocess.Popen([program, "solve", "-"], **pipes) as child:
        with pytest.raises(BrokenPipeError):
            for piece in (start, *[bytes(4096)] * 1000):
                child.stdin.write(piece)
        assert says in child.stderr.read()
    assert child.returncode == 2


@pytest.mark.usefixtures("unsanitized")
@pytest.mark.unix
def test_an_array_past_the_limit_is_refused_with_no_room_to_read_it(lowroad):
    with open("g.npy", "wb") as file:
        file.truncate(file.write(npy_header((1, 2**31))) + 2**31)
    assert "a side" in lowroad("solve g.npy", status=2, preexec_fn=limited_to(100)).err


def test_a_file_of_two_arrays_is_refused(lowroad):
    with open("g.npy", "wb") as file:
        np.save(file, np.ones((2, 2)))
        np.save(file, np.ones((3, 3)))
    assert "several arrays" in lowroad("solve g.npy", status=2).err


def test_a_long_packed_row_is_no_word(lowroad):
    assert lowroad("solve -", "1" * 200_000).out.endswith("= 200000\n")


def test_pipes_that_do_not_block_are_waited_for(program):
    (child_in, to_child), (from_child, child_out) = os.pipe(), os.pipe()
    for end in (child_in, child_out):
        os.set_blocking(end, False)
    with subprocess.Popen([program, "solve", "-"], stdin=child_in, stdout=child_out) as child:
        os.close(child_in), os.close(child_out)
        with open(to_child, "wb") as grid:
            time.sleep(0.3)
            grid.write(b"1" * 50_000)
        time.sleep(0.3)
        with open(from_child, "rb") as route:
            assert route.read().endswith(b"= 50000\n")
    assert child.returncode == 0


@pytest.mark.usefixtures("unsanitized")
@pytest.mark.unix
def test_a_run_that_is_killed_while_writing_leaves_nothing(program):
    try:
        os.close(os.open(".", os.O_TMPFILE | os.O_WRONLY))
    except OSError:
        pytest.skip("this file system has no nameless files")
    with subprocess.Popen([program, "lanes", "-o", "out.txt"], stdin=subprocess.PIPE) as child:
        # By the time the pipe has taken all this, far more answers are written than a buffer holds.
        child.stdin.write(b"[0,0]\n" * 500_000)
        child.stdin.flush()
        child.kill()
    assert os.listdir() == []


@pytest.mark.usefixtures("unsanitized")
@pytest.mark.unix
def test_threads_never_need_a_higher_limit(program):
    np.save("grid.npy", np.random.default_rng(1).uniform(1, 9, (2048, 2048)).astype("f"))

    def passes(threads, megabytes):
        command = [program, "field", "grid.npy", "-o", "/dev/null", "--format", "npy"]
        done = subprocess.run(
            [*command, "--threads", threads], preexec_fn=limited_to(megabytes), capture_output=True
        )
        return done.returncode == 0

    least = next(limit for limit in range(40, 400, 4) if passes("1", limit))
    assert [limit for limit in range(least, least + 160, 4) if not passes("2", limit)] == []
