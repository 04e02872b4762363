"""lowroad.lanes and lowroad.Track."""

import copy

import numpy as np
import pytest

import lowroad


@pytest.mark.parametrize(
    ("track", "keywords", "changes", "total"),
    [
        ([0, 1, 2, 3, 0], {}, 2, 2),
        (np.array([0, 9, 2.0, 9, 0])[::2], {"switch_cost": 0.25}, 1, 0.25),
        ([0, 3, 2, 4, 1, 0], {"lanes": 5}, 1, 1),
        ([0, 2, 0], {"start": "any"}, 0, 0),
        ([[0, 1, 1, 1], [0, 5, 5, 5], [0, np.inf, 0, 0]], {"switch_cost": 1.5}, 1, 4.5),
        (
            [[0, -1], [0, -1], [0, 2]],
            {"start": 1, "adjacent": True, "wall": -1, "grid": True},
            2,
            4,
        ),
    ],
)
def test_rules(track, keywords, changes, total):
    route = lowroad.lanes(track, **keywords)
    assert (route.changes, route.total, route.jumps.shape) == (changes, total, (changes, 3))


def test_a_blocked_track_names_the_point():
    with pytest.raises(lowroad.NoRoute, match="point 3") as caught:
        lowroad.lanes([0, 1, 2, 3, 0], adjacent=True)
    assert caught.value.blocked_at == 3


@pytest.mark.parametrize(
    ("track", "keywords", "words"),
    [
        ([], {}, "empty"),
        ([0, 4], {}, "lane 4"),
        ([0, 2**32 + 1], {}, "out of range"),
        ([0, 1.5], {}, "whole number"),
        ([0], {"start": -1}, "count from 1"),
        ([0], {"start": "left"}, "'any'"),
        ([0], {"grid": True}, "dimension"),
        ([[0, -1]], {}, "wall="),
    ],
)
def test_refusals(track, keywords, words):
    with pytest.raises(ValueError, match=words):
        lowroad.lanes(track, **keywords)


def test_a_track_in_pieces_equals_the_whole():
    costs = np.random.default_rng(1).random((70, 500))
    track = lowroad.Track(switch_cost=0.3, adjacent=True, route=True)
    for end in range(50, 501, 50):
        whole = lowroad.lanes(costs[:, :end], switch_cost=0.3, adjacent=True)
        assert track.add(costs[:, end - 50 : end]).route() == whole


def test_a_copy_goes_its_own_way():
    track = lowroad.Track(2).add([0, 1])
    assert repr(copy.copy(track).add([2])) == "<Track of 3 points, blocked at 2>"
    assert repr(track) == "<Track of 2 points, total 1>"
