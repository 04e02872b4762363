"""What could be read two ways gets a note, `--strict` refuses it, and a flag settles it."""

from pathlib import Path

import numpy as np
import pytest

FLAT = [1, 9, 1, 2, 9, 3, 1, 1, 1]


@pytest.fixture(autouse=True)
def files(empty_folder):
    Path("grid.txt").write_text("1 2\n2 1\n")
    Path("costs.csv").write_text("1,10\n2,20\n")


@pytest.mark.parametrize(
    ("command", "text", "says"),
    [
        ("solve -", "0,1,2\n5,5,5\n", "--skip-rows"),
        ("solve -", "1 1 1 1\n# wall 90 90\n1 1 1 1\n", "line 2"),
        ("solve -", "0070\n1050\n", "--digits"),
        ("solve -", "1 2 3 4 5 6 7 8 9\n", "--shape 3,3"),
        ("solve -", "3\n" + "1\n" * 9, "--shape 3,3"),
        ("solve -", "10\n" * 16, "--shape 4,4"),
        ("solve - --costs costs.csv", "1234\n", "3 or 4"),
        ("solve - --costs costs.csv", "S 7 E\n", "for 7"),
        ("solve grid.txt --costs -", "# 2024\n1,1\n2,2\n", "'# 2024'"),
        ("solve grid.txt --costs -", "forest 5\n1 1\n2 2\n", "'forest 5'"),
        ("batch grid.txt -", "from,to,by,1\n0,0,1,1\n", "line 1"),
        ("field grid.txt --sources -", "# no 1\n0 1\n#no 2\n1 0\n", "line 3"),
        ("lanes", "The track is 0 1\n0 2 0\n", "line 1"),
        ("lanes", "i,lane\n0,0\n1,2\n", "'i'"),
        ("lanes - --grid", "0,1,2\n5,5,5\n", "--skip-rows"),
    ],
)
def test_a_doubt_is_a_note_or_an_error(lowroad, command, text, says):
    assert says in lowroad(command, text).err
    done = lowroad(f"{command} --strict", text, status=2)
    assert says in done.err and done.out == ""


@pytest.mark.parametrize(
    ("flags", "text"),
    [
        ("--skip-rows 0", "0,1,2\n5,5,5\n"),
        ("--shape 1,9", "1 2 3 4 5 6 7 8 9\n"),
        ("--shape 16,2", "10\n" * 16),
        ("--costs costs.csv --wall 3", "121\n131\n"),
        ("", "1 2 3 4\n"),
        ("", "4\n" + "1\n" * 9),
    ],
)
def test_what_is_settled_passes_strictly(lowroad, flags, text):
    assert lowroad(f"solve - --strict {flags}", text).err == ""


def test_advice_is_no_doubt(lowroad):
    assert "black" in lowroad("solve - --strict", "P2 2 1 255 0 9\n").err


def test_a_flat_array_takes_a_shape(lowroad):
    np.save("flat.npy", FLAT)
    assert "--shape" in lowroad("solve flat.npy", status=2).err
    assert lowroad("solve flat.npy --shape 3,3").out.endswith("= 6\n")
    np.save("square.npy", np.reshape(FLAT, (3, 3)))
    assert "flat list" in lowroad("solve square.npy --shape 1,9", status=2).err


def test_a_flat_map_keeps_its_ends(lowroad):
    assert lowroad("solve - --shape 2,3", "..SE..\n").out.startswith("(0,2)")


def test_a_forced_format_is_the_only_one_tried(lowroad):
    assert "--input-format" in lowroad("solve grid.txt --input-format png", status=2).err
    assert "no nrows" in lowroad("solve grid.txt --input-format asc", status=2).err
    assert lowroad("solve - --input-format text", "north: top\n1 2 3\n").out.endswith("= 6\n")
