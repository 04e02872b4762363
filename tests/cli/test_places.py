"""Places from tables, vector files and grids, and what becomes of those on walls."""

import json
import shutil
from pathlib import Path

import geopandas as gpd
import numpy as np
import pytest
import shapely
from maps import CRS, frame, raster, table

TWO = "from,to,total\nA,B,200\n"


@pytest.fixture
def cells_of(lowroad):
    """The cells that a file's places take."""

    def read(name, more=""):
        done = lowroad(f"field g.tif --moves 8 --sources {name} {more}")
        return [tuple(cell) for cell in np.argwhere(table(done) == 0).tolist()]

    return read


@pytest.mark.parametrize(
    "text",
    [
        "id,row,col\nA,0,0\nB,0,2\n",
        "COL;Id;Row\r\n0;A;0\r\n;;\r\n2;B;0,0",
        "\ufeffsep=;\nSites by x and y\n\nid;x;y;note\nA;500050,5;4000950\nB;500250;4000950;'s\n",
        '"id,x,y"\n"A,500050,4000950"\n"""B"",500250,4000950"\n',
        "# id x y\nA 500050 4000950\n# gone\nB\u00a0500250  4000950\n",
        'Longitude\tLatitude\tID\tnote\n15.0005\t36.1532\tA\t"two\nlines"\n15.0028\t36.1532\tB\t\n',
        ",id,easting,northing\n0,A,5.0005e5,4000950\n1,B,500250,4000950\n",
        "A,500050,4000950\nB,500250,4000950\n",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_tables_however_they_were_saved(lowroad, text, encoding):
    raster(np.ones((2, 4)))
    data = (text if encoding == "utf-8" else text.lstrip("\ufeff")).encode(encoding)
    Path("p.csv").write_bytes(data)
    assert lowroad("links g.tif p.csv --moves 8 --strict").out == TWO
    assert lowroad("links g.tif - --moves 8", data).out == TWO


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (b"id,x,y\nA,1,2,3\n", "line 2: it has 4 fields"),
        (b"id x y\nSt Anne 1 2\n", "line 2: it has 4 fields"),
        (b"id,x,y\nA,1\n", "line 2: it has 2 fields"),
        (b"id,x,y\nA,east,2\n", "line 2: x is 'east'"),
        (b"id,row,col\nA,0.5,2\n", "not a whole number"),
        (b"lon,lat\n36,115\n", "swapped"),
        (b"x,X,y\n1,2,3\n", "rename one"),
        (b"id,x,y\n", "no places"),
        (b"id,x,y\nA,15.001,36.15\n", "name the columns lon,lat"),
        (b"id,x,y\nA,4000950,500050\n", "swapped"),
        (b"id,east,north\nA,500050,4000950\n", "row,col or x,y or lon,lat"),
    ],
)
def test_a_bad_table_names_its_fault(lowroad, text, words):
    raster(np.ones((2, 3)))
    Path("p.csv").write_bytes(text)
    message = lowroad("field g.tif --sources p.csv", status=2).err
    assert "p.csv: " in message and words in message


def test_three_columns_of_the_grids_shape_are_a_grid(cells_of):
    raster(np.ones((2, 3)))
    Path("p.txt").write_text("1 0 0\n2 0 3\n")
    assert cells_of("p.txt") == [(0, 0), (1, 0), (1, 2)]


def test_rows_that_share_an_id_are_one_place(lowroad):
    Path("p.csv").write_text("name,row,col\n007,0,0\n7,0,2\n007,0,3\n")
    assert lowroad("links - p.csv --id NAME", "1 1 1 1").out == "from,to,total\n007,7,2\n"
    assert lowroad("links - p.csv", "1 1 1 1").out.split()[1:] == ["1,2,3", "1,3,4", "2,3,2"]
    assert "only 'name', 'row', 'col'" in lowroad("links - p.csv --id nam", "1 1 1 1", 2).err


def test_blank_ids_are_never_merged(lowroad):
    Path("p.csv").write_text("id,row,col\n,0,0\n,0,1\nC,0,2\n")
    done = lowroad("links - p.csv", "1 1 1")
    assert done.out.splitlines()[1:] == ["place 1,place 2,2", "place 1,C,3", "place 2,C,2"]
    lowroad("links - p.csv --id id", "1 1 1", 2)


@pytest.mark.parametrize("ending", ["gpkg", "shp", "geojson", "kml", "fgb", "shp.zip"])
@pytest.mark.parametrize("crs", [CRS, "EPSG:4326", "EPSG:3035"])
def test_vector_files_are_carried_onto_the_grid(cells_of, ending, crs):
    raster(np.ones((4, 5)))
    shapes = frame(shapely.box(0.2, 0.2, 2.2, 1.2), shapely.box(4.1, 3.1, 4.2, 3.2))
    shapes.to_crs(crs).to_file(f"p.{ending}", driver="KML" if ending == "kml" else None)
    assert cells_of(f"p.{ending}") == [(0, 0), (0, 1), (3, 4)]


def test_each_kind_of_shape_takes_its_cells(cells_of):
    raster(np.ones((3, 3)))
    ring = [cell for cell in np.ndindex(3, 3) if cell != (1, 1)]
    for shape, cells in [
        ("MULTIPOINT (3 3, 1 0.5, 9 9)", [(0, 1), (2, 2)]),
        ("LINESTRING (-50 0.5, 1.9 0.5, 1.9 1.01)", [(0, 0), (0, 1), (1, 1)]),
        ("LINESTRING (3 0, 3 3)", [(0, 2), (1, 2), (2, 2)]),
        ("POLYGON ((-9 -9, 9 -9, 9 9, -9 9, -9 -9), (1 1, 2 1, 2 2, 1 2, 1 1))", ring),
        ("POLYGON ((-9 1.1, 0.2 1.1, 0.2 1.2, -9 1.2, -9 1.1))", [(1, 0)]),
        (
            "GEOMETRYCOLLECTION (POINT Z (0.5 0.5 7), LINESTRING Z (2.2 2.2 0, 2.3 2.3 0))",
            [(0, 0), (2, 2)],
        ),
    ]:
        frame(shape).to_file("p.gpkg")
        assert cells_of("p.gpkg") == cells, shape


def test_layers_are_chosen_by_name(lowroad, cells_of):
    raster(np.ones((1, 3)))
    frame("POINT (0.5 0.5)").to_file("p.gpkg", layer="huts")
    frame("POINT (2.5 0.5)").to_file("p.gpkg", layer="wells")
    assert "'huts', 'wells'" in lowroad("field g.tif --sources p.gpkg", status=2).err
    assert "no layer 'inns'" in lowroad("field g.tif --sources p.gpkg:inns", status=2).err
    assert cells_of("p.gpkg:wells") == [(0, 2)]
    assert lowroad("solve g.tif --from p.gpkg:huts --to p.gpkg:wells").out.endswith("= 200\n")


def test_geojson_on_standard_input_and_in_the_wrong_system(lowroad):
    raster(np.ones((1, 3)))
    text = '{"type":"Point","coordinates":[500250,4000950]}'
    done = lowroad("field g.tif --moves 8 --sources -", text)
    assert done.out == "200 100 0\n" and "too large to be the degrees" in done.err


def test_longitudes_count_from_either_meridian(cells_of):
    raster(np.ones((1, 4)), crs="EPSG:4326", transform=(90, 0, 0, 0, -10, 5))
    gpd.GeoSeries.from_wkt(["LINESTRING (-10 0, 10 0)"], crs=4326).to_file("p.gpkg")
    assert cells_of("p.gpkg") == [(0, 0), (0, 3)]


@pytest.mark.parametrize("name", ["p.shp", "p.geojson", "p.gpkg"])
def test_a_file_that_is_cut_short_is_refused(lowroad, name):
    raster(np.ones((1, 3)))
    frame(*["POINT (0.5 0.5)"] * 300).to_file(name)
    Path(name).write_bytes(Path(name).read_bytes()[: Path(name).stat().st_size * 2 // 3])
    assert name in lowroad(f"field g.tif --sources {name}", status=2).err


def test_no_file_of_places_is_overwritten(lowroad):
    raster(np.ones((1, 3)))
    frame("POINT (0.5 0.5)").to_file("p.shp")
    shutil.copy("p.dbf", "kept")
    for output in ("p.shp", "p.dbf --format csv"):
        assert "input" in lowroad(f"links g.tif p.shp -o {output}", status=2).err
    assert Path("p.dbf").read_bytes() == Path("kept").read_bytes()


def test_places_that_are_left_out_are_counted_and_named(lowroad):
    lost = "".join(f"far{number},0,9\n" for number in range(7))
    Path("p.csv").write_text(f"id,row,col\nA,0,0\nWet,0,1\nBlank,,\n{lost}B,0,3\n")
    assert "on walls ('Wet')" in lowroad("links - p.csv", "1 # 1 1", 2).err
    assert "no coordinates ('Blank')" in lowroad("links - p.csv", "1 1 1 1", 2).err
    done = lowroad("links - p.csv --skip-unusable", "1 # 1 1")
    assert done.out == "from,to,total\nA,B,inf\n"
    for words in (
        "on walls ('Wet')",
        "7 places off the grid ('far0'",
        "2 more",
        "'Blank'",
        "--snap",
    ):
        assert words in done.err
    lowroad("links - p.csv --skip-unusable --strict", "1 # 1 1", 2)
    assert "(0,1)" in lowroad("field - --from 0,0 --from 0,1", "1 # 1 1", 2).err
    assert "'Wet'" in lowroad("links - p.csv", "# # 1 #", 1).err


def test_snapping_finds_the_nearest_open_cell(lowroad):
    rng = np.random.default_rng(1)
    costs = np.where(rng.random((12, 15)) < 0.93, np.nan, 1)
    raster(costs, transform=(30, 0, 0, 0, -50, 600))
    centres = (np.argwhere(costs == 1)[:, ::-1] + 0.5) * [30, -50] + [0, 600]
    Path("all.csv").write_text(
        "id,x,y\n" + "".join(f"{n},{x},{y}\n" for n, (x, y) in enumerate(centres))
    )
    points = rng.uniform(-100, 700, (300, 2))
    Path("p.csv").write_text("x,y\n" + "".join(f"{x},{y}\n" for x, y in points))
    done = lowroad("links g.tif p.csv all.csv --pairs nearest --moves 8 --snap 90")
    apart = np.linalg.norm(points[:, None] - centres, axis=2)
    is_on = (np.abs(points[:, None] - centres) < [15, 25]).all(axis=2)
    apart[is_on] = 0
    wanted = [f"{n + 1},{row.argmin()},0" for n, row in enumerate(apart) if row.min() <= 90]
    assert [row for row in done.out.split()[1:] if "inf" not in row] == wanted
    assert 50 < len(wanted) < 250
    assert "moved" in done.err and "larger --snap" in done.err


def test_snapping_in_degrees_is_in_metres_and_goes_round_the_globe(lowroad):
    raster([[np.nan, np.nan, np.nan, 1]], crs="EPSG:4326", transform=(90, 0, -180, 0, -10, 5))
    line = "field g.tif --moves 8 --from-lonlat=-179,0 --snap"
    assert "by 5120697 m" in lowroad(f"{line} 5200000").err
    lowroad(f"{line} 5100000", status=1)


def test_ends_in_degrees(lowroad):
    raster(np.ones((1, 3)))
    line = "solve g.tif --moves 8 --to 0,0 --from-lonlat"
    assert lowroad(f"{line} 15.0028,36.1532").out == "(0,2) (0,1) (0,0)\nTotal danger = 200\n"
    assert "longitude comes first" in lowroad(f"{line} 36.1532,15.0028", status=2).err
    assert "corners" in lowroad("solve g.tif --moves 8").err
    raster(np.ones((1, 3)), crs=None)
    assert "--crs" in lowroad(f"{line} 15,36", status=2).err


def test_a_table_needs_no_gdal_and_a_vector_file_says_that_it_does(lowroad, without_gdal):
    Path("p.csv").write_text("row,col\n0,1\n")
    assert lowroad("field - --sources p.csv", "1 1").out == "2 1\n"
    frame("POINT (0.5 0.5)").to_file("p.shp")
    assert "needs GDAL" in lowroad("field - --sources p.shp", "1 1", 2).err


@pytest.mark.parametrize("ids", [(10, 20), (0, 1), (7, 7, 3), ("a", 5)])
def test_geojson_features_keep_their_own_ids(lowroad, ids):
    raster([[1, 1, 1]])
    points = frame(*shapely.points(np.arange(len(ids)) + 0.5, 0.5)).to_crs(4326)
    collection = json.loads(points.to_json())
    for feature, name in zip(collection["features"], ids, strict=True):
        feature["id"] = name
    Path("p.geojson").write_text(json.dumps(collection))
    rows = lowroad("links g.tif p.geojson --moves 8 --strict").out.splitlines()
    assert rows[1:] == [f"{ids[0]},{ids[-1]},100"]


def test_points_and_sources_that_count_for_nothing_are_named(lowroad):
    raster([[1, np.nan, 1]])
    Path("p.csv").write_text("id,row,col\nA,0,0\nA,0,1\nB,0,2\nC,0,2\n")
    notes = lowroad("field g.tif --sources p.csv --nearest c.gpkg").err
    assert "in 1 place with others on open ground ('A')" in notes
    assert "no polygon for 1 source" in notes and "'C'" in notes
    assert gpd.read_file("c.gpkg")["id"].tolist() == ["A", "B"]


def test_an_id_that_is_the_same_in_every_row_joins_no_places(lowroad):
    Path("p.csv").write_text("Id,row,col\n0,0,0\n0,0,2\n")
    assert lowroad("links - p.csv", "1 1 1").out == "from,to,total\n1,2,3\n"
    assert lowroad("links - p.csv --id id", "1 1 1").out == "from,to,total\n"


def test_ids_may_have_any_order_and_extent_on_the_same_cells(lowroad):
    raster([[1], [1], [1]])
    raster([[1], [0]], "ids.tif", transform=(100, 0, 500_000, 0, 100, 4_000_800))
    assert lowroad("field g.tif --sources ids.tif").out.split() == ["100", "0", "100"]
    raster([[5, 0, 0], [0, 2, 0]], "ids.tif", transform=(100, 0, 499_900, 0, -100, 4_001_100))
    done = lowroad("field g.tif --sources ids.tif")
    assert done.out.split() == ["0", "100", "200"] and "off the grid ('5')" in done.err


@pytest.mark.parametrize(
    ("ids", "sources"),
    [
        ("0------1", [0, 7]),
        ("0-------", [0]),
        ("-000001-", [6]),
        ("00000001", [7]),
        ("000----1", None),
    ],
)
def test_zero_is_an_id_where_the_background_is_nodata(lowroad, ids, sources):
    raster([[1] * 8])
    raster([[-9 if mark == "-" else int(mark) for mark in ids]], "ids.tif", nodata=-9)
    done = lowroad("field g.tif --sources ids.tif", status=0 if sources else 2)
    if sources:
        assert [col for col, total in enumerate(done.out.split()) if total == "0"] == sources
    else:
        assert "a source or the background" in done.err


def test_a_place_on_a_shore_moves_to_the_nearest_open_neighbour(lowroad):
    raster([[1, np.nan, 1, np.nan, np.nan, np.nan, 1]])
    for x, totals in [(500_110, "0 inf inf"), (500_190, "inf inf 0")]:
        Path("p.csv").write_text(f"id,x,y\nShore,{x},4000950\n")
        for ends in ("--sources p.csv", f"--from-xy {x},4000950"):
            done = lowroad(f"field g.tif {ends}")
            assert done.out.startswith(totals) and "by 60 m" in done.err
    frame(shapely.box(3.1, 0.1, 3.3, 0.3)).to_file("hut.gpkg")
    assert lowroad("field g.tif --sources hut.gpkg").out.startswith("inf inf 0")
    Path("p.csv").write_text("id,x,y\nShore,500110,4000950\nLake,500450,4000950\n")
    error = lowroad("field g.tif --sources p.csv", status=2).err
    assert "'Lake'" in error and "--snap" in error and "--skip-unusable" in error
    assert lowroad("field g.tif --sources p.csv --skip-unusable").out.startswith("0 inf inf")


def test_nearest_has_a_row_for_every_place_and_refuses_a_lost_target(lowroad):
    Path("p.csv").write_text("id,row,col\nWet,0,0\nDry,0,2\nFar,0,9\nBlank,,\n")
    Path("t.csv").write_text("id,row,col\nT,0,3\n")
    done = lowroad("links - p.csv t.csv --pairs nearest", "# # 1 1")
    assert done.out.split()[1:] == ["Wet,,inf", "Dry,T,2", "Far,,inf", "Blank,,inf"]
    assert "'Wet'" in lowroad("links - t.csv p.csv --pairs nearest", "# # 1 1", 2).err


def test_goals_on_walls_are_approached_and_not_refused(lowroad):
    lowroad("solve - --to 0,2 --to 0,1", "1 1 #", 2)
    assert lowroad("solve - --to 0,2 --to 0,1 --closest", "1 1 #").out.endswith("= 2\n")


def test_a_long_side_of_a_zone_curves_in_degrees(lowroad):
    raster(np.ones((2, 2000)))
    lowroad("field g.tif --from 0,0 --zones inf -o z.geojson")
    back = gpd.read_file("z.geojson").segmentize(0.01).to_crs(CRS).geometry[0]
    assert back.hausdorff_distance(frame(shapely.box(0, 0, 2000, 2)).geometry[0]) < 2


def test_degrees_are_not_taken_for_the_metres_of_a_grid_with_no_system(lowroad):
    raster(np.ones((3, 3)), crs=None, transform=(100, 0, 0, 0, -100, 300))
    Path("p.csv").write_text("lon,lat\n15,36\n")
    assert "--crs" in lowroad("field g.tif --sources p.csv", status=2).err


def test_a_geopackage_newer_than_gdal_takes_a_layer(lowroad):
    raster([[1, 1]])
    frame("POINT (0.5 0.5)").to_file("p.gpkg", layer="huts", VERSION="1.4")
    lowroad("solve g.tif -o p.gpkg")
    assert sorted(gpd.list_layers("p.gpkg").name) == ["huts", "route"]
