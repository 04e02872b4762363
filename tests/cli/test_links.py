"""The links command, and routes, zones and catchments in GIS formats."""

import csv
import functools
import io
import os
import resource
from pathlib import Path

import geopandas as gpd
import numpy as np
import pytest
import rasterio
from maps import CRS, NORTH, WEST, raster, table
from PIL import Image

PLACES = "id,row,col\nZoë,0,0\nB,1,2\nCut off,0,4\n"
GROUND = [[1, 1, 1, np.nan, 1], [1, 1, 1, np.nan, 1]]


@pytest.fixture(autouse=True)
def small_map(empty_folder):
    raster(GROUND)
    Path("p.csv").write_text(PLACES)


def test_both_ways_are_listed_where_direction_matters(lowroad):
    Path("p.csv").write_text("id,row,col\nA,0,0\nB,0,1\n")
    assert lowroad("links - p.csv --model entered", "1 5").out.split()[1:] == ["A,B,5", "B,A,1"]
    assert "direction" in lowroad("links - p.csv --model entered --pairs tree", "1 5", 2).err
    assert lowroad("links - p.csv --max-cost 5", "1 5").out == "from,to,total\n"


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("p.csv --pairs tree", "leave out the targets"),
        ("--pairs some", "all, nearest, neighbours or tree"),
        ("--within 5", "--mosaic"),
        ("--mosaic -", "needs --output"),
        ("--format shp", "several files"),
    ],
)
def test_bad_usage(lowroad, flags, words):
    assert words in lowroad(f"links g.tif p.csv {flags}", status=2).err


def test_ids_stay_text(lowroad):
    ids = ["=1+1", "+a", "-5", "@x", 'a,"b"', "a;=b", "two\nlines", "\x1b[2J"]
    with open("p.csv", "w", newline="") as file:
        csv.writer(file).writerows([("id", "row", "col"), *((one, 0, 0) for one in ids)])
    out = lowroad("links g.tif p.csv --pairs nearest").out
    assert [row[0] for row in csv.reader(io.StringIO(out))][1:] == [
        "'=1+1",
        "'+a",
        "-5",
        "'@x",
        *ids[4:],
    ]
    assert '"a;=b"' in out
    reader, writer = os.openpty()
    lowroad("links g.tif p.csv --pairs nearest", stdout=writer, env={**os.environ, "TERM": "xterm"})
    assert b"\x1b" not in os.read(reader, 4096)


@pytest.mark.parametrize("ending", ["gpkg", "shp", "geojson"])
def test_links_are_routes_with_their_measures(lowroad, ending):
    lowroad(f"links g.tif p.csv --moves 8 -o l.{ending}")
    links = gpd.read_file(f"l.{ending}").to_crs(CRS)
    assert list(links["from"]) == ["Zoë", "Zoë", "B"] and list(links.to) == [
        "B",
        "Cut off",
        "Cut off",
    ]
    first = links.iloc[0]
    assert first.total == first["length"] == pytest.approx(100 + 100 * 2**0.5)
    assert first.straight == pytest.approx(100 * 5**0.5)
    assert first.geometry.coords[0] == pytest.approx((WEST + 50, NORTH - 50), abs=1e-3)
    assert links.geometry[1:].isna().all() and links.total[1:].isna().all()


@pytest.mark.parametrize("ending", ["gpkg", "shp", "geojson", "kml", "gpx"])
def test_a_route_has_its_heights(lowroad, ending):
    raster([[10, 20, 30, 0, 0]] * 2, "z.tif")
    lowroad(f"solve g.tif --to 0,2 --elevation z.tif --slope tobler -o r.{ending}")
    route = gpd.read_file(f"r.{ending}", layer="track_points" if ending == "gpx" else None).to_crs(
        CRS
    )
    points = route.get_coordinates(include_z=ending != "gpx")
    assert list(points.x) == pytest.approx([WEST + 50, WEST + 150, WEST + 250], abs=1e-3)
    assert list(route.ele if ending == "gpx" else points.z) == [10, 20, 30]


def test_a_format_that_cannot_be_written_leaves_nothing(lowroad, monkeypatch):
    assert "no coordinate system" in lowroad("solve - -o r.kml", "1 1", 2).err
    monkeypatch.setenv("LOWROAD_GDAL", "none")
    for line in ("solve - -o r.gpkg", "field - --zones 1 -o r.shp", "field - --nearest r.geojson"):
        assert "needs GDAL" in lowroad(line, "1 1", 2).err
    assert not list(Path().glob("r.*"))


def test_a_total_on_a_bound_is_in_the_lower_zone(lowroad):
    assert lowroad("field - --zones 1,3,4", "1 1 1 1 1 #").out == "1 2 2 3 0 0\n"
    assert lowroad("field - --zones 2,inf", "1 1 1 #").out == "1 1 2 0\n"
    for zones in ("3,3", "2,1", "-1", "a", "1,"):
        lowroad(f"field - --zones={zones}", "1 1", 2)
    assert "--zones" in lowroad("field - --format gpkg", "1 1", 2).err


def test_rounding_moves_no_total_out_of_its_zone_or_corridor(lowroad):
    assert lowroad("field - --zones 0.3,9", "0.1 0.2 0.000001").out == "1 1 2\n"
    assert lowroad("field - --zones 1e12,inf", "1000000000000 1").out == "1 2\n"
    excess = table(lowroad("corridor - --within 0.3 --to 0,1", "0 0\n0.1 0.2"))
    assert np.isfinite(excess).all()


@pytest.mark.parametrize("ending", ["gpkg", "shp", "geojson"])
def test_polygons_cover_the_cells_of_the_rasters(lowroad, ending):
    rng = np.random.default_rng(4)
    raster(np.where(rng.random((20, 30)) < 0.2, np.nan, 1))
    Path("p.csv").write_text("id,row,col\n300,2,3\n-4,15,20\n0,9,9\n")
    line = "field g.tif --sources p.csv --snap 500 --moves 8 --zones 300,650,1000"
    lowroad(f"{line} -o z.{ending} --nearest c.{ending}")
    zones = table(lowroad(f"{line} --nearest c.tif"))
    with rasterio.open("c.tif") as file:
        ids = file.read(1, masked=True)
    found = gpd.read_file(f"z.{ending}").to_crs(CRS)
    assert (list(found.low), list(found.high)) == ([0, 300, 650], [300, 650, 1000])
    assert list(found.area / 1e4) == pytest.approx(
        [np.sum(zones == band) for band in (1, 2, 3)], abs=0.01
    )
    found = gpd.read_file(f"c.{ending}").to_crs(CRS)
    assert list(found.id) == [300, -4, 0] and found.is_valid.all()
    assert list(found.area / 1e4) == pytest.approx(
        [np.sum(ids == one) for one in found.id], abs=0.01
    )


def test_a_raster_numbers_other_ids_in_order(lowroad):
    done = lowroad("field g.tif --sources p.csv -o f.txt --nearest -")
    assert done.out == "1 1 2 0 3\n1 2 2 0 3\n" and "2 is 'B'" in done.err


def test_a_geotiff_is_tiled_names_its_unit_and_may_be_compressed(lowroad):
    raster(np.full((300, 300), 5))
    lowroad("field g.tif --unit km/h -o a.tif")
    lowroad("field g.tif --unit km/h -o b.tif --compress")
    with rasterio.open("a.tif") as plain, rasterio.open("b.tif") as packed:
        assert plain.units == packed.units == ("minutes",)
        assert plain.block_shapes == packed.block_shapes == [(256, 256)]
        assert (plain.compression, packed.compression.name) == (None, "deflate")
        assert np.array_equal(plain.read(), packed.read())


@pytest.mark.parametrize(
    "line",
    [
        "links g.tif p.csv --within 50 --image",
        "links g.tif p.csv p.csv --mosaic",
        "field g.tif --sources p.csv --nearest",
        "field g.tif --sources p.csv --zones 2,3 -o",
    ],
)
def test_pictures_have_a_legend_unless_they_are_bare(lowroad, line):
    lowroad(f"{line} full.png")
    lowroad(f"{line} bare.png --no-legend")
    with Image.open("full.png") as full, Image.open("bare.png") as bare:
        assert 2 * bare.width == 5 * bare.height and full.height > bare.height + 60
        assert bare.getpixel((bare.width * 7 // 10, bare.height // 2)) == (255, 255, 255)


@pytest.mark.parametrize("shape", [(1, 1), (17, 300), (257, 513)])
@pytest.mark.parametrize("kind", ["-o {}", "--type float32 -o {}", "-o t.npy --directions {}"])
def test_a_geotiff_holds_every_value_however_it_is_written(lowroad, shape, kind):
    costs = np.random.default_rng(5).random(shape)
    costs[-1, 1::7] = np.inf
    raster(costs)
    line = "field g.tif --from 0,0 " + kind
    lowroad(line.format("want.npy"))
    want = np.load("want.npy")
    for flags in ("", "--compress"):
        lowroad(f"{line.format('one.tif')} {flags} --threads 1")
        lowroad(f"{line.format('all.tif')} {flags}")
        assert Path("one.tif").read_bytes() == Path("all.tif").read_bytes()
        with rasterio.open("all.tif") as written:
            assert np.array_equal(written.read(1), np.where(np.isinf(want), written.nodata, want))


def test_a_large_geotiff_is_whole_and_so_is_what_follows_it(lowroad):
    raster(np.random.default_rng(5).random((800, 2100)))
    lowroad("field g.tif --from 0,0 -o want.npy --directions want-steps.npy --image want.png")
    for more in ("", "--compress", "--directions steps.npy", "--image got.png"):
        lowroad(f"field g.tif --from 0,0 -o got.tif {more}")
        with rasterio.open("got.tif") as written:
            assert np.array_equal(written.read(1), np.load("want.npy"))
    assert Path("steps.npy").read_bytes() == Path("want-steps.npy").read_bytes()
    assert Path("got.png").read_bytes() == Path("want.png").read_bytes()


@pytest.mark.parametrize("flags", ["", "--compress"])
def test_a_geotiff_that_does_not_fit_is_an_error(lowroad, flags):
    raster(np.random.default_rng(5).random((300, 300)))
    lowroad(f"field g.tif -o whole.tif {flags}")
    size = Path("whole.tif").stat().st_size
    for room in (100, size // 2, size - 10):
        limit = functools.partial(resource.setrlimit, resource.RLIMIT_FSIZE, (room, room))
        done = lowroad(f"field g.tif -o cut.tif {flags}", status=2, preexec_fn=limit)
        assert (
            "cut.tif: cannot write it: File too large" in done.err and not Path("cut.tif").exists()
        )
    assert lowroad(f"field g.tif --format tif {flags}").stdout == Path("whole.tif").read_bytes()
