"""Installs the zip into a new profile, as QGIS does, and starts QGIS in this process."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pytest
import qgis.utils
from osgeo import gdal, osr
from qgis.core import QgsApplication, QgsFeature, QgsGeometry, QgsProject, QgsVectorLayer

TOWNS = [("Ash", 50, 500015, 4001185), ("Zoë", 70, 501785, 4000015), ("007", 900, 500915, 4000105)]


@pytest.fixture(scope="session")
def profile(tmp_path_factory):
    """The environment of a QGIS that has the plug-in, and the plug-in's folder."""
    home = tmp_path_factory.mktemp("home dir é")
    plugins = home / "profiles/default/python/plugins"
    zipfile.ZipFile(os.environ["LOWROAD_PLUGIN"]).extractall(plugins)
    settings = home / "profiles/default/QGIS/QGIS3.ini"
    settings.parent.mkdir()
    settings.write_text(
        "[PythonPlugins]\nlowroad_qgis=true\nprocessing=true\n"
        # So that it asks nothing of the network.
        "[qgis]\ncheckVersion=false\n[core]\nNewsFeed\\httpsfeedqgisorg\\disabled=true\n"
        "[app]\nnews-feed\\items\\httpsfeedqgisorg\\disabled=true\n"
        "plugin_installer\\checkOnStart=false\n[plugins]\nautomatically-check-for-updates=false\n"
    )
    path = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
    os.environ.update(QGIS_CUSTOM_CONFIG_PATH=str(home), PATH=path, LC_ALL="C.UTF-8")
    return plugins / "lowroad_qgis"


@pytest.fixture(scope="session")
def processing(profile):
    application = QgsApplication([], False)
    application.initQgis()
    sys.path += [str(profile.parent), f"{QgsApplication.pkgDataPath()}/python/plugins"]
    import processing
    from processing.core.Processing import Processing

    Processing.initialize()
    assert qgis.utils.loadPlugin(profile.name)
    assert qgis.utils.startProcessingPlugin(profile.name)
    yield processing
    QgsProject.instance().clear()


@pytest.fixture
def program(profile, tmp_path):
    """Runs the zip's program by itself."""
    copy = shutil.copy(profile / "bin/lowroad", tmp_path / "program")
    copy.chmod(0o755)
    return lambda line: subprocess.run([copy, *line.split()], capture_output=True, text=True)


@pytest.fixture(autouse=True)
def ground(processing, tmp_path, monkeypatch):
    """Works in a folder with costs.tif, people.tif and towns.csv."""
    monkeypatch.chdir(tmp_path)
    costs = np.random.default_rng(7).integers(1, 10, (40, 60)).astype(np.float32)
    costs[10:30, 25:28] = -1
    write_raster("costs.tif", costs)
    write_raster("people.tif", np.full((40, 60), 3, np.float32))
    rows = [",".join(map(str, town)) for town in TOWNS]
    Path("towns.csv").write_text("\n".join(["id,beds,x,y", *rows, ""]), "utf-8")
    yield
    QgsProject.instance().clear()


def write_raster(path, cells):
    raster = gdal.GetDriverByName("GTiff").Create(path, *cells.shape[::-1], 1, gdal.GDT_Float32)
    raster.SetGeoTransform((500000, 30, 0, 4001200, 0, -30))
    system = osr.SpatialReference()
    system.ImportFromEPSG(32633)
    raster.SetSpatialRef(system)
    raster.GetRasterBand(1).SetNoDataValue(-1)
    raster.WriteRaster(0, 0, *cells.shape[::-1], cells.astype(np.float32).tobytes())


def cells_of(path):
    return gdal.Open(str(path)).ReadRaster(buf_type=gdal.GDT_Float64)


def memory_layer(name, kind, fields, rows):
    """Each row is a shape's well-known text, and then its attributes."""
    listed = "".join(f"&field={field}" for field in fields)
    layer = QgsVectorLayer(f"{kind}?crs=EPSG:32633{listed}", name, "memory")
    for shape, *attributes in rows:
        feature = QgsFeature(layer.fields())
        feature.setGeometry(QgsGeometry.fromWkt(shape))
        feature.setAttributes(attributes)
        layer.dataProvider().addFeature(feature)
    return QgsProject.instance().addMapLayer(layer)


def town_layer():
    rows = [(f"POINT ({x} {y})", name, beds, 1) for name, beds, x, y in TOWNS]
    return memory_layer("my towns", "Point", ["id:string", "beds:integer", "fid:integer"], rows)
