"""Painting vector files onto the grid."""

from pathlib import Path

import geopandas as gpd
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
        done = lowroad(f"field g.tif --sources all.tif --model cells --max-cost 99 {flags}")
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
    frame(shapely.box(0, 0, 3, 1), shapely.box(2, 0, 4, 1), toll=[2.5, 7]).to_file("a.gpkg")
    frame("POINT (0.5 0.5)").to_file("b.gpkg")
    frame("LINESTRING (4.2 0.5, 4.8 0.5)").to_file("c.gpkg")
    costs, _ = painted([[1, 1, 1, 1, np.nan, np.nan]])(
        "--burn a.gpkg=TOLL --burn b.gpkg=wall --burn c.gpkg=3"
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
    frame(
        "POINT (0.5 0.5)", "POINT (1.5 0.5)", v=[None, 4], w=[-1, 1], t=["x", "y"], kmh=[5, 9]
    ).to_file("a.gpkg")
    frame("POINT (50 50)").to_file("far.gpkg")
    done = lowroad("solve g.tif --burn far.gpkg=9")
    assert done.out.endswith("= 100\n") and "none of it is on the grid" in done.err
    for value, words in [
        ("far.gpkg=9 --strict", "--strict"),
        ("a.gpkg=kmh", "--unit"),
        ("a.gpkg=kmh --unit m/s", "speeds in another unit"),
        ("a.gpkg=1,5", "FILE=VALUE"),
        ("a.gpkg=w", "feature 1: its 'w' is '-1'"),
        ("a.gpkg=t", "'x'"),
        ("a.gpkg=u", "only 'v', 'w', 't'"),
        ("a.gpkg=-1", "0 or more"),
        ("a.gpkg", "FILE=VALUE"),
        ("a.gpkg=1,car", ",motor may end it"),
        ("g.tif=1", "only a vector file"),
        ("a.gpkg=1 -o a.gpkg", "input"),
    ]:
        assert words in lowroad(f"solve g.tif --burn {value}", status=2).err


def test_diagonals_through_the_corners_of_cells_have_no_gap(painted):
    rng = np.random.default_rng(4)
    starts = rng.integers(1, 20, (200, 2)) + rng.choice([0, 0.5], (200, 1))
    lines = [
        shapely.LineString([(x + 50 * n, y + 20), (x + 50 * n + run, y + 20 + (-1) ** n * run)])
        for n, ((x, y), run) in enumerate(zip(starts, rng.integers(2, 19, 200), strict=True))
    ]
    frame(*lines).to_file("l.gpkg")
    is_painted = painted(np.ones((60, 10_000)))("--burn l.gpkg=0")[0] == 0
    assert ndimage.label(is_painted)[1] == len(lines)


def test_a_bridge_on_a_corner_reaches_both_banks(lowroad):
    raster(np.ones((12, 12)))
    frame("LINESTRING (4 13, 8 9, 7 3, 5 -1)").to_file("river.gpkg")
    frame("LINESTRING (0.5 1, 5 9, 11.5 9)").to_file("road.gpkg")
    line = "solve g.tif --from left --to right --burn river.gpkg=wall"
    lowroad(line, status=1)
    lowroad(f"{line} --burn road.gpkg=1")


@pytest.mark.parametrize(
    "shape",
    [
        shapely.box(13, 36.13, 17, 37),
        shapely.box(-20, 0, 120, 36.13),
        shapely.box(-180, -90, 180, 90) - shapely.box(10, 36.13, 20, 40),
    ],
)
def test_long_edges_curve_with_the_projection(painted, shape):
    gpd.GeoSeries([shape], crs=4326).to_file("area.geojson")
    costs, _ = painted(np.ones((60, 30)))("--burn area.geojson=2")
    rows, cols = np.mgrid[:60, :30] + 0.5
    centres = frame(*shapely.points(cols.ravel(), rows.ravel())).to_crs(4326)
    is_inside = centres.within(shape).to_numpy().reshape(60, 30)
    assert 0 < is_inside.mean() < 1
    assert ((costs == 2) == is_inside).all()


@pytest.mark.parametrize("rules", ["--moves 4", "--moves 16", "--moves 8 --diagonals always"])
def test_a_wall_parts_its_two_sides_however_narrow(lowroad, rules):
    rng = np.random.default_rng(7)
    raster(np.ones((12, 12)))
    for width in (1e-4, 0.01, 0.3, 0.85):
        bends = np.column_stack([rng.uniform(3, 9, 5), np.linspace(-1, 13, 5)])
        river = shapely.LineString(bends).buffer(width / 2)
        # In reaches that only abut, as a survey's sheets cut it.
        reaches = [river & shapely.box(-9, top, 99, top + 4.7) for top in (-2, 2.7, 7.4, 12.1)]
        frame(*reaches).to_file("river.gpkg")
        lowroad(f"solve g.tif --from left --to right --burn river.gpkg=wall {rules}", status=1)


def test_a_narrow_polygon_takes_one_cell_a_row_and_a_wide_one_its_centres(painted):
    frame(shapely.box(1.6, -1, 2.45, 9), shapely.box(4, 1, 6, 3)).to_file("water.gpkg")
    expected = np.ones((4, 7))
    expected[:, 2] = expected[1:3, 4:6] = np.inf
    paint = painted(np.ones((4, 7)))
    for flags in ("", "--diagonals always"):
        assert np.array_equal(paint(f"--burn water.gpkg=wall {flags}")[0], expected)
    frame(shapely.box(1.6, -1, 1.8, 9)).to_file("ditch.gpkg")
    assert painted(np.ones((9, 3)))("--burn ditch.gpkg=7")[0].tolist() == [[1, 7, 1]] * 9


@pytest.mark.parametrize("order", [(0, 1, 2), (2, 1, 0), (1, 2, 0)])
def test_the_cheapest_line_of_a_file_wins_whatever_the_order(painted, lowroad, order):
    shapes = "LINESTRING (0 0.5, 3 0.5)", "LINESTRING (1.5 -1, 1.5 2)", shapely.box(0, 0, 4, 1)
    frame(*(shapes[at] for at in order), v=[(80, 5, 2)[at] for at in order]).to_file("r.gpkg")
    assert painted([[4] * 5])("--burn r.gpkg=v")[0].tolist() == [[80, 5, 80, 80, 4]]
    done = lowroad("solve g.tif --unit km/h --burn r.gpkg=v --from 0,0 --to 0,2")
    assert float(done.out.split()[-1]) == pytest.approx(0.15)


def test_a_painted_class_goes_through_the_table_with_its_mode(lowroad):
    raster([[1, 1]])
    raster([[0, 30]], "z.tif")
    Path("t.csv").write_text("landcover_class,speed_kmh,mode\n1,4,walk\n1001,80,motor\n")
    road = "LINESTRING (0 0.5, 2 0.5)"
    frame(road, landcover_=[1001], gridcode=[7]).to_file("r.shp")
    job = "solve g.tif --costs t.csv --elevation z.tif --slope tobler --burn r.shp="
    assert float(lowroad(job + "landcover_").out.split()[-1]) == pytest.approx(0.075)
    assert "the class 7 is not in t.csv" in lowroad(job + "gridcode", status=2).err


def test_a_null_is_refused_unless_it_has_a_fallback(painted, lowroad):
    frame("POINT (0.5 0.5)", "POINT (1.5 0.5)", v=[None, 4]).to_file("a.gpkg")
    paint = painted([[1, 1]])
    assert "feature 1: its 'v' is null" in lowroad("solve g.tif --burn a.gpkg=v", status=2).err
    for fallback, cost in [("30", 30), ("wall", np.inf), ("skip", 1), ("2,motor", 2)]:
        assert paint(f"--burn a.gpkg=v,{fallback}")[0].tolist() == [[cost, 4]]


def test_paint_that_misses_for_want_of_a_system_is_refused(lowroad):
    raster([[1, 1, 1]])
    frame("LINESTRING (1.5 -1, 1.5 2)").to_crs(4326).to_file("river.shp")
    lowroad("solve g.tif --burn river.shp=wall", status=1)
    raster([[1, 1, 1]], "bare.tif", crs=None)
    assert "--crs" in lowroad("solve bare.tif --burn river.shp=wall", status=2).err
    Path("river.prj").unlink()
    assert "if they are degrees" in lowroad("solve g.tif --burn river.shp=wall", status=2).err


@pytest.mark.parametrize("river", ["LINESTRING (1.1 -1, 1.1 9)", shapely.box(1.05, -1, 1.15, 9)])
def test_a_place_stays_on_its_own_bank(lowroad, river):
    raster([[1, 1, 1]])
    frame(river).to_file("river.gpkg")
    assert (
        lowroad("field g.tif --burn river.gpkg=wall --from-xy 500130,4000950").out == "inf inf 0\n"
    )
