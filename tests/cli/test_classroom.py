"""check: answers as students print them, their familiar mistakes, and a class at once."""

import csv
import io
import os
from pathlib import Path

import pytest

ROUTE = "(0,0) (1,0) (2,0) (2,1) (2,2)"
CELLS = [(0, 0), (1, 0), (2, 0), (2, 1), (2, 2)]
RIGHT = f"{ROUTE}\nTotal danger = 6\n"
# The cheapest route costs 13 and goes up. The best that goes only right and down costs 17.
WINDING = "2 9 1 1 1\n1 9 1 9 1\n1 1 1 9 2\n"
WINDING_CELLS = [*CELLS, (1, 2), (0, 2), (0, 3), (0, 4), (1, 4), (2, 4)]
DOWN_AND_RIGHT = [*CELLS, (2, 3), (2, 4)]


@pytest.fixture(autouse=True)
def files(empty_folder):
    Path("grid.txt").write_text("1 9 1\n2 9 3\n1 1 1\n")
    Path("winding.txt").write_text(WINDING)
    Path("tracks.txt").write_text("3\n4\n0 1 2 3 0\n1\n0 0\n2\n0 2 0\n")


def each(form, joint):
    return joint.join(form.format(row, col, at=at) for at, (row, col) in enumerate(CELLS, 1))


@pytest.mark.parametrize(
    "route",
    [
        "Cheapest path: " + each("({}, {})", " -> "),
        *(
            each("({},{})", arrow)
            for arrow in ["→", " ⟶ ", " ➡️ ", "=>", " --> ", "-", " | ", " to "]
        ),
        *(
            each(form, " ")
            for form in ["[{},{}]", "[{}][{}]", "{{{}, {}}}", "<{},{}>", "\uff08{}\uff0c{}\uff09"]
        ),
        str(CELLS),
        str([list(cell) for cell in CELLS]),
        str([{"col": col, "row": row} for row, col in CELLS]),
        "[" + each("[{} {}]", "\n ") + "]",
        "[" + each("[{}. {}.]", "\n ") + "]",
        "[" + each("(np.int64({}), np.int64({}))", ", ") + "]",
        each("java.awt.Point[x={},y={}]", ", "),
        *(each(form, "\n") for form in ["{},{}", "{} {}", "{}\t{}", "{}, {}", "row {}, col {}"]),
        *(each("{},{}", joint) for joint in [" ", "->", "-", ", ", ";"]),
        *(each(form, "\n") for form in ["{};{}", '"{}","{}"']),
        "Path:\n" + each("{} {}", " -> "),
        each("Step {at}: ({},{})", "\n"),
        each("{at}. ({},{})", "\n"),
        each("({},{}) total {at}", "\n"),
        each("\x1b[32m({},{})\x1b[0m", " "),
        "(0,0) down (1,0) down (2,0) right (2,1) right (2,2)",
        f"Route from (0,0) to (2,2): {ROUTE}",
        f"Start: (0,0)\nGoal: (2,2)\n{ROUTE}\nReached (2,2).",
        "From (0,0) to (2,2)\nPath: " + each("({},{})", "\n"),
        f"Lab 3, 2026-01-05\n1 9 1\n2 9 3\n1 1 1\n{ROUTE}",
        f"[[1, 9, 1], [2, 9, 3], [1, 1, 1]]\n{ROUTE}",
    ],
)
def test_a_route_is_read_before_or_after_its_total(lowroad, route):
    for answer in (f"{route}\nTotal danger: 6\nDone.\n", f"Total danger = 6\r\n{route}"):
        assert lowroad("check grid.txt -", answer).out.startswith("correct"), answer


@pytest.mark.parametrize(
    "answer",
    [
        "{}\n6",
        "6\n{}",
        "([{}], 6)",
        "(6, [{}])",
        '{{"path": "{}", "totalDanger": 6, "steps": 4}}',
        "{} cost=6.0",
        "([{}], np.int64(6))",
        "{}\nnp.float64(6.0)",
        "[1, 9, 1]\n[2, 9, 3]\n[1, 1, 1]\n{}\n6",
        "[1, 2]\n[3, 4]\n{}\nTotal 6",
        "Grid size: (3, 3)\n{}\nTotal 6\nGrid shape: (3, 3)",
        "{}-6",
        "Case #1: 6\n{}",
        "{}\nGesamtgefahr: 6",
        "{}\ndp[2][2] = 6",
        "{}\nCost: 6\nAverage cost: 1.2",
        "Rooms visited: {} total 6",
        "{}\nTotal danger:\n6",
        "{}\nThe total danger is 6.",
        "{}\n6 is the lowest danger",
        "{}\nTotal danger = 1 + 2 + 1 + 1 + 1 = 6",
        "{}\nTotal danger = 6 (5 rooms, 0.02 s)",
        "{}\nTotal danger = 6 steps = 4",
        "{}\nTotal steps: 4\nTotal time: 0.5\nMinimum danger: 6\nExit code 0",
        "Total danger of route 1: 6\n{}",
        "Minimum danger from (0,0) to (2,2) is 6\n{}",
        "Starting danger: 1\n{}\nTotal: 6\nTotal danger = 6",
    ],
)
def test_the_total_is_found(lowroad, answer):
    assert lowroad("check grid.txt -", answer.format(ROUTE)).out.endswith("a total of 6\n")


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ("{0}\nTotal = 6\nTotal = 7", "line 3: '7' could be the total, but so could '6' on line 2"),
        ("{0}\nTotal danger in 0.5 seconds: 6", "no line 'Total danger"),
        ("{0}\nCost: 6\nBest: 5", "could be the total"),
        ("{0}\nTotal = 6 or 7", "could be the total"),
        ("{0}\nTotal for dungeon 1 is 6", "could be the total"),
        ("{0}\n6\n7", "could be the total"),
        ("{0}\nTotal steps: 6", "no line 'Total danger = N'"),
        ("{0}\nSteps:\n6", "no line 'Total danger = N'"),
        ("{0}\nTotal = 1e999", "line 2: '1e999'"),
        ("Visited: {0}\nPath: {0}\nTotal = 6", "line 2: '(0,0) (1,0)"),
        ("{0} (2,\nTotal = 6", "line 1: '(2,' does not start with a cell"),
        ("{0} (2.5,2)\nTotal = 6", "does not start with a cell"),
        ("(0,0,1) (1,0,2)\nTotal = 6", "does not start with a cell"),
        ("1,9,1\n2,9,3\nTotal = 6", "no cell such as (0,0)"),
        ("Segmentation fault", "line 1: 'Segmentation fault'"),
        ("\n", "empty"),
    ],
)
def test_an_unclear_answer_is_refused_with_its_cause(lowroad, answer, cause):
    assert cause in lowroad("check grid.txt -", answer.format(ROUTE), status=2).err


@pytest.mark.parametrize(("cost", "total"), [(1234, "1,234"), (1.234, "1,234"), (1e6, "1,000,000")])
def test_a_comma_in_a_total_is_read_as_the_grid_bears_out(lowroad, cost, total):
    Path("grid.txt").write_text(f"0.0 {cost}\n")
    assert lowroad("check grid.txt -", f"(0,0) (0,1) Total: {total}").out.startswith("correct")


def test_an_echoed_size_is_no_cell(lowroad):
    lowroad("check grid.txt -", "3 3\n0 0\n1 0\n2 0\n2 1\n2 2\n6")
    done = lowroad("check grid.txt -", "3 3\n3 2\n3 1\n2 1\n1 1\n6", status=1)
    assert "backwards" in done.out


def test_ends_with_no_route_between_them_are_not_marked_wrong(lowroad):
    answer = "Best path from (0,0) to (2,2):\nDDRR\nTotal = 6"
    assert "names the ends" in lowroad("check grid.txt -", answer, status=2).err


@pytest.mark.parametrize(
    "route",
    [
        "Path: -1 -1\n" + each("{} {}", "\n"),
        "Path: 0 0\n" + each("{} {}", "\n"),
        each("{} {}", "\n") + "\n3 3",
        "From (0,0) to (2,2):\n(1,0) (2,0) (2,1) (2,2)",
        "From (0,0) to (2,2):\n0,0 1,0 2,0 2,1",
        "Step 0: 7 7\n" + each("Step {at}: {} {}", "\n"),
    ],
)
def test_a_cell_too_many_or_too_few_is_not_passed_over(lowroad, route):
    lowroad("check grid.txt -", f"{route}\nTotal = 6", status=1)


HINTS = ["swap", "from 1", "backwards", "first room", "only right and down"]


@pytest.mark.parametrize("mistakes", range(1, 2 ** len(HINTS)))
def test_each_mix_of_mistakes_is_named_and_no_other(lowroad, mistakes):
    made = [mistakes >> bit & 1 for bit in range(len(HINTS))]
    swapped, from_one, backwards, without_first, lazy = made
    cells, total = (DOWN_AND_RIGHT, 17) if lazy else (WINDING_CELLS, 13)
    cells = [(row + from_one, col + from_one)[:: 1 - 2 * swapped] for row, col in cells]
    answer = f"{cells[:: 1 - 2 * backwards]}\nTotal = {total - 2 * without_first}"
    said = lowroad("check winding.txt -", answer, status=1).out
    assert [hint in said for hint in HINTS] == made, said


@pytest.mark.parametrize(
    ("answer", "flags"),
    [
        ("(0,0) (0,1) (0,2) (1,2) (2,2) 15", ""),  # Swapped, it would be cheapest, but not 15.
        ("(0,0) (0,1) (0,2) (1,2) (2,2) 7", ""),
        ("(1,1) (2,1) (2,2) 11", ""),
        ("(1,1) (3,3) 6", ""),
        (f"{ROUTE} 4", ""),
        (f"{ROUTE} 4", "--model entered"),
        ("(0,0) (0,1) (0,2) (1,2) (2,2) 15", "--wall 9"),
    ],
)
def test_no_mistake_is_named_without_evidence(lowroad, answer, flags):
    said = lowroad(f"check grid.txt - {flags}", answer, status=1).out
    assert said.startswith("wrong: ") and ";" not in said


def test_going_only_right_and_down_is_named_for_a_body_with_a_radius(lowroad):
    Path("pillar.txt").write_text(
        "1 1 9 1 9 9 9\n9 9 1 9 9 1 9\n9 1 9 1 1 9 1\n1 1 9 9 9 9 1\n"
        "1 1 # 1 1 9 9\n1 1 9 9 9 1 9\n9 9 1 1 1 9 1\n"
    )
    answer = lowroad("solve pillar.txt --moves E,S --radius 1").out
    said = lowroad("check pillar.txt - --radius 1", answer, status=1).out
    assert "adds up to 45, but the cheapest costs 39" in said and "only right and down" in said


def test_a_mistake_comes_with_what_is_still_wrong(lowroad):
    assert lowroad("check grid.txt -", "(1,1) (1,2) (1,3) (2,3) (3,3) 15", status=1).out == (
        "wrong: the route starts at (1,1), not at (0,0); it seems to count from 1 instead of 0; "
        "allowing for that, the route adds up to 15, but the cheapest costs 6\n"
    )


def test_no_file_ends_the_grading_of_a_class(lowroad):
    Path("right.txt").write_text(RIGHT, encoding="utf-16")
    Path("wrong.txt").write_text(RIGHT.replace("6", "60"))
    Path("empty.txt").touch()
    Path("binary").write_bytes(bytes(range(256)))
    Path("folder").mkdir()
    Path("huge.txt").write_text(ROUTE * 100)
    os.truncate("huge.txt", 10**10)
    bad = ["missing.txt", "empty.txt", "binary", "folder", "huge.txt"]
    line = f"check grid.txt wrong.txt {' '.join(bad)} right.txt"
    lowroad(f"{line} -o grades.csv", status=1)
    head, *rows = csv.reader(Path("grades.csv").read_text().splitlines())
    assert head == ["answer", "verdict", "total", "best", "reason"]
    assert [row[:4] for row in rows] == [
        ["wrong.txt", "wrong", "60", "6"],
        *([name, "unreadable", "", "6"] for name in bad),
        ["right.txt", "correct", "6", "6"],
    ]
    assert "too long" in rows[-2][4]
    lines = lowroad(line, status=1).out.splitlines()
    assert lines[:-1] == [f"{row[0]}: {row[1]}: {row[4]}" for row in rows[:-1]]
    assert lowroad("check grid.txt right.txt -", RIGHT).out.count(": correct: ") == 2


def test_names_and_answers_stay_text(lowroad):
    name = '=1+1,"\x1b[2J\n'
    Path(name).write_text("=cmd|\x1b]0;x")
    for flags in ("", "--format csv"):
        out = lowroad(f"check grid.txt '{name}' - {flags}", RIGHT, status=1).out
        assert "\x1b" not in out and out.count("\n") == 2 + bool(flags)
    assert list(csv.reader(io.StringIO(out)))[1][0] == "'=1+1,\"\\x1b[2J\\x0a"


def test_any_name_is_one_answer(lowroad):
    names = ["[a,b]", "[1]", "a b", "-x"]
    for name in names:
        Path(name).write_text(RIGHT)
    out = lowroad("check grid.txt [a,b] --threads 1 [1] 'a b' -- -x").out
    assert [line.split(":")[0] for line in out.splitlines()] == names


def test_one_answer_is_a_table_only_when_asked(lowroad):
    lowroad("check grid.txt - -o out.txt", RIGHT)
    assert Path("out.txt").read_text() == "correct: a cheapest route, with a total of 6\n"
    lowroad("check grid.txt - -o out.csv", RIGHT)
    assert Path("out.csv").read_text().endswith(",correct,6,6,\n")
    assert ",unreadable,,6," in lowroad("check grid.txt - --format csv", status=1).out


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("grid.txt winding.txt tracks.txt -o tracks.txt", "never overwritten"),
        ("grid.txt - -", "standard input"),
        ("grid.txt missing.txt", "missing.txt: cannot open"),
        ("grid.txt", "ANSWER"),
        ("grid.txt - other.txt --colour", "no flag '--colour'"),
        ("grid.txt - --adjacent", "--adjacent needs --lanes"),
        ("--lanes tracks.txt - --moves 8", "--moves is for routes"),
        ("--lanes tracks.txt - --wall 1", "need --grid"),
        ("--lanes 5 tracks.txt -", "--lane-count"),
        ("--lanes grid.txt - missing.txt", "grid.txt: line 1"),
    ],
)
def test_a_fault_of_the_teachers_is_no_grade(lowroad, line, cause):
    assert cause in lowroad(f"check {line}", status=2).err


@pytest.mark.parametrize(
    "answer",
    [
        "2\n0\n1\n",
        "2 0 1",
        "2,0,1",
        "[2.0, 0.0, 1.0]",
        "Answers: 2 0 1",
        "Case #1: 2\nCase #2: 0\nCase #3: 1\nTime: 0.25 s",
        "Case 1: 2, Case 2: 0, Case 3: 1",
        "Lab 4\nTrack 0:\n2\nTrack 1:\n0\nTrack 2:\n1\nProcess finished with exit code 0",
        "1. 2\n2) 0\n3: 1",
        "Track 1 (5 points): 2 changes in 3 ms\n0 jumps on track 2\nTrack 3: 1\nTotal: 3",
        "Minimum side jumps = 2\nFewest: 0 changes\nJump from lane 2 to 3\nLane changes: 1",
        "Output: [2,0,1]",
        "2\n0\n1\nTotal changes: 3",
        "Total changes: 2\nTotal changes: 0\nTotal changes: 1",
        "[0,1,2,3,0] -> 2\n[0, 0] -> 0\nTrack 3: [0,2,0] takes 1 jump",
        "[np.int64(2), np.int64(0), np.int64(1)]",
        "Times changed: 2\nTimes changed: 0\nMinimum number of times to change lane: 1",
        "Number of tracks: 3\n2\n0\n1\nDone.",
        "2\npoint 1: lane 2 -> 3\npoint 2: lane 3 -> 1\n0\n1\npoint 0: lane 2 -> 1\n",
    ],
)
def test_lane_answers_are_read(lowroad, answer):
    done = lowroad("check --lanes tracks.txt -", answer)
    assert done.out == "correct: the right number for 3 tracks\n"


@pytest.mark.parametrize(
    ("answer", "status", "said"),
    [
        ("2 -1 5", 1, "track 2 takes 0, but the answer says -1; it is right on 1 of 3 tracks"),
        ("2 0 impossible", 1, "track 3 takes 1, but the answer says blocked"),
        ("2 0", 1, "track 3 takes 1, but the answer stops before it; it has 2 numbers for 3"),
        ("2 0 1 0", 1, "wrong: it has 4 numbers for 3 tracks"),
        ("1 2\n2 0\n3 1", 2, "6 numbers for 3 tracks, so it is unclear"),
        ("Case 1: 2\nCase 3: 1", 2, "line 2: '3: 1' is labelled out of turn"),
        ("Case 1: 2 or 3", 2, "line 1: 'Case 1: 2 or 3' has more than one number"),
        ("Segmentation fault: 11", 2, "is not an answer"),
        ("", 2, "empty"),
    ],
)
def test_a_wrong_lane_answer_gets_its_cause(lowroad, answer, status, said):
    done = lowroad("check --lanes tracks.txt -", answer, status=status)
    assert said in done.out + done.err


@pytest.mark.parametrize(
    ("tracks", "flags", "answers"),
    [
        ("0 1 2 3 0", "--adjacent", ["blocked at point 3", "-1", "inf", "Case #1: IMPOSSIBLE"]),
        ("0 1 2 3 0", "--lane-count 5 --start 3 --switch-cost 2.5", ["2.5", "Total: 2,5"]),
        ("0 2 0\n0 1 0", "--track-per-line --start any", ["0 0"]),
        ("1 9 1\n2 7 3", "--grid --wall 9 --switch-cost 0.1", ["10.1"]),
    ],
)
def test_lane_answers_are_graded_under_the_rules(lowroad, tracks, flags, answers):
    Path("tracks.txt").write_text(tracks)
    for answer in answers:
        assert lowroad(f"check --lanes tracks.txt - {flags}", answer).out.startswith("correct")
    lowroad(f"check --lanes tracks.txt - {flags}", "2", status=1)


def test_a_table_of_lane_answers_has_their_sums(lowroad):
    Path("a").write_text("2 0 1")
    Path("b").write_text("2 0 4")
    rows = lowroad("check --lanes tracks.txt a b c --format csv", status=1).out.splitlines()
    assert [row.split(",")[:4] for row in rows[1:]] == [
        ["a", "correct", "3", "3"],
        ["b", "wrong", "6", "3"],
        ["c", "unreadable", "", "3"],
    ]
