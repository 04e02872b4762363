"""Missing ground is never free ground, and values that are not costs are not taken for them."""

import gzip
import json
from pathlib import Path

import numpy as np
import pytest
import zarr
from maps import raster

WALL = np.inf
HEADER = "ncols 3\nnrows 1\nxllcorner 500000\nyllcorner 4000000\ncellsize 100\n"


@pytest.mark.parametrize(
    "through", ["", "gdal_translate -of VRT", "gdalbuildvrt", "gdalwarp -of VRT"]
)
def test_a_gap_in_a_mosaic_is_a_wall_and_a_zero_is_not(gdal, costs_in, through):
    Path("tiles").mkdir()
    raster([[5, 0]], "tiles/a.tif")
    raster([[113, 7]], "tiles/b.tif", transform=(100, 0, 500_300, 0, -100, 4_001_000))
    gdal("gdalbuildvrt tiles/g.vrt tiles/a.tif tiles/b.tif")
    if through:
        gdal(f"{through} " + ("g.vrt tiles/g.vrt" if "build" in through else "tiles/g.vrt g.vrt"))
    assert costs_in("g.vrt" if through else "tiles/g.vrt", (1, 5)).tolist() == [
        [5, 0, WALL, 113, 7]
    ]


def test_the_margin_of_a_warp_is_a_wall(gdal, costs_in):
    raster([[5, 0]])
    gdal("gdalwarp -of VRT -te 500000 4000900 500300 4001000 -tr 100 100 g.tif g.vrt")
    assert costs_in("g.vrt", (1, 3)).tolist() == [[5, 0, WALL]]


def test_a_word_behind_a_virtual_raster_is_not_zero(gdal, lowroad, costs_in):
    Path("g.asc").write_text(HEADER + "NODATA_value -1\n1 -1 0\n")
    gdal("gdalbuildvrt g.vrt g.asc")
    assert costs_in("g.vrt", (1, 3)).tolist() == [[1, WALL, 0]]
    Path("g.asc").write_text(HEADER + "NODATA_value -1\n1 NA 0\n")
    assert "missing value at (0,1)" in lowroad("solve g.vrt", status=2).err


def test_a_lost_zarr_chunk_with_no_fill_value_is_refused(gdal, lowroad, costs_in):
    zarr.create_array(
        "g.zarr", data=np.full((2, 4), 5), chunks=(2, 2), fill_value=None, zarr_format=2
    )
    assert costs_in("g.zarr", (2, 4)).min() == 5
    Path("g.zarr/0.1").unlink()
    assert "1 of its 2 chunks" in lowroad("solve g.zarr", status=2).err
    assert costs_in("g.zarr", (2, 4), "--input-format gdal").min() == 0


@pytest.mark.parametrize(("nodata", "cost"), [(None, 255), (255, WALL), ("AAAAAADgb0A=", WALL)])
def test_zarrs_nodata_is_its_attribute(gdal, costs_in, nodata, cost):
    values = np.array([[0, 255, 1]], "f4")
    attributes = {"_FillValue": nodata} if nodata else {}
    zarr.create_array("g.zarr", data=values, zarr_format=2, attributes=attributes)
    assert costs_in("g.zarr", (1, 3)).tolist() == [[0, cost, 1]]


@pytest.mark.parametrize("huge", [3.4e38, np.finfo("f4").max, np.finfo("f8").max, 9.96921e36])
def test_the_end_of_a_float_is_a_wall(costs_in, huge):
    raster([[1, huge, 2]])
    assert costs_in("g.tif", (1, 3)).tolist() == [[1, WALL, 2]]


@pytest.mark.parametrize("void", [-32768, -9999, -(2**31), -3.4e38, 3.4e38])
def test_a_void_in_the_heights_is_a_wall(lowroad, void):
    raster([[0, void, 0], [-400, -400, -400]], "z.tif")
    done = lowroad("field 1 --elevation z.tif --slope naismith")
    assert [word == "inf" for word in done.out.split()] == [False, True] + [False] * 4


def test_nodata_matches_among_half_floats(gdal, costs_in):
    Path("g.asc").write_text(HEADER + "NODATA_value 9999\n1 9999 2\n")
    gdal("gdal_translate -ot Float32 -co NBITS=16 g.asc g.tif")
    assert costs_in("g.tif", (1, 3)).tolist() == [[1, WALL, 2]]


@pytest.mark.parametrize("word", ["1.#INF", "-1.#INF", "-1.#IND00", "1.#QNAN"])
def test_microsofts_infinities_are_walls(costs_in, word):
    Path("g.asc").write_text(f"{HEADER}NODATA_value {word}\n1 {word} 2\n")
    assert costs_in("g.asc", (1, 3)).tolist() == [[1, WALL, 2]]


def test_only_a_line_for_nodata_itself_prices_it(costs_in):
    Path("g.asc").write_text(HEADER + "NODATA_value 0\n1 0 1\n")
    for table, flags, cost in [
        ("1,2\n0,5", "", 5),
        ("1,2\n0,5", "--wall 0", WALL),
        ("0..9,2", "", WALL),
    ]:
        Path("t.csv").write_text(table)
        assert costs_in("g.asc", (1, 3), f"--costs t.csv {flags}").tolist() == [[2, cost, 2]]


@pytest.mark.parametrize("name", ["m.pgm", "m.png", "m.jpg", "m.npy", "m.tif"])
def test_a_maze_needs_its_walls_named(lowroad, gdal, name):
    is_open = np.kron([[1, 0, 1], [1, 1, 1]], np.ones((8, 8))) > 0
    Path("m.pgm").write_bytes(b"P5 24 16 255\n" + (is_open * np.uint8(255)).tobytes())
    np.save("m.npy", is_open)
    if name[2:] in ("png", "jpg", "tif"):
        gdal(f"gdal_translate {'-scale 0 255 0 1 -co NBITS=1' * (name == 'm.tif')} m.pgm {name}")
    assert "--wall 0" in lowroad(f"solve {name}", status=2).err
    assert "--wall 0" in lowroad(f"info {name}").err
    assert "--wall 0" in lowroad(f"lanes {name} --grid", status=2).err
    assert "(8,12)" in lowroad(f"solve {name} --wall 0 --to 0,23").out
    assert "(8,12)" not in lowroad(f"solve {name} --wall none --to 0,23").out


def test_a_grey_image_is_a_surface_of_costs(lowroad):
    assert lowroad("solve -", "P2 4 1 255 0 90 170 255\n").out.endswith("= 515\n")


def test_a_gzipped_grid_is_read_with_its_sidecars(lowroad):
    Path("g.prj").write_text("Projection GEOGRAPHIC\n")
    packed = gzip.compress(HEADER.encode()) + gzip.compress(b"1 2 3\n")
    Path("g.asc.gz").write_bytes(packed)
    about = json.loads(lowroad("info g.asc.gz --format json").out)
    assert about["max"] == 3 and about["georeference"]["degrees"]
    assert lowroad("solve - --model cells", packed).out.endswith("= 6\n")
    assert "cut short" in lowroad("solve -", packed[:-9], 2).err
