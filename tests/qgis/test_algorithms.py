"""The algorithms through the Processing API."""

import os
import re
import subprocess
import threading
import time
import zipfile
from pathlib import Path
from urllib.parse import quote

import numpy as np
import pytest
from conftest import cells_of, memory_layer, town_layer, write_raster
from osgeo import gdal
from qgis.core import (
    QgsApplication,
    QgsCoordinateReferenceSystem,
    QgsProcessingException,
    QgsProcessingFeatureSourceDefinition,
    QgsProcessingFeedback,
    QgsProcessingOutputLayerDefinition,
    QgsProject,
    QgsRasterLayer,
    QgsRasterRange,
    QgsVectorLayer,
)

pytestmark = pytest.mark.filterwarnings("error::DeprecationWarning:lowroad_qgis")

ALGORITHMS = ["solve", "field", "corridor", "links", "coverage"]


@pytest.fixture
def run(processing):
    def run(algorithm, feedback=None, **values):
        values = {"GRID": "costs.tif", "OUTPUT": "TEMPORARY_OUTPUT", **values}
        feedback = feedback or QgsProcessingFeedback()
        return processing.run(f"lowroad:{algorithm}", values, feedback=feedback).get("OUTPUT")

    return run


@pytest.fixture
def field(program):
    def field(flags, grid="costs.tif"):
        done = program(f"field {grid} {flags} -o expected.tif")
        assert done.returncode == 0, done.stderr
        return cells_of("expected.tif")

    return field


def saved_towns():
    gdal.VectorTranslate(
        "towns.gpkg",
        gdal.OpenEx("towns.csv", open_options=["X_POSSIBLE_NAMES=x", "Y_POSSIBLE_NAMES=y"]),
        options="-a_srs EPSG:32633",
    )
    path = Path("towns.gpkg").absolute()
    return QgsProject.instance().addMapLayer(QgsVectorLayer(f"{path}|layername=towns", "saved"))


@pytest.mark.parametrize("name", ALGORITHMS)
def test_every_flag_is_a_parameter_and_the_common_ones_come_first(program, name):
    from lowroad_qgis.enums import ADVANCED
    from lowroad_qgis.schema import read_commands

    parameters = QgsApplication.processingRegistry().algorithmById(f"lowroad:{name}")
    parameters = parameters.parameterDefinitions()
    flags = re.findall(r"^  (?:-o,)?--([a-z-]+)", program(f"{name} --help").stdout, re.M)
    expected = {flag.upper().replace("-", "_") for flag in flags} - {"SHOW", "STATS", "PROGRESS"}
    assert {one.name() for one in parameters} - {
        "GRID",
        "PLACES",
        "TARGETS",
        "BY_FIELD",
    } == expected
    advanced = [bool(one.flags() & ADVANCED) for one in parameters]
    assert parameters[0].name() == "GRID"
    assert advanced == sorted(advanced) and advanced.count(False) < 18
    (command,) = [one for one in read_commands() if one.name == name]
    assert set(command.common) <= set(flags)


def test_each_kind_of_option_has_a_fitting_widget():
    field = QgsApplication.processingRegistry().algorithmById("lowroad:field")
    kinds = {
        **{"GRID": "raster", "SOURCES": "source", "COSTS": "source", "FLOW": "multilayer"},
        **{"FROM_XY": "point", "UNIT": "enum", "ID": "field", "CRS": "crs", "MOVES": "string"},
        **{"SNAP": "number", "TOWARD": "boolean", "OUTPUT": "rasterDestination"},
    }
    assert {key: field.parameterDefinition(key).type() for key in kinds} == kinds


def test_a_choice_is_its_name_or_its_number(run, field):
    expected = field("--unit mph")
    assert cells_of(run("field", UNIT="mph")) == expected == cells_of(run("field", UNIT=1))


def test_memory_layers_and_their_selections(run, field):
    towns = town_layer()
    assert cells_of(run("field", SOURCES=towns)) == field("--sources towns.csv")
    towns.selectByExpression("id = 'Zoë'")
    selected = QgsProcessingFeatureSourceDefinition(towns.id(), True)
    assert cells_of(run("field", SOURCES=selected)) == field("--from 39,59")
    towns.removeSelection()
    with pytest.raises(QgsProcessingException, match=r"^my towns: "):
        run("field", SOURCES=selected)


def test_a_saved_layer_counts_as_it_is_shown(run, field):
    towns = saved_towns()
    assert cells_of(run("field", SOURCES=towns)) == field("--sources towns.csv")
    towns.startEditing()
    towns.deleteFeature(1)
    assert cells_of(run("field", SOURCES=towns.id())) == field("--from 39,59 --from 36,30")
    towns.rollBack()
    towns.setSubsetString("id = 'Ash'")
    assert cells_of(run("field", SOURCES="saved")) == field("--from 0,0")
    before = Path("towns.gpkg").read_bytes()
    with pytest.raises(QgsProcessingException, match="also an input"):
        run("solve", FROM=towns, OUTPUT="towns.gpkg")
    assert Path("towns.gpkg").read_bytes() == before


def test_a_raster_counts_as_it_is_shown(run, field):
    grid = QgsRasterLayer(str(Path("costs.tif").absolute()), "costs")
    grid.dataProvider().setUserNoDataValue(1, [QgsRasterRange(9, 9)])
    assert cells_of(run("field", GRID=grid, FROM="20,5")) == field("--from 20,5 --wall 9")
    gdal.Translate("/vsimem/held.tif", "costs.tif")
    held = QgsRasterLayer("/vsimem/held.tif", "held")
    assert cells_of(run("field", GRID=held)) == field("")
    moved = QgsRasterLayer(str(Path("costs.tif").absolute()), "moved")
    moved.setCrs(QgsCoordinateReferenceSystem("EPSG:32634"))
    assert QgsRasterLayer(run("field", GRID=moved)).crs().authid() == "EPSG:32634"


@pytest.mark.parametrize("kind", ["Byte", "Float32"])
def test_nodata_may_be_added_where_the_file_has_none_or_ignored(run, field, kind):
    gdal.Translate("bare.tif", "costs.tif", options=f"-ot {kind} -a_nodata none -scale -1 9 0 10")
    grid = QgsRasterLayer("bare.tif", "bare")
    grid.dataProvider().setUserNoDataValue(1, [QgsRasterRange(-9999, 0), QgsRasterRange(9, 9)])
    expected = field("--from 20,5 --wall 0 --wall 9", "bare.tif")
    assert cells_of(run("field", GRID=grid, FROM="20,5")) == expected
    gdal.Translate("marked.tif", "bare.tif", noData=0)
    grid = QgsRasterLayer("marked.tif", "marked")
    grid.dataProvider().setUseSourceNoDataValue(1, False)
    assert cells_of(run("field", GRID=grid)) == field("", "bare.tif")


def test_a_copy_keeps_its_scale_and_unit(run, field):
    heights = gdal.Translate("feet.tif", "costs.tif", options="-a_scale 10")
    heights.GetRasterBand(1).SetUnitType("ft")
    del heights
    layer = QgsRasterLayer("feet.tif", "feet")
    layer.dataProvider().setUserNoDataValue(1, [QgsRasterRange(-9999, -9999)])
    found = run("field", GRID=5, ELEVATION=layer, SLOPE="tobler", UNIT="km/h")
    assert cells_of(found) == field("--elevation feet.tif --slope tobler --unit km/h", "5")


def test_a_raster_that_only_qgis_can_draw(run, field):
    source = quote(str(Path("costs.tif").absolute()))
    extent = "extent=500000,4000000,501800,4001200&width=60&height=40"
    address = f'?crs=EPSG:32633&{extent}&formula="a@1"&a:uri={source}&a:provider=gdal'
    grid = QgsRasterLayer(address, "sum", "virtualraster")
    assert cells_of(run("field", GRID=grid)) == field("")


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"UNITS": "km/h"}, "no parameter UNITS"),
        ({"TOWARD": "perhaps"}, "true or false"),
        ({"GRID": None}, "GRID is needed"),
        ({"BURN": "my towns = wall"}, "several layers are called my towns"),
        ({"OUTPUT": "all.gpkg|layername=mine"}, "must be a file"),
    ],
)
def test_what_would_be_misread_is_refused(run, values, cause):
    town_layer(), town_layer()
    with pytest.raises(QgsProcessingException, match=cause):
        run("field", **values)


def test_blank_outputs_are_left_out_and_folders_are_made(run):
    blank = QgsProcessingOutputLayerDefinition("", QgsProject.instance())
    run("field", NEAREST=blank, DIRECTIONS=blank, ZONES=np.array([500, 900]), OUTPUT="new/zones")
    assert os.listdir("new") == ["zones.tif"] and not list(Path().glob(".*"))


def test_a_result_is_found_among_other_layers_and_refreshed(processing):
    def load(algorithm, output, **values):
        values = {"GRID": "costs.tif", "OUTPUT": str(Path(output).absolute()), **values}
        processing.runAndLoadResults(f"lowroad:{algorithm}", values)
        return list(QgsProject.instance().mapLayers().values())

    saved_towns()
    QgsProject.instance().clear()
    (links,) = load("links", "towns.gpkg", PLACES="towns.csv")
    assert links.source().endswith("|layername=links") and links.featureCount() == 3
    (links,) = load("links", "towns.gpkg", PLACES="towns.csv", PAIRS="tree")
    assert len(list(links.getFeatures())) == 2
    QgsProject.instance().clear()
    load("field", "totals.tif")
    (totals,) = load("field", "totals.tif", MAX_COST=500)
    assert totals.dataProvider().bandStatistics(1).maximumValue <= 500
    assert totals.renderer().classificationMax() <= 500


def test_tables_paint_portals_and_areas_may_be_in_memory(run, program):
    rows = [("", value, 10 - value) for value in range(1, 10)]
    speeds = memory_layer("speeds", "None", ["class:integer", "speed:double"], rows)
    line = "LINESTRING (500100 4000600, 501700 4000700)"
    memory_layer("roads", "LineString", ["speed:double"], [(line, 60)])
    ferry = memory_layer("ferry", "LineString", ["cost:double"], [(line, 0.5)])
    west = (
        "POLYGON ((500000 4000000, 500900 4000000, 500900 4001200, 500000 4001200, 500000 4000000))"
    )
    areas = memory_layer("areas", "Polygon", ["name:string"], [(west, "west")])
    Path("speeds.csv").write_text("class,speed\n" + "".join(f"{a},{b}\n" for _, a, b in rows))
    for name, heading, row in [
        ("roads", "speed", f'"{line}",60'),
        ("areas", "name", f'"{west}",west'),
    ]:
        Path("wkt.csv").write_text(f"WKT,{heading}\n{row}\n")
        gdal.VectorTranslate(f"{name}.gpkg", "wkt.csv", options="-a_srs EPSG:32633")
    values = {"COSTS": speeds, "UNIT": "km/h", "BURN": "roads=speed\n", "PORTALS": ferry}
    values |= {"PLACES": town_layer(), "POPULATION": "people.tif", "ZONES": [3, 6]}
    table = run("coverage", **values, BY=areas, BY_FIELD="name", OUTPUT="table.csv")
    expected = program(
        "coverage costs.tif towns.csv --costs speeds.csv --unit km/h --burn roads.gpkg=speed "
        "--portals roads.gpkg=0.5 --population people.tif --zones 3,6 --by areas.gpkg=name"
    )
    assert Path(table).read_text() == expected.stdout


def test_a_picked_point_is_carried_to_the_grids_system(run, field):
    expected = field("--from-lonlat 15.004,36.15")
    assert cells_of(run("field", FROM_XY="15.004,36.15 [EPSG:4326]")) == expected


def test_a_number_is_a_grid_with_heights(run, field):
    values = {"ELEVATION": "costs.tif", "SLOPE": "tobler", "UNIT": "km/h", "FLOW": None}
    expected = field("--elevation costs.tif --slope tobler --unit km/h", "5")
    assert cells_of(run("field", GRID=5, **values)) == expected


def test_notes_are_logged_and_errors_are_the_programs(run, program):
    feedback = QgsProcessingFeedback()
    run("field", feedback, FROM="15,25", SNAP=100)
    note = program("field costs.tif --from 15,25 --snap 100").stderr.removeprefix("lowroad: ")
    assert note.startswith("note: ") and note in feedback.textLog()
    with pytest.raises(QgsProcessingException) as raised:
        run("solve", MAX_COST=1)
    assert program("solve costs.tif --max-cost 1").stderr.endswith(f"lowroad: {raised.value}\n")


def test_progress_rises_and_cancel_leaves_nothing(run):
    rng = np.random.default_rng(1)
    write_raster("wide.tif", rng.uniform(1, 9, (1500, 1500)))
    np.savetxt(
        "many.csv", rng.integers(0, 1500, (900, 2)), "%d", ",", header="row,col", comments=""
    )
    before = set(os.listdir())
    feedback, shares = QgsProcessingFeedback(), []

    def cancel_once_searching(share):
        shares.append(share)
        if len([one for one in shares if one > 10]) == 1:
            threading.Timer(0.1, feedback.cancel).start()

    feedback.progressChanged.connect(cancel_once_searching)
    began = time.monotonic()
    # Left alone, it would take minutes.
    run("links", feedback, GRID="wide.tif", PLACES="many.csv", MOVES=16, OUTPUT="links.gpkg")
    assert time.monotonic() - began < 30
    assert shares == sorted(shares) and 10 < shares[-1] < 85
    assert set(os.listdir()) == before


def test_results_are_loaded_with_their_styles(processing):
    def loaded(algorithm, **values):
        QgsProject.instance().clear()
        values = {"GRID": "costs.tif", "OUTPUT": "TEMPORARY_OUTPUT", **values}
        processing.runAndLoadResults(f"lowroad:{algorithm}", values)
        layers = QgsProject.instance().mapLayers().values()
        return sorted(layer.renderer().type() for layer in layers if layer.renderer())

    sources = {"SOURCES": "towns.csv", "NEAREST": "TEMPORARY_OUTPUT"}
    assert loaded("field", **sources) == ["paletted", "singlebandpseudocolor"]
    zones = str(Path("zones.gpkg").absolute())
    assert loaded("field", ZONES="1000,3000", OUTPUT=zones) == ["categorizedSymbol"]
    (bands,) = QgsProject.instance().mapLayers().values()
    assert [one.label() for one in bands.renderer().categories()] == ["0 to 1000", "1000 to 3000"]
    assert loaded("solve", OUTPUT="memory:") == ["singleSymbol"]
    (route,) = QgsProject.instance().mapLayers().values()
    assert route.renderer().symbol().width() == 0.8
    counting = {"PLACES": "towns.csv", "POPULATION": "people.tif", "ZONES": "3000"}
    assert loaded("coverage", **counting) == ["categorizedSymbol"]


def test_the_zip_holds_both_programs_and_they_need_no_other_package(profile):
    from lowroad_qgis.program import gdal_library

    assert (
        zipfile.ZipFile(os.environ["LOWROAD_PLUGIN"]).read(f"{profile.name}/bin/lowroad.exe")[:2]
        == b"MZ"
    )
    needed = subprocess.check_output(["readelf", "--dynamic", profile / "bin/lowroad"], text=True)
    assert set(re.findall(r"\[(lib\w+)\.so", needed)) <= {"libc", "libm", "libz"}
    assert gdal_library() in Path("/proc/self/maps").read_text() and "libgdal" in gdal_library()


def test_on_windows_the_program_and_gdal_have_other_names(monkeypatch):
    from lowroad_qgis import program

    found = {"gdal309.dll": "C:/QGIS/bin/gdal309.dll", "gdal.dll": "C:/other/gdal.dll"}
    monkeypatch.setattr(program.sys, "platform", "win32")
    monkeypatch.setattr(program.gdal, "VersionInfo", lambda: "3090200")
    monkeypatch.setattr(program.ctypes.util, "find_library", found.get)
    assert program.program_path().name == "lowroad.exe"
    assert program.gdal_library() == found["gdal309.dll"]
