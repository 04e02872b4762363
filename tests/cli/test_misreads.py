"""Files that could be taken for another, smaller or shifted one must be read right or refused."""

from pathlib import Path

import pytest

NINE = "1 2 3\n4 5 6\n7 8 9\n"


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("S . ~\n. . .\n. . E\n", "line 1"),
        ("T T .\n. . .\n. . E\n", "line 1"),
        ("S..\n#TT\n..E\n", "line 2"),
        ("S . .\n# T T\n. . E\n", "line 2"),
        ("1 1 1\n# x x\n1 1 1\n", "line 2"),
        ("1 1 1\n# # null\n1 1 1\n", "line 2"),
        ("x x x\n1 1 1\n1 2 1\n", "line 1"),
        ("null,N/A,#N/A\n1,1,1\n1,2,1\n", "line 1"),
        ("# a raster\nncols 2\nnrows 1\ncellsize 10\nNODATA_value 0\n1 0 3\n", "Esri"),
        ("array([1,2,3])\narray([4,5,6])\n", "second grid"),
        ("1,1\n,\n1,1\n", "line 2: it has only empty cells"),
        (",a,b,c\n0,5,6,\n1,7,8,\n2,9,9,\n", "more columns"),
        ("row,col,cost\n0,0,5\n0,1,6\n1,0,7\n1,1,8\n", "a row and a column"),
        ("x,y,cost\n0.5,3,1\n7,1.2,2\n4,4,3\n", "xyz"),
        ("P1\n3 2\n0 1 0\n0 0 0\n", "PBM"),
    ],
)
def test_no_row_of_a_grid_vanishes(lowroad, text, says):
    assert says in lowroad("solve -", text, status=2).err


@pytest.mark.parametrize(
    ("text", "flags", "total"),
    [
        ("[1 1 1\n9 9 1\n1 1 1]\n", "", 5),
        ("A = [\n1 2 3\n4 5 6\n];\n", "", 12),
        ("[1, 2,\n 3, 4]\n", "", 10),
        ("int g[2][2] = {{1,2},{3,4}};\n", "", 7),
        (",a,b,c\n0,5,6,\n1,7,8,\n2,9,9,\n", "--skip-rows 1 --skip-cols 1", 28),
        ("V1 V2\n1 5 6\n2 7 8\n3 9 9\n", "", 28),
        ("X,Y\n1,2\n3,4\n", "", 7),
        ("#note\n12345\n11111\n", "", 6),
        ("2,x,3\n1,1,1\n1,1,1\n", "--wall x", 6),
        ("20 ~ 3\n10 10 10\n", "--wall '~'", 50),
        ("S█E\n...\n", "--wall █", 5),
    ],
)
def test_a_grid_keeps_its_shape(lowroad, text, flags, total):
    assert lowroad(f"solve - {flags}", text).out.endswith(f"= {total}\n")


def test_empty_rows_around_a_grid_get_no_note(lowroad):
    assert lowroad("solve -", "a,b,\n,,\n1,1,\n\n1,1,\n,,\n").err == ""


def test_a_table_prices_a_wall_mark_in_any_character_map(lowroad):
    Path("costs.csv").write_text("X,5\n1,1\n")
    for text in ("1X1\n1#1\n", "1 X 1\n1 # 1\n", ".,X,.\n.,#,.\n"):
        assert lowroad("solve - --costs costs.csv", text).out.endswith("= 8\n")
    assert "character map" in lowroad("solve - --costs costs.csv", "11 X 1\n", status=2).err


@pytest.mark.parametrize("text", ["w,f,g\ng,g,g\nw,w,g\n", "#ggg\n#wfw\n#ggg\n"])
def test_a_class_missing_from_the_table_is_refused_in_any_row(lowroad, text):
    Path("costs.csv").write_text("g,1\nw,2\n")
    assert "'f'" in lowroad("solve - --costs costs.csv", text, status=2).err


@pytest.mark.parametrize(
    "table", ["class,cost\n1,0,5\n2,7\n", '1,"1,000"\n2,7\n', "1\t1,000\n2\t7\n"]
)
def test_a_cost_that_reads_two_ways_is_refused(lowroad, table):
    Path("costs.csv").write_text(table)
    assert "two ways" in lowroad("solve - --costs costs.csv", "1 2\n2 1\n", status=2).err


def test_a_spaced_header_names_the_tables_columns(lowroad):
    Path("costs.txt").write_text("cost class\n7 1\n1 2\n")
    assert lowroad("solve - --costs costs.txt", "1 2\n2 1\n").out.endswith("= 15\n")


@pytest.mark.parametrize(
    "header",
    [
        "startX,startY,endX,endY",
        "NA,NA,NA,NA",
    ],
)
def test_queries_that_are_not_rows_and_columns_are_refused(lowroad, header):
    Path("grid.txt").write_text(NINE)
    assert "line 1" in lowroad("batch grid.txt -", f"{header}\n0,0,2,0\n", status=2).err


@pytest.mark.parametrize("track", ["0,2,#N/A,3,1,2,0\n", "0 2 # 3 1 2 0\n", "0\n#N/A\n2\n0\n"])
def test_a_stray_mark_does_not_cut_a_track_short(lowroad, track):
    assert "'#" in lowroad("lanes", track, status=2).err


def test_a_comment_may_end_a_track(lowroad):
    assert lowroad("lanes", "0 1 2 3 0 # takes 2 jumps\n").out == "2\n"


@pytest.fixture
def raster():
    Path("a.asc").write_text("ncols 3\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 1\n1 3 2\n")


@pytest.mark.usefixtures("raster")
def test_a_wall_matches_a_scaled_value(lowroad, gdal):
    gdal("gdal_translate -ot Byte -a_scale 0.1 a.asc scaled.tif")
    assert lowroad("field scaled.tif --model cells --wall 0.3").out.split() == ["0.1", "inf", "inf"]


@pytest.mark.usefixtures("raster")
def test_a_class_matches_a_scaled_value(lowroad, gdal):
    gdal("gdal_translate -ot Byte -a_scale 0.1 a.asc scaled.tif")
    Path("costs.csv").write_text("0.1,1\n0.2,10\n0.3,100\n")
    assert lowroad("field scaled.tif --model cells --costs costs.csv").out.split() == [
        "1",
        "101",
        "111",
    ]


@pytest.mark.usefixtures("raster")
def test_a_source_of_a_nested_virtual_raster_is_an_input(lowroad, gdal):
    gdal("gdal_translate a.asc a.tif")
    gdal("gdalbuildvrt inner.vrt a.tif")
    gdal("gdalbuildvrt outer.vrt inner.vrt")
    before = Path("a.tif").read_bytes()
    lowroad("field outer.vrt -o a.tif", status=2)
    assert Path("a.tif").read_bytes() == before
