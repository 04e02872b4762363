"""lowroad lanes."""

import json
import os
import resource
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

SAMPLE = "0 1 2 3 0\n"
PRICED = "0 1 1 1\n0 5 5 5\n0 # 0 0\n"
ROUTE_RED, WALL_BLACK = (232, 36, 44), (24, 24, 28)


@pytest.mark.parametrize(
    ("flags", "text", "printed"),
    [
        ("", "3\n4\n0 1 2 3 0\n5\n0 1 1 3 3 0\n2\n0 0 2\n", "2\n0\n1\n"),
        ("", SAMPLE.encode("utf-16"), "2\n"),
        ("--route", SAMPLE, "2\npoint 1: lane 2 -> 3\npoint 2: lane 3 -> 1\n"),
        ("--lanes 5", "0 3 2 4 1 0", "1\n"),
        ("--lanes 4096 --start 4096", "0 4096 0", "1\n"),
        ("--start any", "0 2 0", "0\n"),
        ("--switch-cost 0.25", SAMPLE, "0.5\n"),
        ("--track-per-line", "0 2\n0 1\n", "1\n0\n"),
        ("--grid --switch-cost 1.5 --route", PRICED, "4.5\npoint 0: lane 2 -> 1\n"),
        ("--grid --wall 1 --start 2", PRICED, "11\n"),
    ],
)
def test_answers(lowroad, flags, text, printed):
    assert lowroad(f"lanes {flags}", text).out == printed


def test_a_blocked_track_is_exit_1_and_the_rest_go_on(lowroad):
    assert lowroad("lanes --adjacent", "[0,1,2,3,0] [0,2]", 1).out == "blocked at point 3\n1\n"


def test_json(lowroad):
    lowroad("lanes --adjacent --route -o out.json", "[0,2,0] [0,1,2,3,0]", 1)
    jumps = [{"point": 0, "from": 2, "to": 1}]
    assert json.loads(Path("out.json").read_text()) == {
        "rules": {"lanes": 3, "start": 2, "switch_cost": 1, "adjacent": True},
        "tracks": [
            {"points": 3, "total": 1, "blocked_at": None, "start": 2, "jumps": jumps},
            {"points": 5, "total": None, "blocked_at": 3, "start": None, "jumps": []},
        ],
    }


def test_show(lowroad):
    drawing = "point   0 1 2 3 4\nlane 1  . # *-*-*\nlane 2  *-v # . .\nlane 3  . *-^ # .\n"
    assert lowroad("lanes --show", SAMPLE).out == "2\n" + drawing
    done = lowroad("lanes --show --format json", SAMPLE)
    assert (json.loads(done.out)["tracks"][0]["total"], done.err) == (2, drawing)


def test_a_drawing_fits_and_shows_where_a_track_is_blocked(lowroad):
    size = os.environ | {"COLUMNS": "40", "LINES": "20"}
    track = "0 " * 5000 + "1 2 3 " + "0 " * 5000
    lines = lowroad("lanes --show --adjacent", track, 1, env=size).out.splitlines()
    assert len(lines) <= 20 and max(map(len, lines)) <= 40
    assert "".join(lines).count("#") == 3
    assert "cropped" in lines[-1]


@pytest.mark.parametrize("size", ["--size 4", "--size 50000 --tracks 5", "--size 300 --lanes 9"])
def test_image(lowroad, size):
    lanes = "--lanes 9" if "--lanes" in size else ""
    done = lowroad(f"lanes --image out.png {lanes}", lowroad(f"generate lanes {size}").out)
    image = Image.open("out.png").convert("RGB")
    assert max(image.size) <= 2000
    assert {ROUTE_RED, WALL_BLACK} <= {colour for _, colour in image.getcolors()}
    assert ("only the first 1 of the 5" in done.err) == ("--tracks" in size)


def test_stats_name_the_forced_kernel(lowroad):
    scalar = os.environ | {"LOWROAD_KERNEL": "scalar"}
    stats = json.loads(lowroad("lanes --grid --stats", PRICED, env=scalar).err)
    assert (stats["method"], stats["kernel"], stats["threads"]) == ("trellis", "scalar", 1)


@pytest.mark.parametrize(
    ("flags", "text", "words"),
    [
        ("", "2\n1\n0 0\n4\n0 1 2 0\n", "in.txt: line 5: track 2 ends after 4 points"),
        ("--start 4", SAMPLE, "the lanes are 1 to 3"),
        ("--switch-cost inf", SAMPLE, "finite"),
        ("--switch-cost 1e16", SAMPLE, "2^53"),
        ("--wall 1", SAMPLE, "need --grid"),
        ("--grid --lanes 2", PRICED, "3 rows"),
        ("--grid", "1 1\n1 -1\n", "lane 2 at point 1 has the negative cost -1; if"),
        ("--image in.txt", SAMPLE, "in.txt"),
    ],
)
def test_bad_input_leaves_every_file_alone(lowroad, flags, text, words):
    Path("in.txt").write_text(text)
    Path("out.txt").write_text("before")
    assert words in lowroad(f"lanes in.txt -o out.txt {flags}", status=2).err
    assert (Path("in.txt").read_text(), Path("out.txt").read_text()) == (text, "before")


@pytest.mark.unix
def test_a_track_larger_than_memory_streams(lowroad, unsanitized):
    def limit():
        resource.setrlimit(resource.RLIMIT_AS, (30 << 20, 30 << 20))

    repeats = 5_000_000
    assert lowroad("lanes", b"0 1 2 3 " * repeats, preexec_fn=limit).out == f"{2 * repeats}\n"


def test_the_fast_path_agrees_with_a_plain_table(lowroad):
    manholes = [0, *np.random.default_rng(1).integers(0, 4, 100_000).tolist()]
    totals = [1, 0, 1]
    for manhole in manholes:
        totals = [np.inf if lane == manhole else total for lane, total in enumerate(totals, 1)]
        best = min(totals)
        totals = [t if lane == manhole else min(t, best + 1) for lane, t in enumerate(totals, 1)]
    for text in (str(manholes), " ".join(map(str, manholes))):
        assert lowroad("lanes", text).out == f"{min(totals)}\n"
