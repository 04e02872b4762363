"""Files that are large enough to be read and written on threads."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image

HEADER = "ncols 700\nnrows 600\nxllcorner 0\nyllcorner 0\ncellsize 1\nNODATA_value -9999"


@pytest.fixture
def costs():
    rng = np.random.default_rng(1)
    return np.where(rng.random((600, 700)) < 0.02, np.inf, rng.uniform(0, 99, (600, 700)).round(4))


def test_reals_are_read_as_numpy_wrote_them(costs, costs_in):
    np.savetxt("g.asc", np.nan_to_num(costs, posinf=-9999), "%.4f", header=HEADER, comments="")
    np.savetxt("g.csv", costs, "%.17g", ",", newline="\r\n")
    for name in ("g.asc", "g.csv"):
        for flags in ("", "--threads 1"):
            assert np.array_equal(costs_in(name, costs.shape, flags), costs)


def test_a_slip_far_into_a_file_is_placed(lowroad, costs):
    rows = [",".join(map(str, row)) for row in costs.tolist()]
    rows[500] = "1.5,2.5,3..5," + rows[500].split(",", 3)[3]
    Path("g.csv").write_text("\n".join(rows))
    assert "g.csv: line 501: cell 3 is '3..5'" in lowroad("solve g.csv", status=2).err


def test_threads_change_no_byte_that_is_written(lowroad, costs):
    np.save("g.npy", costs)
    for ending in ("npy", "csv", "asc", "png"):
        lowroad(f"field g.npy --from 3,3 --moves 8 -o one.{ending} --threads 1")
        lowroad(f"field g.npy --from 3,3 --moves 8 -o all.{ending}")
        assert Path(f"one.{ending}").read_bytes() == Path(f"all.{ending}").read_bytes()
    assert np.array_equal(np.loadtxt("all.csv", delimiter=","), np.load("all.npy"))


def test_a_picture_in_many_bands_shows_every_cell(lowroad):
    walls = np.random.default_rng(2).random((900, 1000)) < 0.2
    walls[100:400] = walls[100]
    walls[:30] = walls[:, -30:] = False
    np.save("g.npy", np.where(walls, np.inf, 1))
    lowroad("solve g.npy --to 0,999 --image g.png --no-legend")
    Image.open("g.png").verify()
    is_dark = np.asarray(Image.open("g.png")).sum(axis=2) < 100
    assert np.array_equal(is_dark[30:], walls[30:])


@pytest.mark.parametrize(
    "layout", ["-co TILED=YES -co COMPRESS=DEFLATE", "-co COMPRESS=LZW -co BLOCKYSIZE=7", ""]
)
def test_a_geotiff_is_decoded_whole_or_refused(lowroad, gdal, costs_in, layout):
    values = np.random.default_rng(3).integers(1, 9, (1500, 1403), np.uint16)
    Image.fromarray(values).save("plain.tif")
    gdal(f"gdal_translate -q {layout} plain.tif g.tif")
    assert np.array_equal(costs_in("g.tif", values.shape), values)
    if layout:
        spoilt = bytearray(Path("g.tif").read_bytes())
        spoilt[len(spoilt) // 3 : len(spoilt) // 2] = b"\xff" * (
            len(spoilt) // 2 - len(spoilt) // 3
        )
        Path("g.tif").write_bytes(spoilt)
        assert "g.tif: it is cut short or corrupt" in lowroad("solve g.tif", status=2).err


def test_a_narrow_geotiff_is_written_in_tall_tiles(lowroad, gdal):
    np.save("g.npy", np.ones((100_000, 3), np.uint8))
    lowroad("field g.npy --from 0,0 -o out.tif")
    assert "Block=16x256" in gdal("gdalinfo out.tif")
