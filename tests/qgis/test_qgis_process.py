"""Each algorithm through qgis_process, beside the program."""

import json
import subprocess
import sys
from pathlib import Path

import pytest


def qgis_process(algorithm, values):
    # Debian 12's script of the usual name passes a flag that the real program lacks.
    real = max(Path(sys.executable).parent.glob("qgis_process*"))
    words = [real, "--json", "run", f"lowroad:{algorithm}", "--", *values.split()]
    return subprocess.run(words, capture_output=True, text=True)


@pytest.mark.parametrize(
    ("algorithm", "values", "flags", "ending"),
    [
        (
            "solve",
            "FROM=0,0 TO_XY=501785,4000015 VIA=30,2 VIA=2,50 MOVES=16 WAYPOINTS=true",
            "--from 0,0 --to-xy 501785,4000015 --via 30,2 --via 2,50 --moves 16 --waypoints",
            "geojson",
        ),
        (
            "field",
            "SOURCES=towns.csv UNIT=km/h MAX_COST=7.5 TOWARD=false WALL=8 WALL=7",
            "--sources towns.csv --unit km/h --max-cost 7.5 --wall 8 --wall 7 ",
            "tif",
        ),
        ("corridor", "FROM=left TO=right WITHIN=500", "--from left --to right --within 500", "asc"),
        ("links", "PLACES=towns.csv PAIRS=tree", "towns.csv --pairs tree", "csv"),
        (
            "coverage",
            "PLACES=towns.csv POPULATION=people.tif ZONES=2000,4000 CAPACITY=beds",
            "towns.csv --population people.tif --zones 2000,4000 --capacity beds",
            "csv",
        ),
    ],
)
def test_an_algorithm_writes_the_programs_bytes(program, algorithm, values, flags, ending):
    ours, theirs = Path(f"ours.{ending}").absolute(), Path(f"theirs.{ending}")
    done = qgis_process(algorithm, f"GRID=costs.tif OUTPUT={ours} {values}")
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout)["results"] == {"OUTPUT": str(ours)}
    assert program(f"{algorithm} costs.tif {flags} -o {theirs}").returncode == 0
    assert ours.read_bytes() == theirs.read_bytes()


def test_an_error_is_the_programs_own(program):
    done = qgis_process("field", "GRID=costs.tif UNIT=furlongs OUTPUT=out.tif")
    assert done.returncode != 0
    assert program("field costs.tif --unit furlongs").stderr[len("lowroad: ") : -1] in done.stderr
