"""Every format that GDAL writes reads as it does in GDAL, and none is made up for if cut short."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest

NOT_FILES = {"MEM", "WMS", "WMTS", "NGW", "PostGISRaster"}
IN_DEGREES = "-a_srs EPSG:4326 -a_ullr 10 51 11 50"
HEIGHTS = "-ot Float32 -co MINUSERPIXELVALUE=0 -co MAXUSERPIXELVALUE=99"


def tile(side):
    half = 0.5 / (side - 1)
    corners = f"{10 - half} {51 + half} {11 + half} {50 - half}"
    return f"-ot Int16 -outsize {side} {side} -a_srs EPSG:4326 -a_ullr {corners}"


# The name and the flags for each driver that does not take any grid under its usual ending.
RECIPES = {
    "ADRG": ("ABCDEF01.GEN", f"-b 1 -b 1 -b 1 {IN_DEGREES}"),
    "ARG": ("grid.arg", ""),
    "BLX": ("grid.blx", tile(128)),
    "BT": ("grid.bt", "-ot Int16"),
    "BYN": ("grid.byn", f"-ot Int16 {IN_DEGREES}"),
    "CTable2": ("grid.ct2", f"-ot Float32 -b 1 -b 1 {IN_DEGREES}"),
    "DTED": ("grid.dt0", tile(121)),
    "GTX": ("grid.gtx", f"-ot Float32 {IN_DEGREES}"),
    "KMLSUPEROVERLAY": ("grid.kml", f"-outsize 300 300 {IN_DEGREES}"),
    "LCP": ("grid.lcp", "-ot Int16 -b 1 -b 1 -b 1 -b 1 -b 1"),
    "Leveller": ("grid.ter", HEIGHTS),
    "NTv2": ("grid.gsb", f"-ot Float32 -b 1 -b 1 -b 1 -b 1 {IN_DEGREES}"),
    "NWT_GRD": ("grid.grd", "-ot Float32"),
    "ROI_PAC": ("grid.dem", "-ot Int16"),
    "SRTMHGT": ("N50E010.hgt", tile(1201)),
    "Terragen": ("grid.ter", HEIGHTS),
    "WEBP": ("grid.webp", "-b 1 -b 1 -b 1"),
}


def writing_drivers():
    if not shutil.which("gdalinfo"):
        return []
    listing = subprocess.check_output(["gdalinfo", "--formats"], text=True)
    return sorted(set(re.findall(r"^ *(\S+) -\S.* \(r?w", listing, re.MULTILINE)) - NOT_FILES)


@pytest.fixture
def source(gdal):
    """As bytes, its values are the digits."""
    cells = np.random.default_rng(1).integers(48, 58, (12, 12))
    header = "ncols 12\nnrows 12\nxllcorner 500000\nyllcorner 4000000\ncellsize 30"
    np.savetxt("source.asc", cells, "%d", header=header, comments="")
    gdal("gdal_translate -ot Byte -a_srs EPSG:32633 source.asc source.tif")
    return cells


def as_gdal_reads(gdal, path):
    gdal(f"gdal_translate -of ENVI -ot Float64 -b 1 -unscale {path} plain.raw")
    info = json.loads(gdal("gdalinfo -json plain.raw"))
    return np.fromfile("plain.raw").reshape(info["size"][::-1])


@pytest.mark.parametrize("driver", writing_drivers())
def test_a_round_trip_through_each_driver(driver, source, gdal, costs_in, lowroad):
    ending = re.search(r"Extensions?: (\w+)", gdal(f"gdalinfo --format {driver}"))
    name, flags = RECIPES.get(driver, (f"grid.{ending[1] if ending else 'dat'}", ""))
    Path("made").mkdir()
    gdal(f"gdal_translate -of {driver} {flags} source.tif made/{name}")
    if driver == "Leveller" and subprocess.run(["gdalinfo", f"made/{name}"]).returncode != 0:
        pytest.skip("this GDAL cannot read the Leveller files that it writes")
    expected = as_gdal_reads(gdal, f"made/{name}")
    costs = costs_in(f"made/{name}", expected.shape, "--wall=..-1e-30 --band 1")
    is_open = np.isfinite(costs)
    # Drivers that tile or reproject leave a masked border.
    assert is_open.all() or (expected.shape != source.shape and is_open.any())
    np.testing.assert_allclose(costs[is_open], expected[is_open], rtol=1e-6)


@pytest.mark.parametrize(
    ("driver", "name", "flags"),
    [
        ("ENVI", "grid.dat", "-ot Float32"),
        ("ENVI", "grid", "-b 1 -b 1 -co INTERLEAVE=BIP"),
        ("EHdr", "grid.bil", "-outsize 60000 2"),
        ("ISCE", "grid.dat", ""),
        ("PCRaster", "grid.map", ""),
        ("GPKG", "grid.gpkg", ""),
        ("netCDF", "grid.nc", ""),
        ("netCDF", "grid.nc", "-ot Float64 -co FORMAT=NC2"),
    ],
)
@pytest.mark.usefixtures("source")
def test_a_raster_that_is_cut_short_is_refused(gdal, lowroad, driver, name, flags):
    gdal(f"gdal_translate -of {driver} {flags} source.tif {name}")
    gdal(f"gdal_translate -of VRT {name} virtual.vrt")
    lowroad("info virtual.vrt --band 1")
    Path(name).write_bytes(Path(name).read_bytes()[:-1])
    for path in (name, "virtual.vrt"):
        assert "cut short" in lowroad(f"info {path}", status=2).err


@pytest.mark.usefixtures("source")
@pytest.mark.parametrize(("name", "cells"), [("grid.mpr", "grid.mp#"), ("grid.cal", "grid.cal")])
def test_cells_that_end_in_the_last_row_are_refused(gdal, lowroad, name, cells):
    gdal(f"gdal_translate -scale 48 57 0 1 source.tif {name}")
    lowroad(f"info {name}")
    Path(cells).write_bytes(Path(cells).read_bytes()[:-9])
    assert "cut short" in lowroad(f"info {name}", status=2).err


@pytest.mark.parametrize("layout", ["BAND", "PIXEL", "TILED"])
def test_a_pcidsk_file_needs_its_cells_but_not_its_stated_size(source, gdal, lowroad, layout):
    gdal(f"gdal_translate -outsize 600 600 -co INTERLEAVING={layout} source.tif grid.pix")
    gdal("gdaladdo grid.pix 2")
    # In tiles, a whole file is short too, so only its user can vouch for it.
    trust = "--input-format gdal" if layout == "TILED" else ""
    assert f"{source.min()} to {source.max()}" in lowroad(f"info grid.pix {trust}").out
    Path("grid.pix").write_bytes(Path("grid.pix").read_bytes()[:300_000])
    assert "short" in lowroad("info grid.pix", status=2).err


def test_a_virtual_raster_of_raw_cells_must_find_them_all(gdal, lowroad):
    Path("raw.vrt").write_text(
        '<VRTDataset rasterXSize="2" rasterYSize="2">'
        '<VRTRasterBand dataType="Byte" band="1" subClass="VRTRawRasterBand">'
        '<SourceFilename relativeToVRT="1">cells</SourceFilename></VRTRasterBand></VRTDataset>'
    )
    Path("cells").write_bytes(bytes([1, 2, 3, 4]))
    assert lowroad("solve raw.vrt").out.endswith("= 7\n")
    Path("cells").write_bytes(bytes([1, 2, 3]))
    assert "cut short" in lowroad("solve raw.vrt", status=2).err


@pytest.mark.parametrize(
    ("driver", "made", "given"),
    [("RRASTER", "grid.grd", "grid.gri"), ("ERS", "grid.ers", "grid"), ("ENVI", "grid", "grid")],
)
def test_the_cells_file_stands_for_its_header(source, gdal, costs_in, driver, made, given):
    gdal(f"gdal_translate -of {driver} source.tif {made}")
    assert np.array_equal(costs_in(given, source.shape), source)


@pytest.mark.usefixtures("source")
def test_text_beside_another_rasters_header_is_text(gdal, lowroad):
    gdal("gdal_translate -of EHdr source.tif grid.bil")
    for name in ("grid.txt", "grid.dat"):
        Path(name).write_text("1 1 1\n" * 30)
    assert lowroad("solve grid.txt").out.endswith("= 32\n")
    assert "--input-format text" in lowroad("solve grid.dat").err
    assert lowroad("solve grid.dat --input-format text").out.endswith("= 32\n")


def test_text_under_a_rasters_name_gets_a_note(gdal, lowroad):
    Path("level.grd").write_text("1 1 5\n2 1 5\n1 2 5\n3 1 1\n")
    done = lowroad("solve level.grd")
    assert done.out.endswith("= 7\n") and "--input-format text" in done.err
    Path("lost.bil").write_text("2222")
    assert "no format that GDAL knows" in lowroad("solve lost.bil", status=2).err


def test_places_in_a_csv_file_are_read_as_the_format_says(gdal, lowroad):
    Path("grid.csv").write_text("x,y,z\n5,15,1\n15,15,2\n5,5,3\n15,5,4\n")
    assert "--input-format xyz" in lowroad("solve grid.csv", status=2).err
    assert lowroad("solve grid.csv --input-format text").out.endswith("= 30\n")
    for reader in ("xyz", "gdal"):
        done = lowroad(f"solve grid.csv --input-format {reader} --model cells")
        assert done.out.endswith("= 7\n")


@pytest.mark.parametrize("name", ["grid.bil", "grid.grd", "beside.dat"])
def test_without_gdal_a_name_is_enough_to_refuse(lowroad, without_gdal, name):
    for path in (name, "beside.hdr"):
        Path(path).write_text("1 2 3\n4 5 6\n")
    assert "needs GDAL" in lowroad(f"solve {name}", status=2).err
    lowroad(f"solve {name} --input-format text")


@pytest.fixture
def layers(source, gdal):
    """The second band is twice the first. In NetCDF each is a variable."""
    gdal("gdal_translate -b 1 -b 1 -scale_1 0 1 0 1 -scale_2 0 1 0 2 source.tif two.tif")
    gdal("gdal_translate two.tif two.nc")
    return source


@pytest.mark.parametrize("name", ["two.nc", "two.zarr"])
def test_several_variables_are_listed_and_chosen(layers, gdal, lowroad, costs_in, name):
    gdal("gdalmdimtranslate -of Zarr two.nc two.zarr")
    assert re.search("--layer.*'Band1', 'Band2'", lowroad(f"solve {name}", status=2).err)
    assert "'Band1', 'Band2'" in lowroad(f"solve {name} --layer cost", status=2).err
    costs = costs_in(name, layers.shape, "--layer Band2")
    assert sorted(costs.flat) == sorted(2 * layers.ravel())


def test_a_zarr_variable_of_three_dimensions_takes_an_index(gdal, lowroad):
    about = {"zarr_format": 2, "dtype": "|u1", "order": "C", "fill_value": None}
    for name, shape in {"cube": [2, 1, 2], "flat": [1, 2]}.items():
        Path("a.zarr", name).mkdir(parents=True)
        more = {"shape": shape, "chunks": shape, "compressor": None, "filters": None}
        Path("a.zarr", name, ".zarray").write_text(json.dumps(about | more))
    Path("a.zarr/.zgroup").write_text('{"zarr_format": 2}')
    Path("a.zarr/cube/0.0.0").write_bytes(bytes([1, 2, 3, 4]))
    assert lowroad("solve a.zarr --layer cube:1").out.endswith("= 7\n")


def test_one_of_several_pages_must_be_chosen(source, gdal, lowroad, costs_in):
    gdal("gdal_translate -scale 0 1 0 2 -co APPEND_SUBDATASET=YES source.asc source.tif")
    assert "2 pages; choose one with --layer" in lowroad("info source.tif", status=2).err
    assert lowroad("info source.tif --layer 1 --strict").err == ""
    assert np.array_equal(costs_in("source.tif", source.shape, "--layer 2"), 2 * source)


@pytest.mark.usefixtures("layers")
@pytest.mark.parametrize(
    ("made", "given", "part"),
    [
        ("-of EHdr source.tif a.bil", "a.bil", "a.hdr"),
        ("-of AAIGrid source.tif a.asc", "a.asc", "a.prj"),
        ("-of Zarr source.tif a.zarr", "a.zarr", "a.zarr/a/0.0"),
        ("-of Zarr source.tif a.zarr", """'ZARR:"a.zarr":/a'""", "a.zarr/a/0.0"),
        ("source.tif a.tif", "NETCDF:two.nc:Band1", "two.nc"),
    ],
)
def test_no_part_of_an_input_is_overwritten(gdal, lowroad, made, given, part):
    gdal(f"gdal_translate {made}")
    gdal(f"gdal_translate -of VRT {given} inner.vrt")
    gdal("gdalbuildvrt outer.vrt inner.vrt")
    before = Path(part).read_bytes()
    for path in ["outer.vrt", "inner.vrt"] + [given] * Path(given).exists():
        done = lowroad(f"field {path} -o {part} --format tif", status=2)
        assert ("would be lost" if part.endswith(".nc") else "never overwritten") in done.err
    assert Path(part).read_bytes() == before


@pytest.mark.usefixtures("source")
def test_no_chunk_is_added_to_a_zarr_input(gdal, lowroad):
    gdal("gdal_translate -of Zarr source.tif a.zarr")
    assert "never overwritten" in lowroad("field a.zarr -o a.zarr/a/0.1", status=2).err
    lowroad("field a.zarr -o a.zarr.npy")


@pytest.mark.usefixtures("source")
@pytest.mark.parametrize(("code", "has_sidecar"), [(8857, True), (32633, False)])
def test_a_geotiff_keeps_any_coordinate_system(gdal, lowroad, code, has_sidecar):
    gdal(f"gdal_translate -a_srs EPSG:{code} source.tif grid.tif")
    assert ("out.tif.aux.xml" in lowroad("field grid.tif -o out.tif").err) == has_sidecar
    assert Path("out.tif.aux.xml").exists() == has_sidecar
    assert gdal("gdalsrsinfo -o epsg out.tif").strip() == f"EPSG:{code}"
    lowroad("field grid.tif --format tif", status=2 * has_sidecar)
