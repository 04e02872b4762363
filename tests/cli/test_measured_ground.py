"""A grid that has a size is measured on the ground, with no flag."""

import json
from pathlib import Path

import numpy as np
import pyproj
import pytest
import rioxarray  # noqa: F401
import xarray as xr
from maps import raster, table

WGS84 = pyproj.Geod(ellps="WGS84")


@pytest.fixture
def answer(lowroad):
    return lambda flags, stdin="": json.loads(lowroad(f"solve {flags} --format json", stdin).out)


@pytest.mark.parametrize(
    ("flags", "moves", "model"),
    [
        ("g.tif", 8, "length"),
        ("g.tif --moves 4", 4, "length"),
        ("g.tif --model cells", 4, "cells"),
        ("g.tif --model length", 4, "length"),
        ("g.txt", 4, "cells"),
        ("g.txt --cell-size 5", 8, "length"),
    ],
)
def test_the_default_moves_and_model(answer, flags, moves, model):
    raster(np.ones((2, 2)))
    Path("g.txt").write_text("1 1\n1 1\n")
    rules = answer(flags)["rules"]
    assert (rules["moves"], rules["model"]) == (moves, model)


@pytest.mark.parametrize(
    ("crs", "west", "north", "within"),
    [
        ("EPSG:3857", 0, 8.4e6, 1e-6),
        ("EPSG:3395", -2e7, -7e6, 1e-6),
        ("EPSG:6933", 1e6, 6.5e6, 1e-6),
        ("+proj=eqc +datum=WGS84 +units=us-ft", 0, 2e7, 1e-6),
        ("EPSG:8857", 0, 0, 1e-3),
        ("EPSG:3031", 0, 6e6, 1e-3),
    ],
)
def test_a_projection_is_measured_on_the_ground(answer, crs, west, north, within):
    raster(np.ones((9, 9)), crs=crs, transform=(1000, 0, west, 0, -1000, north))
    to_degrees = pyproj.Transformer.from_crs(crs, 4326, always_xy=True)
    for goal in ((0, 8), (8, 0), (8, 8)):
        rows, cols = np.array([(0, 0), goal]).T + 0.5
        metres = WGS84.line_length(*to_degrees.transform(west + 1000 * cols, north - 1000 * rows))
        route = answer(f"g.tif --unit m/s --from 0,0 --to {goal[0]},{goal[1]}")
        assert 60 * route["total"] == pytest.approx(metres, within)
        assert route["length"] == pytest.approx(metres, within)


def test_a_mercator_globe_wraps_and_snaps_in_metres(answer, lowroad):
    half = 20037508.342789244
    costs = np.ones((1, 3600))
    costs[0, 9] = np.nan
    raster(costs, crs="EPSG:3857", transform=(half / 1800, 0, -half, 0, -100, 8.4e6))
    assert answer("g.tif")["route"] == [[0, 0], [0, 3599]]
    assert "by 5580 m" in lowroad("solve g.tif --from 0,9 --snap 6000").err


def test_a_projection_that_no_cell_size_fits_is_refused(answer, lowroad, monkeypatch):
    sinusoidal = {"crs": "+proj=sinu +R=6371007.181", "transform": (1e6, 0, -5e5, 0, -1e3, 5.5e6)}
    costs = np.ones((2, 8))
    raster(costs, **sinusoidal)
    assert "reproject" in lowroad("solve g.tif", status=2).err
    assert answer("g.tif --cell-size 1000 --to 1,0")["total"] == 1000
    costs[:, 1:] = np.nan
    raster(costs, **sinusoidal)
    assert answer("g.tif --to 1,0")["total"] == 1000


def test_without_gdal_only_a_regional_projection_is_trusted(lowroad, without_gdal):
    Path("g.asc").write_text("ncols 2\nnrows 1\nxllcorner 5e5\nyllcorner 8e6\ncellsize 9\n1 1\n")
    for code, status in [(32633, 0), (3857, 2)]:
        Path("g.prj").write_text(pyproj.CRS(code).to_wkt("WKT1_ESRI"))
        assert ("--cell-size 9,9" in lowroad("solve g.asc", status=status).err) == bool(status)


def test_feet_are_never_metres_for_want_of_projs_database(lowroad, monkeypatch):
    raster([[1, 1]], crs="EPSG:2263", transform=(1000, 0, 1e6, 0, -1000, 2e5))
    for name in ("PROJ_DATA", "PROJ_LIB"):
        monkeypatch.setenv(name, "missing")
    assert "proj.db" in lowroad("solve g.tif --unit km/h", status=2).err


def test_a_rotated_pole_is_not_wgs_84(answer, gdal):
    pole = "+proj=ob_tran +o_proj=longlat +o_lon_p=0 +o_lat_p=39.25 +lon_0=18 +datum=WGS84"
    gdal(
        f"gdal_create -outsize 40 40 -burn 1 -a_ullr -20 20 20 -20 -a_srs '{pole} +type=crs' g.tif"
    )
    assert answer("g.tif --from-lonlat 18.5,51 --to 19,20")["route"] == [[19, 20]]


@pytest.mark.parametrize(
    "prj",
    [pyproj.CRS("EPSG:26917+6360").to_wkt(form) for form in ("WKT1_ESRI", "WKT1_GDAL", "WKT2_2019")]
    + ["Projection UTM\nZone 17\nDatum NAD83\nZunits FEET\nUnits METERS\nParameters\n"],
    ids=["esri", "wkt1", "wkt2", "arcinfo"],
)
def test_the_unit_of_heights_in_a_prj_counts(answer, prj):
    Path("z.asc").write_text(
        "ncols 2\nnrows 1\nxllcorner 5e5\nyllcorner 4e6\ncellsize 100\n0 100\n"
    )
    Path("z.prj").write_text(prj)
    assert answer("1 --elevation z.asc --slope tobler")["climb"] == pytest.approx(30.48, 1e-5)


COSTS = np.array([[5, 5, 5], [1, 1, 1], [9, 9, 9]], "f4")


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(("unit", "metres"), [("m", 1), ("km", 1000)])
def test_plain_coordinates_in_netcdf_count(answer, costs_in, order, unit, metres):
    axes = {
        "y": ("y", [250.0, 150, 50], {"units": unit}),
        "x": ("x", [50.0, 150, 250], {"units": unit}),
    }
    xr.DataArray(COSTS, axes, ("y", "x"), "c")[::order].to_netcdf("g.nc", engine="scipy")
    assert np.array_equal(costs_in("g.nc", (3, 3)), COSTS)
    route = answer("g.nc --from-xy 50,250 --to-xy 150,250 --unit m/s")
    assert route["total"] == pytest.approx(100 * metres / 5 / 60)


def test_netcdf_with_no_coordinates_or_uneven_ones(lowroad, costs_in):
    xr.DataArray(COSTS, dims=("a", "b"), name="c").to_netcdf("g.nc", engine="scipy")
    assert np.array_equal(costs_in("g.nc", (3, 3)), COSTS)
    axes = {"y": [250.0, 150, 10], "x": [50.0, 150, 250]}
    xr.DataArray(COSTS, axes, name="c").to_netcdf("g.nc", engine="scipy")
    assert "not evenly spaced" in lowroad("solve g.nc", status=2).err
    assert np.array_equal(costs_in("g.nc", (3, 3)), COSTS)


@pytest.mark.parametrize(
    "ends",
    [
        "",
        "--from top --to 1,1",
        "--from 1,1 --to right",
        "--moves E,S",
        "--turn-cost 50 --facing S",
    ],
)
def test_north_is_the_top_however_a_raster_is_stored(answer, ends):
    costs = np.array([[2, 31, 5], [11, 47, 3], [7, 13, 71]])
    totals = []
    for values, transform in [
        (costs, (100, 0, 500_000, 0, -100, 4_000_300)),
        (costs[::-1], (100, 0, 500_000, 0, 100, 4_000_000)),
        (costs[:, ::-1], (-100, 0, 500_300, 0, -100, 4_000_300)),
        (costs.T, (0, 100, 500_000, -100, 0, 4_000_300)),
    ]:
        raster(values, transform=transform)
        totals.append(answer(f"g.tif {ends}")["total"])
    assert totals == pytest.approx([totals[0]] * 4)


def test_a_real_total_meets_a_bound_that_it_equals_on_paper(lowroad):
    raster(np.full((1, 52), 5))
    totals = table(lowroad("field g.tif --unit km/h --max-cost 60"))[0]
    assert totals[50] > 60 and totals[50] == pytest.approx(60) and totals[51] == np.inf
    assert lowroad("field - --max-cost 4e9", "4000000000 1").out == "4000000000 inf\n"


def test_a_knight_does_not_jump_a_ridge(lowroad):
    job = "solve 1 --elevation - --cell-size 30 --max-slope 30% --moves 16"
    lowroad(job, "0 0 100 0 0\n" * 3, status=1)
    Path("t.csv").write_text("-20deg,1\n20deg,1\n")
    lowroad(job.replace("--max-slope 30%", "--slope t.csv"), "0 0 100 0 0\n" * 3, status=1)
    assert lowroad(job, "0 9 18\n" * 2).out.startswith("(0,0) (1,2)\n")


def test_the_edge_serves_where_the_heights_fall_just_short(answer, lowroad):
    raster(np.ones((8, 9)))
    raster([[0, 10], [40, 50]], "z.tif", transform=(400, 0, 500_000, 0, -400, 4_001_000))
    route = answer("g.tif --elevation z.tif --slope tobler --moves S --from 0,8 --to 3,8")
    assert route["climb"] == pytest.approx(15)
    raster(np.ones((8, 13)))
    assert "(0,12)" in lowroad("solve g.tif --elevation z.tif --slope tobler", status=2).err


def saved_as(grid, name):
    if name.endswith(".nc"):
        return grid.to_netcdf(name, engine="scipy")
    return grid.to_dataset().to_zarr(name, zarr_format=2, consolidated=False)


@pytest.mark.parametrize("name", ["g.nc", "g.zarr"])
@pytest.mark.parametrize(
    ("crs", "unit", "first", "step", "metres"),
    [
        (3857, "m", 8.4e6, 1000, 501.2),
        (2263, "ft", 2e5, 1000, 304.8),
        (32633, "km", 500, 2, 2000),
        (None, "km", 500, 2, 2000),
        (None, "degrees", 60, 1, 55_799.5),
    ],
)
def test_what_xarray_says_of_the_coordinates_counts(answer, name, crs, unit, first, step, metres):
    units = ("degrees_north", "degrees_east") if unit == "degrees" else (unit, unit)
    axes = {
        "y": ("y", first - step * np.arange(3.0), {"units": units[0]}),
        "x": ("x", first + step * np.arange(3.0), {"units": units[1]}),
    }
    grid = xr.DataArray(np.ones((3, 3)), axes, ("y", "x"), "c")
    saved_as(grid.rio.write_crs(crs) if crs else grid, name)
    layer = "--layer c" if crs and name.endswith(".zarr") else ""
    route = answer(f"{name} {layer} --unit m/s --from 0,0 --to 0,1")
    assert 60 * route["total"] == pytest.approx(metres, 1e-3)


@pytest.mark.parametrize("name", ["g.nc", "g.zarr"])
def test_x_may_run_down_the_columns(answer, name):
    saved_as(xr.DataArray(COSTS, {"x": [0.0, 100, 200], "y": [200.0, 100, 0]}, name="c"), name)
    assert answer(f"{name} --from-xy 0,200 --to-xy 100,200")["total"] == 300


def test_the_files_beside_any_image_place_it_or_are_refused(answer, lowroad, gdal):
    raster([[90, 90]])
    gdal("gdal_translate -of BMP -ot Byte g.tif g.bmp")
    Path("g.bmp.aux.xml").unlink()
    Path("g.wld").write_text("1000\n0\n0\n-1000\n")
    assert "world file" in lowroad("solve g.bmp", status=2).err
    Path("g.wld").write_text("1000\n0\n0\n-1000\n1e6\n2e5\n")
    Path("g.prj").write_text(pyproj.CRS(2263).to_wkt("WKT1_ESRI"))
    assert answer("g.bmp --unit m/s")["length"] == pytest.approx(304.8, 1e-5)
