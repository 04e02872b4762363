"""Other people's files, held against GDAL, NumPy, the brightness rule and published answers."""

import json
from pathlib import Path

import numpy as np
import pytest


def files(folder, *endings):
    found = [path for path in sorted(folder.rglob("*")) if path.suffix.lower() in endings]
    assert found
    return found


@pytest.fixture
def bands_of(gdal):
    """GDAL's description of a file, and its bands as doubles."""

    def read(path):
        flags = "--config AAIGRID_DATATYPE Float64 --config GDAL_PAM_ENABLED NO"
        info = json.loads(gdal(f"gdalinfo -json {flags} {path}"))
        gdal(f"gdal_translate {flags} -of ENVI -co INTERLEAVE=BSQ -ot Float64 {path} bands.raw")
        return info, np.fromfile("bands.raw").reshape(-1, *reversed(info["size"]))

    return read


def test_rasters_read_as_in_gdal(data, bands_of, costs_in, lowroad):
    for path in files(data, ".asc", ".tif"):
        # GDAL 3.6 takes a first row that starts with nan for a line of the header.
        Path("readable.asc").write_bytes(path.read_bytes().replace(b"\nnan ", b"\n+nan "))
        info, (expected,) = bands_of("readable.asc" if "nan" in path.name else path)
        nodata = float(info["bands"][0].get("noDataValue", "nan"))
        walls = np.isnan(expected) | np.isclose(expected, nodata, rtol=1e-14, atol=0)
        expected[walls | (expected < 0)] = np.inf
        assert np.array_equal(costs_in(path, expected.shape, "--wall=..-1e-30"), expected), path
        ours = json.loads(lowroad(f"info {path} --format json").out)
        assert ours["walls"] == walls.sum(), path
        assert ours["georeference"]["transform"] == pytest.approx(info["geoTransform"]), path


def test_arrays_read_as_in_numpy(data, costs_in, lowroad):
    for path in files(data, ".npy"):
        array = np.load(path)
        if array.ndim == 2:
            assert np.array_equal(costs_in(path, array.shape), array), path
        else:
            assert str(array.shape) in lowroad(f"info {path}", status=2).err


def test_images_read_by_brightness(data, bands_of, costs_in):
    for path in files(data, ".png", ".pgm"):
        # An interlaced file equals its plain twin, and GDAL 3.6 swaps the bytes of 16-bit ones.
        info, bands = bands_of(path.with_name(path.name.replace("basi", "basn")))
        if palette := info["bands"][0].get("colorTable"):
            bands = np.moveaxis(np.array(palette["entries"])[bands[0].astype(int)], 2, 0)
        elif path.suffix == ".png" and (depth := path.read_bytes()[24]) < 8:
            bands *= 255 // (2**depth - 1)
        red, green, blue = bands[:3] if len(bands) > 2 else [bands[0]] * 3
        expected = (299 * red + 587 * green + 114 * blue + 500) // 1000
        if len(bands) % 2 == 0:
            expected = np.where(bands[-1] == 0, np.inf, expected)
        assert np.array_equal(costs_in(path, expected.shape, "--wall none"), expected), path


def test_scenarios_meet_their_published_lengths(data, lowroad):
    for path in files(data, ".scen"):
        header, *rows = path.read_text().splitlines()
        rows = rows[:: len(rows) // 100]
        done = lowroad(f"batch {path.with_suffix('')} -", "\n".join([header, *rows]))
        published = [float(row.split()[-1]) for row in rows]
        assert list(map(float, done.out.split())) == pytest.approx(published, rel=2e-5), path


def test_esris_worked_example(data, lowroad):
    folder = data / "costdist"
    flags = f"--sources {folder}/esri_sources.txt --moves 8 --wall=-1 --nearest near.npy"
    lowroad(f"field {folder}/esri_cost.txt {flags} -o totals.npy")
    distances = np.loadtxt(folder / "esri_expected_distance.txt")
    assert np.allclose(np.load("totals.npy"), np.where(distances < 0, np.inf, distances))
    allocation = np.loadtxt(folder / "esri_expected_allocation.txt")
    assert np.array_equal(np.load("near.npy"), allocation.clip(0))
