"""A raster in memory is placed, scaled and measured as its file would be."""

import http.server
import os
import subprocess
import sys
import threading

import numpy as np
import pandas as pd
import pytest
import rasterio
import rioxarray
import shapely
import xarray as xr

import lowroad
import lowroad.geo as geo

pytestmark = pytest.mark.filterwarnings("ignore:no (ends|source)")


def saved(path, values, transform=(100, 0, 5e5, 0, -100, 4e6), scale=1):
    rows, cols = values.shape
    place = "EPSG:32633", rasterio.Affine(*transform)
    with rasterio.open(path, "w", "GTiff", cols, rows, 1, *place, values.dtype, 99) as file:
        file.write(values, 1)
        file.scales = [scale]
    return path


def test_the_plain_functions_measure_and_refuse_as_the_program_does():
    grid = np.full((3, 3), 5)
    assert lowroad.solve(grid, cell_size=100).total == pytest.approx(1000 * 2**0.5)
    assert lowroad.solve(grid, cell_size=100, moves=4).total == 2000
    assert lowroad.solve(grid, cell_size=100, model="cells").total == 25
    mercator = {"transform": (0, 1000, 0, 8400737, 0, -1000), "crs": "EPSG:3857"}
    assert lowroad.solve([[1, 1]], **mercator).total == pytest.approx(501.2, abs=0.1)
    hike = {"elevation": [[0, -32768, 0]], "slope": "naismith"}
    assert lowroad.field(1, cell_size=30, **hike).totals[0, 1] == np.inf
    for rules, remedy in [
        ({"unit": "km/h"}, "cell_size"),
        ({"transform": (10, 0.01, 0, 60, 0, -0.01)}, "crs='EPSG:4326'.* cell_size=0.01$"),
        ({"transform": (2e6, 9, 0, 7e5, 0, -9), "crs": 2264, **hike}, "z_factor"),
    ]:
        with pytest.raises(ValueError, match=remedy):
            lowroad.solve([[1, 1, 1]], **rules)


@pytest.mark.parametrize("order", [("v", "u"), ("u", "v")])
def test_cfs_units_say_that_it_is_in_degrees(order):
    axes = {
        "v": ("v", [60.015, 60.005], {"units": "degrees_north"}),
        "u": ("u", [10.005, 10.015], {"units": "degree_E"}),
    }
    grid = xr.DataArray(np.ones((2, 2)), axes, ("v", "u")).transpose(*order)
    assert geo.field(grid).totals.sel(v=60.015, u=10.015) == pytest.approx(557.747, abs=1e-3)


def test_kilometres_are_not_taken_for_metres():
    axes = {name: (name, [2.0, 4.0], {"units": "km"}) for name in "yx"}
    with pytest.raises(ValueError, match="multiply them by 1000"):
        geo.solve(xr.DataArray(np.ones((2, 2)), axes), unit="km/h")


@pytest.mark.parametrize("opening", [{}, {"masked": True}, {"mask_and_scale": True}])
def test_a_scale_is_applied_once_or_refused(tmp_path, opening):
    path = saved(tmp_path / "g.tif", np.full((1, 2), 35, "i2"), scale=0.1)
    grid = rioxarray.open_rasterio(path, **opening).load()
    assert geo.solve(grid).total[0] == pytest.approx(350)
    if "mask_and_scale" in opening:
        return
    with xr.set_options(keep_attrs=True):
        for scaled in (grid * grid.attrs["scale_factor"], grid // 10):
            with pytest.raises(ValueError, match="scaled already"):
                geo.solve(scaled)
    if opening:
        grid *= 0.1
        with pytest.raises(ValueError, match="scaled already"):
            geo.solve(grid)


@pytest.mark.parametrize("part", [np.s_[0, 2:, 1:], np.s_[0, ::-2, 1::2], np.s_[0, 4:5, 1:]])
def test_a_slice_of_a_rotated_raster_is_where_it_was(tmp_path, part):
    path = saved(tmp_path / "g.tif", np.ones((7, 6)), (80, 60, 5e5, 60, -80, 4e6))
    whole = rioxarray.open_rasterio(path).load()
    x, y = float(whole.xc[4, 3]), float(whole.yc[4, 3])
    totals = geo.field(whole[part], shapely.Point(x, y)).totals
    ((row, col),) = np.argwhere(totals.values == 0)
    assert (totals.xc[row, col], totals.yc[row, col]) == (x, y)
    assert totals.rio.transform() * (col + 0.5, row + 0.5) == pytest.approx((x, y))


@pytest.mark.parametrize("chunks", [None, 2])
def test_the_unit_in_a_heading_counts_and_a_walled_source_is_refused(tmp_path, chunks):
    path = saved(tmp_path / "g.tif", np.array([[1, 1, 99, 99, 99]], "u1"))
    grid = rioxarray.open_rasterio(path, chunks=chunks)
    speeds = pd.DataFrame({"class": [1], "speed_kmh": [6]})
    points = shapely.points([500_050, 500_450], 3_999_950)
    with pytest.raises(ValueError, match="skip_unusable"):
        geo.field(grid, points, costs=speeds)
    with pytest.warns(UserWarning, match="left out"):
        totals = geo.field(grid, points, costs=speeds, skip_unusable=True).totals
    assert totals.values[0, 1] == pytest.approx(1) and totals.units == "minutes"
    with pytest.raises(ValueError, match="wall=False"):
        geo.field(grid == 1)
    with pytest.raises(ValueError, match="unit='km/h'"):
        lowroad.read(path, costs=speeds)
    wet = geo.field(grid, costs=speeds.assign(wet_kmh=3), cost_column="wet_kmh").totals
    assert wet.values[0, 1] == pytest.approx(2)


def test_proj_stays_off_the_network_and_its_host_stays_on(tmp_path):
    asked = []

    class Grids(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_error(404)

    # Between NAD27 and NAD83, PROJ fetches a grid if it may.
    script = """if True:
        import pandas, rasterio.warp, rioxarray, sys, xarray, lowroad.geo
        grid = xarray.DataArray([[1, 1]] * 2, {"y": [4.01e6, 4e6], "x": [5e5, 5.1e5]})
        places = pandas.DataFrame({"lon": [-93.0], "lat": [36.2]})
        grid = grid.rio.write_crs(26715)
        lowroad.geo.field(grid, places)
        print(flush=True)
        sys.stdin.readline()
        rasterio.warp.transform(4269, 4267, [-93.0], [36.2])
    """
    with http.server.HTTPServer(("127.0.0.1", 0), Grids) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        environment = os.environ | {
            "LOWROAD_GDAL": "wheel",
            "PROJ_NETWORK": "ON",
            "PROJ_NETWORK_ENDPOINT": f"http://127.0.0.1:{server.server_port}",
            "PROJ_USER_WRITABLE_DIRECTORY": str(tmp_path),
            "no_proxy": "127.0.0.1",
        }
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        with subprocess.Popen([sys.executable, "-c", script], env=environment, **pipes) as child:
            assert child.stdout.readline(), child.stderr.read()
            by_lowroad = list(asked)
            child.communicate(b"\n")
        server.shutdown()
    assert not by_lowroad and asked
