"""The files that describe an old result go with it, and those of other datasets stay."""

import os
from pathlib import Path

import geopandas as gpd
import numpy as np
import pytest
from maps import frame, raster


@pytest.fixture(autouse=True)
def grids(empty_folder, gdal):
    raster(np.ones((2, 3)))
    Path("plain.txt").write_text("1 2\n")


def named(stem):
    return {name.removeprefix(stem) for name in os.listdir() if name.startswith(stem + ".")}


@pytest.mark.parametrize(
    ("line", "stale", "kept"),
    [
        ("field plain.txt -o a.tif", ".tif.ovr .tif.aux.xml .tif.msk .TFW .wld .prj .aux", ".qml"),
        ("field plain.txt --nearest a.tif", ".tif.vat.dbf .tif.OVR .rrd", ".pgw .tif.xml"),
        ("field plain.txt -o a.asc", ".prj .asc.aux.xml .asc.ovr", ".tfw"),
        ("field plain.txt -o a.npy", ".npy.aux.xml", ".prj"),
        ("generate maze -o a.asc", ".prj .asc.ovr", ""),
        ("solve plain.txt --image a.png", ".pgw .png.aux.xml .wld", ".tfw"),
        ("solve plain.txt -o a.shp", ".prj .qpj .qix .sbn .sbx .total.atx", ".qml .b.total.atx"),
        ("field plain.txt -o a.tif", ".tif.ovr", ".shp .prj .jpg .wld .tiff .tfw"),
    ],
)
def test_stale_sidecars_go_with_the_file(lowroad, line, stale, kept):
    lowroad(line)
    own = named("a")
    for ending in f"{stale} {kept}".split():
        Path(f"a{ending}").write_text("old")
    lowroad(f"{line} --no-such-flag", status=2)
    assert lowroad(line).err == ""
    assert named("a") == own | set(kept.split())


def test_a_failure_removes_nothing(lowroad):
    Path("a.tif.ovr").write_text("old")
    lowroad("corridor - -o a.tif", "1 # 1", status=1)
    assert named("a") == {".tif.ovr"}


def test_an_inputs_sidecar_stays(lowroad):
    lowroad("field g.tif -o a.asc")
    before = Path("a.prj").read_bytes()
    for _ in range(2):
        lowroad("field a.asc -o a.tif")
        lowroad("solve a.asc -o a.shp")
    assert Path("a.prj").read_bytes() == before


def test_a_prj_is_shared_only_if_it_is_true_of_both(lowroad):
    frame("POINT (1 1)").to_file("a.shp")
    before = Path("a.prj").read_bytes()
    lowroad("field g.tif -o a.asc")
    raster(np.ones((2, 3)), "other.tif", crs="EPSG:32634")
    for grid in ("other.tif", "plain.txt"):
        assert "share a.prj with a.shp" in lowroad(f"field {grid} -o a.asc", status=2).err
    assert Path("a.prj").read_bytes() == before
    lowroad("field other.tif -o a.asc --nearest a.shp")
    assert gpd.read_file("a.shp").crs == "EPSG:32634"


def test_a_table_is_not_taken_for_part_of_a_shapefile(lowroad):
    Path("a.dbf").write_text("precious")
    assert "a.dbf" in lowroad("solve g.tif -o a.shp", status=2).err
    assert named("a") == {".dbf"}


def test_a_coordinate_system_is_not_dropped_from_a_pipe(lowroad):
    raster(np.ones((2, 3)), crs="EPSG:8857")
    assert "--output" in lowroad("field g.tif --cell-size 100 --format tif", status=2).err


@pytest.mark.parametrize("name", ["dem.txt", "dem.asc.gz", "dem"])
def test_a_text_raster_under_any_name_keeps_its_prj(lowroad, name):
    Path(name).write_text("ncols 1\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 1\n1\n")
    Path("dem.prj").write_text("Projection GEOGRAPHIC\n")
    for _ in range(2):
        lowroad("field - -o dem.png", "1 2")
    assert Path("dem.prj").exists()
