"""--moves any: its routes in each format, their check, and what it refuses."""

import json
from pathlib import Path

import numpy as np
import pytest
from PIL import Image


def asc(rows, cols, west, south, size):
    header = f"ncols {cols}\nnrows {rows}\nxllcorner {west}\nyllcorner {south}\ncellsize {size}\n"
    Path("g.asc").write_text(header + "1 " * rows * cols)


@pytest.fixture
def rough():
    np.save("g.npy", np.random.default_rng(1).uniform(1, 3, (30, 40)))


@pytest.mark.parametrize("flags", ["", "--waypoints"])
def test_a_route_passes_its_check(lowroad, rough, flags):
    lowroad(f"solve g.npy --moves any -o a.txt {flags}")
    assert "1% more expensive" in lowroad("check g.npy a.txt --moves any").out


@pytest.mark.parametrize(
    ("bend", "status", "says"),
    [((14, 20), 0, "correct"), ((11, 20), 0, "correct"), ((9, 20), 1, "over 1% more")],
)
def test_a_route_may_be_one_percent_dearer(lowroad, bend, status, says):
    np.save("g.npy", np.ones((30, 41)))
    total = np.hypot(*bend) + np.hypot(29 - bend[0], 40 - bend[1])
    Path("a.txt").write_text(f"(0,0) ({bend[0]},{bend[1]}) (29,40)\nTotal danger = {total}\n")
    assert says in lowroad("check g.npy a.txt --moves any", status=status).out


@pytest.mark.parametrize(
    ("diagonals", "status"), [("always", 0), ("one-open", 0), ("both-open", 1)]
)
def test_a_line_through_a_corner_obeys_the_rule_for_diagonals(lowroad, diagonals, status):
    Path("a.txt").write_text(f"(0,0) (1,3)\nTotal danger = {10**0.5}\n")
    line = f"check - a.txt --moves any --diagonals {diagonals}"
    done = lowroad(line, "1 1 # 1\n1 1 1 1\n", status)
    assert ("the line from (0,0) to (1,3) is blocked by a wall" in done.out) == bool(status)


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("solve g.npy --turn-cost 1", "--turn-cost"),
        ("solve g.npy --model cells", "--model"),
        ("field g.npy -o f.npy --directions d.npy", "--directions"),
    ],
)
def test_what_has_no_meaning_is_refused_by_name(lowroad, rough, line, names):
    assert names in lowroad(f"{line} --moves any", status=2).err


def test_a_long_line_is_not_taken_for_a_step_round_the_edge(lowroad):
    asc(9, 100, -150, 0, 3)
    line = "solve g.asc --moves any --from 0,0 --to 8,99 --format geojson"
    flat = json.loads(lowroad(f"{line} --cell-size 1").out)["features"][0]["geometry"]
    assert flat == {"type": "LineString", "coordinates": [[-148.5, 25.5], [148.5, 1.5]]}
    line = "solve g.asc --moves any --from 0,10 --to 8,90 --format geojson --cell-size 1 --wrap"
    west, east = json.loads(lowroad(line).out)["features"][0]["geometry"]["coordinates"]
    assert (west[-1][0], east[0][0], west[-1][1]) == (-150, 150, east[0][1])


def test_a_long_line_on_a_map_keeps_its_course_on_the_globe(lowroad, gdal):
    asc(2, 300, 350_000, 6_000_000, 1000)
    done = lowroad("solve g.asc --moves any --crs EPSG:32632 --to 0,299 --format geojson")
    points = np.array(json.loads(done.out)["features"][0]["geometry"]["coordinates"])
    middles = "".join(f"{x} {y}\n" for x, y in (points[1:] + points[:-1]) / 2)
    on_map = gdal("gdaltransform -s_srs EPSG:4326 -t_srs EPSG:32632 -output_xy", middles)
    assert np.loadtxt(on_map.splitlines(), ndmin=2)[:, 1] == pytest.approx(6_001_500, abs=20)


def test_pictures_draw_the_whole_line(lowroad):
    np.save("g.npy", np.ones((21, 61)))
    lowroad("solve g.npy --moves any --image a.png --no-legend")
    pixels = np.asarray(Image.open("a.png").convert("RGB")).astype(int)
    red, green, _ = pixels[pixels.shape[0] // 2, pixels.shape[1] // 2]
    assert red > 200 and green < 80
    assert lowroad("solve g.npy --moves any --show").out.count("*") > 50


def test_links_to_the_nearest_target_have_their_routes_totals(lowroad, rough):
    Path("towns.csv").write_text("id,row,col\na,0,0\nb,29,3\nc,12,39\n")
    Path("wells.csv").write_text("id,row,col\nx,5,10\ny,20,30\n")
    done = lowroad("links g.npy towns.csv wells.csv --moves any --pairs nearest")
    rows = [line.split(",") for line in done.out.splitlines()[1:]]
    assert [row[:2] for row in rows] == [["a", "x"], ["b", "x"], ["c", "y"]]
    back = lowroad("solve g.npy --moves any --from 5,10 --to 0,0").out
    assert float(rows[0][2]) == float(back.split()[-1])
