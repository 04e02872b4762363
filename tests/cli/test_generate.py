"""lowroad generate."""

import re
from pathlib import Path

import numpy as np
import pytest


def test_the_default_dungeon_is_the_example(lowroad, request):
    text = lowroad("generate dungeon").out
    assert re.fullmatch(r"((\d\d ){99}\d\d\n){100}", text)
    assert text == (request.config.rootpath / "examples/dungeon.txt").read_text()
    assert text != lowroad("generate dungeon --seed 2").out


@pytest.mark.parametrize("size", ["1", "1,7", "7,1", "2", "2,4", "6,9"])
@pytest.mark.parametrize(
    "kind", ["dungeon", "dungeon --max 9", "dungeon --max 70000", "maze", "terrain"]
)
def test_every_format_reads_back_as_the_same_grid(lowroad, kind, size):
    fields = []
    for name in ("grid.npy", "grid.txt", "grid.csv", "grid.asc"):
        lowroad(f"generate {kind} --size {size} -o {name}")
        lowroad(f"field {name} --from 0,0 --model cells -o field.npy")
        fields.append(np.load("field.npy"))
    assert np.isfinite(fields[0][-1, -1])
    for field in fields[1:]:
        np.testing.assert_allclose(field, fields[0], rtol=1e-6, strict=True)


def test_tracks(lowroad):
    text = lowroad("generate lanes --size 400 --tracks 2 --lanes 12").out
    count, length, first, _, second = text.splitlines()
    assert (count, length) == ("2", "400") and first != second
    assert set(map(int, first.split())) == set(range(13))
    assert len(lowroad("lanes --lanes 12", text).out.split()) == 2


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("castle", "dungeon, maze, terrain or lanes"),
        ("dungeon --size 0", "--size"),
        ("dungeon --size 1,2,3", "ROWS,COLS"),
        ("terrain --size 1000000", "memory"),
        ("dungeon --size 100000000000", "--size"),
        ("dungeon --tracks 2", "only with lanes"),
        ("maze --max 3", "--max"),
        ("terrain --max 0", "--max"),
        ("lanes --size 3,4", "--lanes"),
        ("lanes --format npy", "only as text"),
    ],
)
def test_refusals(lowroad, flags, words):
    assert words in lowroad(f"generate {flags} -o out.txt", status=2).err
    assert not Path("out.txt").exists()
