"""generate --tricky, held to the wrong programs that it is meant to catch, and lanes --table."""

import heapq
import json
import random
from itertools import pairwise
from math import inf
from pathlib import Path

import numpy as np
import pytest


def right_and_down(rooms):
    totals = [0] + [inf] * (len(rooms[0]) - 1)
    for row in rooms:
        for col, room in enumerate(row):
            totals[col] = room + min(totals[max(col - 1, 0) : col + 1])
    return totals[-1]


@pytest.mark.parametrize("most", [1, 2, 99, 4_000_000_000])
@pytest.mark.parametrize("size", ["5", "5,6", "40,5", "12", "100"])
def test_going_only_right_and_down_fails_a_tricky_dungeon(lowroad, size, most):
    seen = set()
    for seed in range(4):
        lowroad(f"generate dungeon --tricky --size {size} --max {most} --seed {seed} -o d.npy")
        rooms = np.load("d.npy")
        assert int(lowroad("solve d.npy").out.split()[-1]) < right_and_down(rooms.tolist())
        assert rooms.max() <= most
        seen.add(rooms.tobytes())
    assert len(seen) == 4


def table_of(costs, starts, price=1, may_jump=lambda point, lane, to: True):
    """Dijkstra over lanes and points, both from 0."""
    table = [[inf] * len(row) for row in costs]
    queue = [(0, 0, lane) for lane in sorted(starts)]
    while queue:
        total, point, lane = heapq.heappop(queue)
        if costs[lane][point] == inf or table[lane][point] <= total:
            continue
        table[lane][point] = total
        if point + 1 < len(costs[0]):
            heapq.heappush(queue, (total + costs[lane][point + 1], point + 1, lane))
        for to in range(len(costs)):
            if may_jump(point, lane, to):
                heapq.heappush(queue, (total + price, point, to))
    return table


def costs_of(holes, lanes):
    return [[inf if hole == lane + 1 else 0 for hole in holes] for lane in range(lanes)]


def wrong_programs(holes, lanes):
    """For each wrong program, whether this track catches it."""
    middle = (lanes - 1) // 2

    def fewest(starts=(middle,), **rules):
        return min(row[-1] for row in table_of(costs_of(holes, lanes), starts, **rules))

    def greedy(preference):
        lane, jumps = middle + 1, 0
        for here, ahead in pairwise(holes):
            if ahead == lane:
                choices = set(range(1, lanes + 1)) - {here, ahead}
                _, lane = min((preference(lane, to), to) for to in choices)
                jumps += 1
        return jumps

    def passes_no_manhole(point, lane, to):
        return not min(lane, to) < holes[point] - 1 < max(lane, to)

    totals = {
        **{f"start in {lane}": fewest([lane]) for lane in range(lanes) if lane != middle},
        "start anywhere": fewest(range(lanes)),
        "lowest": greedy(lambda lane, to: to),
        "highest": greedy(lambda lane, to: -to),
        "nearest": greedy(lambda lane, to: abs(to - lane)),
        "next": greedy(lambda lane, to: (to - lane) % lanes),
        "previous": greedy(lambda lane, to: (lane - to) % lanes),
        "never over": fewest(may_jump=passes_no_manhole),
        "adjacent": fewest(may_jump=lambda point, lane, to: abs(to - lane) == 1),
    }
    right = fewest()
    assert right < inf
    return {name: total != right for name, total in totals.items()}


def tricky_tracks(lowroad, lanes, size, count, seed=1):
    flags = f"--lanes {lanes} --size {size} --tracks {count} --seed {seed}"
    lines = lowroad(f"generate lanes --tricky {flags}").out.splitlines()
    tracks = [[int(word) for word in line.split()] for line in lines[2::2]]
    assert [(len(holes), holes[0], holes[-1]) for holes in tracks] == [(size + 1, 0, 0)] * count
    return tracks


def least_sizes(lowroad, lanes):
    refusal = lowroad(f"generate lanes --tricky --lanes {lanes} --size 1", status=2).err
    return [int(word) for word in refusal.split() if word.isdigit()][1:3]


@pytest.mark.parametrize("lanes", [3, 4, 5, 8])
@pytest.mark.parametrize("spare", [0, 1, 5, 90])
def test_each_tricky_track_catches_every_wrong_program(lowroad, lanes, spare):
    size = least_sizes(lowroad, lanes)[0] + spare
    for holes in tricky_tracks(lowroad, lanes, size, 20):
        assert [name for name, fails in wrong_programs(holes, lanes).items() if not fails] == []


@pytest.mark.parametrize("lanes", [3, 4, 5])
def test_three_short_tracks_catch_them_between_them(lowroad, lanes):
    for_all, for_any = least_sizes(lowroad, lanes)
    for seed, size in enumerate([*range(for_any, for_all)] * 2):
        caught = [wrong_programs(t, lanes) for t in tricky_tracks(lowroad, lanes, size, 3, seed)]
        assert [name for name in caught[0] if not any(track[name] for track in caught)] == []


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("dungeon --size 4", "--size of 5"),
        ("dungeon --size 9,4", "--size of 5"),
        ("dungeon --max 0", "--max of 1"),
        ("maze", "only with dungeon or lanes"),
        ("lanes --lanes 2", "3 lanes"),
        ("lanes --size 13", "--size of 14 or more, or of 6 with --tracks 3"),
    ],
)
def test_what_cannot_be_tricky_is_refused(lowroad, flags, cause):
    assert cause in lowroad(f"generate {flags} --tricky", status=2).err


def test_the_table_follows_each_answer_and_its_jumps(lowroad):
    done = lowroad("lanes --table --route --track-per-line", "0 2 3\n2 0", status=1)
    assert done.out == (
        "1\npoint 0: lane 2 -> 1\n1 1 1\n0 inf 2\n1 1 inf\n"
        "blocked at point 0\ninf inf\ninf inf\ninf inf\n"
    )


@pytest.mark.parametrize("seed", range(40))
def test_the_table_is_dijkstras_under_any_rules(lowroad, seed):
    draw = random.Random(seed)
    lanes, price = draw.randint(2, 5), draw.choice([0, 1, 2.5])
    start = draw.choice(["any", *range(1, lanes + 1)])
    holes = [draw.randint(0, lanes) for _ in range(9)]
    costs, flags = costs_of(holes, lanes), f"--lanes {lanes} --start {start} --switch-cost {price}"
    Path("track").write_text(str(holes))
    if seed % 2:
        costs = [[cost + draw.randint(0, 9) for cost in row] for row in costs]
        np.savetxt("track", costs)
        flags += " --grid"
    reach = lanes if seed % 4 < 2 else 1
    starts = range(lanes) if start == "any" else [start - 1]
    table = table_of(costs, starts, price, lambda point, lane, to: abs(to - lane) <= reach)
    best = min(row[-1] for row in table)
    line = f"lanes track --table --format json {flags} {'--adjacent' * (reach == 1)}"
    (track,) = json.loads(lowroad(line, status=int(best == inf)).out)["tracks"]
    assert track["table"] == [[None if total == inf else total for total in row] for row in table]
    assert track["total"] == (None if best == inf else best)
