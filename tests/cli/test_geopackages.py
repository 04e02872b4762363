"""A GeoPackage keeps all that is not lowroad's own layer."""

import os
import resource
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import geopandas as gpd
import numpy as np
import pytest
import rasterio
from maps import frame, raster


@pytest.fixture(autouse=True)
def project(empty_folder, gdal):
    raster(np.ones((3, 4)))
    gdal("gdal_translate -ot Float32 g.tif p.gpkg -co RASTER_TABLE=cover")
    frame("POINT (0.5 0.5)", name=["A"]).to_file("p.gpkg", layer="clinics")


def ask(query, path="p.gpkg"):
    with closing(sqlite3.connect(path)) as database:
        return [row[0] for row in database.execute(query)]


def tables(path="p.gpkg"):
    assert ask("pragma integrity_check", path) == ["ok"]
    return sorted(ask("select table_name from gpkg_contents", path))


def test_only_lowroads_own_layer_is_replaced(lowroad):
    lowroad("solve g.tif --to 0,1 -o p.gpkg")
    lowroad("solve g.tif --to 0,3 -o p.gpkg")
    assert tables() == ["clinics", "cover", "route"]
    assert list(gpd.read_file("p.gpkg", layer="route").cells) == [4]
    assert ask("select count(*) from rtree_route_geom") == [1]
    assert list(gpd.read_file("p.gpkg", layer="clinics").name) == ["A"]
    with rasterio.open("p.gpkg") as file:
        assert file.read(1).sum() == 12
    assert sorted(os.listdir()) == ["g.tif", "p.gpkg"]


@pytest.mark.parametrize("name", ["p.gpkg", "new.gpkg"])
def test_two_results_share_one_file(lowroad, name):
    lowroad(f"field g.tif --zones inf -o {name} --nearest ./{name}")
    assert set(tables(name)) - {"clinics", "cover"} == {"catchments", "zones"}


def test_a_file_of_rasters_alone_takes_a_layer(lowroad, gdal):
    gdal("gdal_translate -ot Float32 g.tif r.gpkg")
    lowroad("solve g.tif -o r.gpkg")
    assert tables("r.gpkg") == ["r", "route"]


def test_what_is_not_lowroads_is_refused_and_kept(lowroad, gdal):
    frame("POINT (1 1)", name=["mine"]).to_file("p.gpkg", layer="Zones")
    gdal("gdal_translate -ot Float32 g.tif route.gpkg")
    ask("create table notes (text)", "other.gpkg")
    for line, cause in [
        ("field g.tif --zones 5 -o p.gpkg", "rename that layer"),
        ("solve g.tif -o route.gpkg", "route"),
        ("solve g.tif -o other.gpkg", "would be lost"),
        ("solve g.tif --from p.gpkg:clinics -o p.gpkg", "never overwritten"),
    ]:
        path = Path(line.split()[-1])
        before = path.read_bytes()
        assert cause in lowroad(line, status=2).err
        assert path.read_bytes() == before


@pytest.mark.parametrize("old", ["", "1 2 3\n"])
def test_a_file_that_is_no_database_is_replaced(lowroad, old):
    Path("a.gpkg").write_text(old)
    Path("a.gpkg-wal").write_text("stale")
    lowroad("solve g.tif -o a.gpkg")
    assert not Path("a.gpkg-wal").exists() and tables("a.gpkg") == ["route"]


def test_a_log_is_settled_unless_its_program_is_still_running(lowroad):
    edit = "pragma journal_mode = wal; create table notes (text); insert into notes values ('kept')"
    crash = (
        f"import os, sqlite3; c = sqlite3.connect('p.gpkg'); c.executescript({edit!r}); os._exit(0)"
    )
    subprocess.run([sys.executable, "-c", crash], check=True)
    assert Path("p.gpkg-wal").stat().st_size > 0
    lowroad("solve g.tif -o p.gpkg")
    assert sorted(os.listdir()) == ["g.tif", "p.gpkg"]
    assert ask("select * from notes") == ["kept"] and "route" in tables()
    with closing(sqlite3.connect("p.gpkg")) as editor:
        editor.executescript("pragma journal_mode = wal; insert into notes values ('too')")
        assert "has it open" in lowroad("field g.tif --zones 5 -o p.gpkg", status=2).err
    assert ask("select * from notes") == ["kept", "too"] and "zones" not in tables()


@pytest.mark.unix
@pytest.mark.parametrize("spare", [-4096, 4096])
def test_a_full_disk_keeps_the_old_file(lowroad, spare):
    before = Path("p.gpkg").read_bytes()
    limit = (len(before) + spare,) * 2
    done = lowroad(
        "solve g.tif -o p.gpkg",
        status=2,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, limit),
    )
    assert "p.gpkg: cannot write" in done.err and Path("p.gpkg").read_bytes() == before
    assert sorted(os.listdir()) == ["g.tif", "p.gpkg"]


@pytest.mark.unix
def test_a_change_made_meanwhile_is_not_overwritten(program):
    raster(np.ones((400, 400)))
    # Nobody reads standard output, so the program waits there with its copy made.
    line = [program, "field", "g.tif", "--zones", "inf", "-o", "p.gpkg", "--nearest", "-"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as running:
        running.stdout.read(1)
        ask("create table notes (text)")
        assert b"changed it meanwhile" in running.communicate()[1]
    assert running.returncode == 2 and ask("select * from notes") == []
