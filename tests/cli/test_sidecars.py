"""The files beside an ASCII grid or an image, which GDAL honours too."""

import json
from pathlib import Path

import numpy as np
import pytest

ASC = "ncols 3\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 1\n20 30 40\n"
FILES = {
    "grid.asc": ASC,
    "grid.txt": "north: 1\nsouth: 0\neast: 3\nwest: 0\nrows: 1\ncols: 3\n20 30 40\n",
    "grid.pgm": "P2 3 1 255 20 30 40\n",
}


def write_aux(name, band):
    text = f'<PAMDataset><PAMRasterBand band="1">{band}</PAMRasterBand></PAMDataset>'
    Path(f"{name}.aux.xml").write_text(text)


@pytest.mark.parametrize("name", FILES)
def test_nodata_then_scale_and_offset(gdal, costs_in, lowroad, name):
    Path(name).write_text(FILES[name])
    write_aux(name, "<NoDataValue>3.0E+01</NoDataValue><Offset>1</Offset><Scale>0.5</Scale>")
    assert costs_in(name, (1, 3)).tolist() == [[11, np.inf, 21]]
    assert (
        "never overwritten"
        in lowroad(f"field {name} -o {name}.aux.xml --format text", status=2).err
    )


@pytest.mark.parametrize("flags", ["", "-co WORLDFILE=YES --config GDAL_PAM_ENABLED NO"])
def test_an_image_lies_where_gdal_puts_it(gdal, lowroad, flags):
    Path("grid.asc").write_text(ASC)
    gdal(f"gdal_translate -ot Byte -a_srs EPSG:32633 -a_ullr 100 50 190 40 {flags} grid.asc a.png")
    place = json.loads(lowroad("info a.png --format json").out)["georeference"]
    assert place["transform"] == json.loads(gdal("gdalinfo -json a.png"))["geoTransform"]
    assert (place["system"] is None) == bool(flags)


@pytest.mark.parametrize("ending", ["pmw", "pgmw", "wld", "WLD"])
def test_a_world_file_needs_no_gdal(lowroad, ending):
    Path("grid.pgm").write_text(FILES["grid.pgm"])
    Path(f"grid.{ending}").write_bytes(b"30\r\n0\r\n0\r\n-10\r\n115\r\n45\r\n")
    assert lowroad("solve grid.pgm --moves 8 --to-xy 135,41").out.endswith("= 750\n")
    Path(f"grid.{ending}").write_text("30\n0\nO\n-10\n115\n45\n")
    assert f"grid.{ending}: line 3" in lowroad("solve grid.pgm", status=2).err


def test_a_broken_sidecar_is_refused(gdal, lowroad):
    Path("grid.asc").write_text(ASC)
    write_aux("grid.asc", "<Scale>0.5")
    assert "grid.asc.aux.xml" in lowroad("solve grid.asc", status=2).err


def test_a_scale_is_not_applied_to_brightnesses(gdal, lowroad):
    Path("grid.ppm").write_text("P3 1 1 255 255 0 0\n")
    write_aux("grid.ppm", "<Scale>0.5</Scale>")
    assert "--input-format gdal" in lowroad("solve grid.ppm", status=2).err


def test_without_gdal_only_a_sidecar_that_matters_is_refused(lowroad, without_gdal):
    Path("grid.asc").write_text(ASC)
    write_aux("grid.asc", '<Metadata><MDI key="STATISTICS_MEAN">30</MDI></Metadata>')
    assert lowroad("solve grid.asc --strict --model cells").out.endswith("= 90\n")
    write_aux("grid.asc", "<Scale>0.5</Scale>")
    assert "needs GDAL" in lowroad("solve grid.asc --strict", status=2).err
