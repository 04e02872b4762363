"""An id reaches every output as the text that it was, or is refused."""

import csv
import json
import xml.etree.ElementTree as ET
from pathlib import Path

import geopandas as gpd
import numpy as np
import pytest
from maps import raster

IDS = ["<b>A</b>", "[1,2]", '{"a": 1}', "&lt;a&gt;", "]]>", 'a"\\b', "007", "null", "Zoë 北", "1e3"]


def places(ids, encoding="utf-8"):
    raster(np.ones((1, len(ids))))
    with open("p.csv", "w", newline="", encoding=encoding) as file:
        rows = [[one, 0, col] for col, one in enumerate(ids)]
        csv.writer(file).writerows([["id", "row", "col"], *rows])


def texts_in(path, field):
    if path.suffix == ".geojson":
        return [one["properties"][field] for one in json.loads(path.read_bytes())["features"]]
    if path.suffix in (".gpkg", ".shp"):
        return list(gpd.read_file(path)[field])
    nodes = ET.parse(path).iter()
    return [one.text for one in nodes if one.tag.endswith("}" + field) or is_data(one, field)]


def is_data(node, field):
    return node.tag.endswith("SimpleData") and node.get("name") == field


@pytest.mark.parametrize("ending", ["geojson", "gpkg", "shp", "kml", "gpx"])
def test_an_id_stays_text(lowroad, ending):
    places(IDS)
    lowroad(f"links g.tif p.csv p.csv --pairs nearest -o l.{ending}")
    assert texts_in(Path(f"l.{ending}"), "from") == IDS
    if ending != "gpx":
        lowroad(f"field g.tif --sources p.csv --nearest c.{ending}")
        assert texts_in(Path(f"c.{ending}"), "id") == IDS


@pytest.mark.parametrize("ending", ["geojson", "gpkg", "shp"])
def test_a_long_number_is_not_rounded(lowroad, ending):
    ids = [str(2**63 - 1), str(2**63 - 2)]
    places(ids)
    lowroad(f"field g.tif --sources p.csv --nearest c.{ending}")
    assert list(map(str, texts_in(Path(f"c.{ending}"), "id"))) == ids


@pytest.mark.parametrize(
    "line",
    [
        *(
            f"links g.tif p.csv -o a.{ending}"
            for ending in ["geojson", "gpkg", "shp", "kml", "gpx"]
        ),
        "field g.tif --sources p.csv --nearest a.gpkg",
        "field g.tif --sources p.csv -o a.png",
        "solve g.tif --to p.csv --image a.png",
    ],
)
def test_an_output_that_needs_unicode_refuses_other_bytes(lowroad, line):
    places(["São José", "B"], "cp1252")
    assert "CSV UTF-8" in lowroad(line, status=2).err
    assert not list(Path().glob("a.*"))


def test_other_outputs_take_any_bytes(lowroad):
    places(["São José", "B"], "cp1252")
    assert "São José,B,".encode("cp1252") in lowroad("links g.tif p.csv").stdout
    lowroad("field g.tif --sources p.csv --zones 5 -o z.gpkg --nearest c.tif")
    lowroad("solve g.tif --to p.csv -o r.geojson --image a.png --no-legend")


def test_xml_refuses_a_control_character(lowroad):
    places(["a\x1bb", "B"])
    for ending in ("kml", "gpx"):
        assert "control character" in lowroad(f"links g.tif p.csv -o a.{ending}", status=2).err
    lowroad("links g.tif p.csv -o a.geojson")
    assert texts_in(Path("a.geojson"), "from") == ["a\x1bb"]


def test_a_raster_never_gives_one_source_the_id_of_another(lowroad):
    places(["2", "1", "1b"])
    assert "--id" in lowroad("field g.tif --sources p.csv --nearest c.tif", status=2).err
    places(["1", "1b", "70"])
    assert lowroad("field g.tif --sources p.csv -o f.txt --nearest -").out == "1 2 3\n"
