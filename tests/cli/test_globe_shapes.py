"""Lines and polygons in longitude and latitude are valid across longitude 180 and at the poles."""

from pathlib import Path

import geopandas as gpd
import numpy as np
import pyproj
import pytest
import shapely
from maps import raster, table

EQUATOR = 2 * np.pi * 6378137
# The coordinate system, the rows and columns, and the transform.
MAPS = {
    "from 0 to 360": ("EPSG:4326", (18, 36), (10, 0, 0, 0, -10, 90)),
    "from -180 to 180": ("EPSG:4326", (18, 36), (10, 0, -180, 0, -10, 90)),
    "centres on the poles": ("EPSG:4326", (19, 36), (10, 0, -5, 0, -10, 95)),
    "south up": ("EPSG:4326", (12, 12), (0.7, 0, 176, 0, 0.7, -20)),
    "Fiji": ("EPSG:32760", (20, 20), (5000, 0, 770_000, 0, -5000, 8_200_000)),
    "a corner on the pole": ("EPSG:3413", (16, 16), (25e3, 0, -2e5, 0, -25e3, 2e5)),
    "a centre on the pole": ("EPSG:3031", (15, 15), (1000, 0, -7500, 0, -1000, 7500)),
    "an edge through the pole": ("EPSG:6931", (14, 14), (9e3, 0, -63e3, 0, -9e3, 60e3)),
    "the pole on the border": ("EPSG:3031", (10, 20), (100, 0, -1000, 0, -100, 0)),
    "the Pacific in the middle": (
        "+proj=eqc +lon_0=150 +datum=WGS84",
        (12, 24),
        (EQUATOR / 24, 0, -EQUATOR / 2, 0, -EQUATOR / 24, EQUATOR / 4),
    ),
}


@pytest.mark.parametrize("ending", ["geojson", "kml"])
@pytest.mark.parametrize(("seed", "walls"), [(0, 0), (1, 0.15), (2, 0.3), (3, 0.3)])
@pytest.mark.parametrize("name", MAPS)
def test_zones_are_valid_and_hold_their_own_cells(lowroad, name, seed, walls, ending):
    crs, shape, transform = MAPS[name]
    rng = np.random.default_rng(seed)
    costs = np.where(rng.random(shape) < walls, np.nan, rng.integers(1, 4, shape))
    costs[3:6, 3:6] = 1
    raster(costs, crs=crs, transform=transform)
    line = f"field g.tif --from 4,4 --moves 8 --model cells --zones {'9,14,' * (seed % 2)}inf"
    bands = table(lowroad(line))
    lowroad(f"{line} -o z.{ending}")
    zones = gpd.read_file(f"z.{ending}").geometry
    assert list(zones.is_valid_reason()) == ["Valid Geometry"] * len(zones)
    assert (abs(zones.total_bounds) <= [180, 90, 180, 90]).all()
    assert all(shapely.is_ccw(part.exterior) for part in zones.explode())
    to_globe = pyproj.Transformer.from_crs(crs, 4326, always_xy=True)
    rows, cols = np.indices(shape)
    width, _, west, _, height, top = transform
    for down, across in [(0.2, 0.23), (0.8, 0.77), (0.21, 0.8), (0.79, 0.2)]:
        x, y = to_globe.transform(west + (cols + across) * width, top + (rows + down) * height)
        for band, zone in zip(np.unique(bands[bands > 0]), zones, strict=True):
            inside = shapely.intersects_xy(zone, (x + 180) % 360 - 180, y)
            assert (inside == (bands == band))[abs(y) < 90].all()


@pytest.mark.parametrize("ending", ["geojson", "kml", "gpx"])
@pytest.mark.parametrize("command", ["solve g.tif --from 0,0 --to 0,3", "links g.tif p.csv"])
def test_a_line_is_cut_at_longitude_180(lowroad, command, ending):
    raster(np.ones((1, 4)), crs="EPSG:4326", transform=(1, 0, 178, 0, -1, 1))
    Path("p.csv").write_text("id,row,col\nA,0,0\nB,0,3\n")
    lowroad(f"{command} -o r.{ending}")
    (line,) = gpd.read_file(f"r.{ending}", layer="tracks" if ending == "gpx" else None).geometry
    assert [list(part.xy[0]) for part in line.geoms] == [
        pytest.approx([178.5, 179.5, 180]),
        [-180, -179.5, -178.5],
    ]


@pytest.mark.parametrize("ending", ["geojson", "kml", "gpx"])
def test_a_line_goes_over_the_pole_and_not_round_it(lowroad, ending):
    raster(np.ones((1, 4)), crs="EPSG:3413", transform=(1000, 0, -2000, 0, -1000, 500))
    lowroad(f"solve g.tif -o r.{ending}")
    line = gpd.read_file(f"r.{ending}", layer="tracks" if ending == "gpx" else None).geometry
    assert line.segmentize(1).to_crs(3413).length[0] == pytest.approx(3000, abs=5)


def test_a_shapefiles_rings_tell_shells_from_holes(lowroad):
    costs = np.ones((9, 9))
    costs[1::2, 1::2] = np.nan
    for height in (-100, 100):
        raster(costs, transform=(100, 0, 500_000, 0, height, 4_000_000))
        lowroad("field g.tif --zones inf -o z.shp")
        (zone,) = gpd.read_file("z.shp").geometry
        assert zone.is_valid and len(zone.interiors) == 16 and not zone.exterior.is_ccw
