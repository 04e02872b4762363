"""solve, check, field, corridor, batch and info: their flags, results and refusals."""

import json
import os
from pathlib import Path

import numpy as np
import pytest

DUNGEON = "00 70 20 50 40\n10 50 10 20 10\n10 20 20 10 10\n10 90 50 30 50\n10 10 90 10 00\n"
ANSWER = "(0,0) (1,0) (2,0) (2,1) (2,2) (2,3) (3,3) (4,3) (4,4)\nTotal danger = 110\n"


def test_the_dungeon_goes_to_its_file(lowroad):
    done = lowroad("solve - -o route.txt", DUNGEON)
    assert (Path("route.txt").read_text(), done.out, done.err) == (ANSWER, "", "")


@pytest.mark.parametrize(
    ("grid", "flags", "total"),
    [
        ("1 3\n10 1", "--moves 8", "1.4142135623730951"),
        ("1 3\n10 12", "--moves 8 --model entered", "12"),
        ("1 #\n1 1", "--moves 8 --diagonals both-open", "2"),
        ("1 1\n1 1", "--model length --cell-size 10,1 --to 1,0", "10"),
        ("1 1 1\n1 1 1", "--turn-cost 0.5 --facing N", "5"),
        ("5 1 9\n1 9 1", "--from left --to right --moves E,S", "11"),
        ("5 1 9\n2 9 1", "--from 0,0 --from '(1, 0)' --to 1,0 --to 0,2", "2"),
        ("1 -9 1\n7 7 7", "--wall -9 --to 0,2", "23"),
        ("1 0 1\n7 7 7", "--wall=..0 --wall 200..255 --to 0,2", "23"),
        ("S~E\n...", "--wall '~'", "5"),
        ("4000000000 5000000000", "", "9000000000"),
    ],
)
def test_rules_reach_the_search(lowroad, grid, flags, total):
    assert lowroad(f"solve - {flags}", grid).out.endswith(f"\nTotal danger = {total}\n")


def test_json_and_csv(lowroad):
    lowroad("solve - -o route.JSON --moves E,S --max-cost 9", "1 2\n5 0.5")
    rules = {"moves": "E,S", "model": "cells", "diagonals": "one-open", "cell_size": [1, 1]}
    rules |= {"max_cost": 9, "turn_cost": 0, "facing": None}
    route = {"version": 1, "total": 3.5, "length": 2, "rules": rules}
    route["route"] = [[0, 0], [0, 1], [1, 1]]
    assert json.loads(Path("route.JSON").read_text()) == route
    table = lowroad("solve - --format csv", "1 2\n5 0.5").out
    assert table == "row,col,cost,total,distance\n0,0,1,1,0\n0,1,2,3,1\n1,1,0.5,3.5,2\n"


@pytest.mark.parametrize("command", ["solve", "corridor"])
@pytest.mark.parametrize(
    ("grid", "flags", "reason"),
    [
        ("# 1", "", "start (0,0) is on a wall"),
        ("1 #", "", "goal (0,1) is on a wall"),
        ("1 # 1", "", "no route from"),
        ("1 1 1", "--max-cost 2", "--max-cost 2"),
    ],
)
def test_no_route_is_exit_1_and_no_file(lowroad, command, grid, flags, reason):
    assert reason in lowroad(f"{command} - -o out.txt {flags}", grid, status=1).err
    assert os.listdir() == []


@pytest.mark.parametrize(
    ("line", "grid", "words"),
    [
        ("", "", "name a command"),
        ("slove x", "", "no command 'slove'"),
        ("solve", "", "GRID"),
        ("solve - out.txt", "1", "-o"),
        ("solve - --nope", "1", "no flag '--nope'"),
        ("solve - --moves 5", "1", "--moves '5'"),
        ("solve - --moves 16 --model cells", "1", "--model"),
        ("solve - --moves 16 --turn-cost 1", "1", "--turn-cost"),
        ("solve - --cell-size 0", "1", "--cell-size '0'"),
        ("solve - --wall 9..1", "1", "low to high"),
        ("solve - --show=1", "1", "--show takes no value"),
        ("solve - --threads 0", "1", "--threads"),
        ("solve - --from 1", "1", "ROW,COL"),
        ("solve - --to 2,0", "1 1 1", "the row comes first"),
        ("solve - --to-xy 0,0", "1", "not georeferenced"),
        ("solve - --band 2", "1", "one band"),
        ("solve - --costs -", "1", "only one input"),
        ("solve -", "1 -2", "--wall"),
        ("solve -", "9007199254740992 1", "--max-cost"),
        ("solve missing.txt", "", "missing.txt: cannot open"),
        ("solve .", "", "directory"),
        ("solve -", "1 \x1b[31m" + "x" * 999, r"'\x1b[31mxxx"),
        ("solve -", "PK\x03\x04", "CSV"),
        ("field - --from 0,0 --sources s.txt", "1", "not both"),
    ],
)
def test_a_refusal_names_its_cause(lowroad, line, grid, words):
    done = lowroad(line, grid, status=2)
    assert words in done.err
    assert done.out == "" and len(done.err) < 300


@pytest.mark.parametrize(
    "command", ["solve", "check", "field", "corridor", "links", "batch", "info"]
)
def test_help_has_examples_and_the_manuals_have_every_flag(lowroad, command):
    text = lowroad(f"{command} --help").out
    assert f"Examples:\n  lowroad {command} " in text
    assert command in lowroad("--help").out
    root = Path(__file__).resolve().parents[2]
    manual = (root / "docs/commands.md").read_text()
    man_page = (root / "cli/lowroad.1").read_text().replace("\\-", "-")
    flags = {word for word in text.replace(",", " ").split() if word.startswith("--")}
    assert [flag for flag in flags if flag not in manual or flag not in man_page] == []


def test_stats_end_standard_error_and_name_the_forced_kernel(lowroad, monkeypatch):
    monkeypatch.setenv("LOWROAD_KERNEL", "scalar")
    stats = json.loads(lowroad("solve - --stats", "0070\n1050").err.splitlines()[-1])
    assert list(stats) == ["method", "kernel", "threads", "read_seconds", "solve_seconds"]
    assert stats["kernel"] == "scalar" and stats["solve_seconds"] > 0
    monkeypatch.setenv("LOWROAD_KERNEL", "abacus")
    assert "LOWROAD_KERNEL" in lowroad("solve -", "1", status=2).err


def test_check_grades_answers(lowroad):
    Path("grid.txt").write_text(DUNGEON)
    assert lowroad("check grid.txt -", ANSWER).out.startswith("correct")
    for wrong in (ANSWER.replace("110", "100"), ANSWER.replace("(1,0) ", ""), "(9,9) Total = 1"):
        assert lowroad("check grid.txt -", wrong, status=1).out.startswith("wrong: ")
    assert "line 1" in lowroad("check grid.txt -", "no idea", status=2).err


def test_a_tie_goes_to_the_lowest_source_id(lowroad):
    Path("sources.txt").write_text("5000000000 0 7 0 0")
    done = lowroad("field - --sources sources.txt --nearest near.csv", "1 1 1 # 1")
    assert done.out == "1 2 1 inf inf\n"
    assert Path("near.csv").read_text() == "5000000000,7,7,0,0\n"


def test_each_from_flag_is_one_source(lowroad):
    lowroad("field - --from right --from 0,0 --nearest near.npy -o all.npy", "1 1 1\n1 1 1")
    assert np.load("near.npy").tolist() == [[2, 1, 1], [2, 1, 1]]
    totals = np.load("all.npy")
    assert totals.dtype == np.float64 and totals.flags.c_contiguous
    assert totals.tolist() == [[1, 2, 1], [2, 2, 1]]


@pytest.mark.parametrize(
    ("sources", "words"), [("1 0 0", "line up"), ("0 0", "no sources"), ("1.5 0", "whole")]
)
def test_bad_sources(lowroad, sources, words):
    Path("sources.txt").write_text(sources)
    assert words in lowroad("field - --sources sources.txt", "1 1", status=2).err


def test_a_field_from_a_wall_is_exit_1(lowroad):
    assert "wall" in lowroad("field -", "# 1", status=1).err


def test_corridor(lowroad):
    grid = "1 1 1\n1 9 2\n1 1 1"
    assert lowroad("corridor - --within 1", grid).out == "0 1 1\n0 inf 1\n0 0 0\n"


def test_batch_keeps_order_and_checks_before_it_works(lowroad):
    Path("grid.txt").write_text("1 2 # 4")
    assert lowroad("batch grid.txt -", "0,0,0,1\n0,0,0,3\n0,3,0,3\n").out == "3\ninf\n4\n"
    done = lowroad("batch grid.txt -", "0,0,0,1\n\n0,0,1,0\n", status=2)
    assert "line 3" in done.err and done.out == ""


def test_a_scenario_brings_rules_that_flags_can_change(lowroad):
    Path("grid.txt").write_text(".#.\n...")
    scenario = "version 1\n0\tm\t3\t2\t0\t0\t2\t0\t4\n"
    assert lowroad("batch grid.txt -", scenario).out == "4\n"
    assert float(lowroad("batch grid.txt - --diagonals always", scenario).out) == 2 * 2**0.5


def test_info(lowroad):
    assert lowroad("info - --wall 9", "1;9\n#;2,5").out == (
        "format:    text, separated by semicolons\n"
        "size:      2 rows x 2 columns\n"
        "type:      float32\n"
        "range:     1 to 2.5\n"
        "walls:     2 of 4 cells\n"
        "system:    not georeferenced\n"
    )
    info = json.loads(lowroad("info - --format json", "# #").out)
    assert (info["cols"], info["walls"], info["min"]) == (2, 2, None)


@pytest.mark.parametrize("line", ["field", "field --zones 5,10", "corridor --within 3"])
def test_an_image_is_the_picture_beside_the_result(lowroad, line):
    plain = lowroad(f"{line} -", DUNGEON).out
    assert lowroad(f"{line} - --image beside.png", DUNGEON).out == plain
    lowroad(f"{line} - -o alone.png", DUNGEON)
    assert Path("beside.png").read_bytes() == Path("alone.png").read_bytes()


def test_progress_is_reported_as_lines_for_another_program(lowroad):
    plain = lowroad("field - --from 0,0", "1 2\n3 4\n")
    reported = lowroad("field - --from 0,0 --progress", "1 2\n3 4\n")
    assert (reported.out, plain.err) == (plain.out, "")
    assert "lowroad: progress: searching 100%\n" in reported.err
