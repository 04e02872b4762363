"""Painting vector files onto the grid."""

import numpy as np
import pytest
import shapely
from maps import frame, raster, table
from scipy import ndimage


@pytest.fixture
def painted(lowroad):
    """The costs after painting, and the notes."""

    def run(flags):
        raster(np.ones(run.shape), "all.tif")
        done = lowroad(f"field g.tif --sources all.tif --max-cost 99 {flags}")
        return table(done), done.err

    def on(values):
        raster(values)
        run.shape = np.shape(values)
        return run

    return on


def test_lines_take_what_they_touch_and_are_joined_side_to_side(painted):
    rng = np.random.default_rng(2)
    rows, cols = np.mgrid[:150, :170]
    cells = shapely.box(cols, rows, cols + 1, rows + 1)
    paint = painted(np.ones((150, 170)))
    for trial in range(24):
        points = rng.uniform(1, 149, (rng.integers(2, 6), 2))
        if trial % 3 == 0:
            points = np.round(points[:1] / 4 + 55) + np.cumsum(rng.choice([-9, 0, 9], (5, 2)), 0)
        line = shapely.LineString(points)
        frame(line).to_file("l.gpkg")
        is_painted = paint("--burn l.gpkg=0")[0] == 0
        assert ndimage.label(is_painted)[1] == 1
        assert shapely.dwithin(cells[is_painted], line, 0.03).all()
        inner = shapely.box(cols + 0.03, rows + 0.03, cols + 0.97, rows + 0.97)
        assert not shapely.intersects(inner[~is_painted], line).any()


def test_later_paint_covers_earlier_and_opens_the_grids_own_walls(painted):
    frame(shapely.box(0, 0, 3, 1), shapely.box(2, 0, 4, 1), kmh=[2.5, 7]).to_file("a.gpkg")
    frame("POINT (0.5 0.5)").to_file("b.gpkg")
    frame("LINESTRING (4.2 0.5, 4.8 0.5)").to_file("c.gpkg")
    costs, _ = painted([[1, 1, 1, 1, np.nan, np.nan]])(
        "--burn a.gpkg=KMH --burn b.gpkg=wall --burn c.gpkg=3"
    )
    assert costs.tolist() == [[np.inf, 2.5, 7, 7, 3, np.inf]]


@pytest.mark.parametrize(
    "river", ["LINESTRING (1.7 -1, 1.7 9)", "POLYGON ((1.4 -1, 1.9 -1, 1.9 9, 1.4 9, 1.4 -1))"]
)
def test_a_road_opens_a_river_only_where_it_crosses(painted, river):
    frame(river).to_file("river.gpkg")
    frame("LINESTRING (1.2 0, 1.2 5.5, 3 5.5)").to_file("road.gpkg")
    costs, notes = painted(np.ones((8, 3)))("--burn river.gpkg=wall --burn road.gpkg=2")
    assert costs[:, 1].tolist() == [np.inf] * 4 + [2, 2, np.inf, np.inf]
    assert "kept the painted wall in 4 cells" in notes


def test_a_bridge_is_always_open(lowroad):
    rng = np.random.default_rng(3)
    raster(np.ones((40, 40)))
    for _ in range(12):
        a, b, c, d = rng.uniform(8, 32, 4)
        frame(shapely.LineString([(a, -1), (b, 41)])).to_file("river.gpkg")
        frame(shapely.LineString([(-1, c), (41, d)])).to_file("road.gpkg")
        line = "solve g.tif --from left --to right --burn river.gpkg=wall"
        lowroad(f"{line} --moves 8 --diagonals always", status=1)
        lowroad(f"{line} --burn road.gpkg=1")


def test_a_painted_road_may_be_driven(lowroad):
    raster([[5, 5, 5]])
    raster([[0, 30, 60]], "z.tif")
    frame("LINESTRING (0 0.5, 3 0.5)").to_file("road.gpkg")
    line = "field g.tif --from 0,0 --unit km/h --elevation z.tif --slope tobler --burn road.gpkg="
    assert table(lowroad(line + "60,motor"))[0] == pytest.approx([0, 0.1, 0.2], rel=0.05)
    assert table(lowroad(line + "60"))[0, 2] > 0.5
    lowroad(line + "0", status=1)


def test_paint_that_does_nothing_is_named(lowroad):
    raster([[1, 1]])
    frame("POINT (0.5 0.5)", "POINT (1.5 0.5)", v=[None, 4], w=[-1, 1], t=["x", "y"]).to_file(
        "a.gpkg"
    )
    frame("POINT (50 50)").to_file("far.gpkg")
    done = lowroad("solve g.tif --burn a.gpkg=v --burn far.gpkg=1")
    assert done.out.endswith("= 5\n")
    assert (
        "did not paint 1 feature with no 'v'" in done.err
        and "none of it is on the grid" in done.err
    )
    for value, words in [
        ("a.gpkg=v --strict", "--strict"),
        ("a.gpkg=w", "feature 1: its 'w' is '-1'"),
        ("a.gpkg=t", "'x'"),
        ("a.gpkg=u", "only 'v', 'w', 't'"),
        ("a.gpkg=-1", "0 or more"),
        ("a.gpkg", "FILE=VALUE"),
        ("a.gpkg=1,car", "FILE=VALUE,motor"),
        ("g.tif=1", "only a vector file"),
        ("a.gpkg=1 -o a.gpkg", "input"),
    ]:
        assert words in lowroad(f"solve g.tif --burn {value}", status=2).err
