"""The plug-in in a real QGIS window."""

import json
import subprocess
from pathlib import Path

from conftest import cells_of
from test_algorithms import ALGORITHMS, saved_towns


def test_a_dialog_runs_with_its_defaults_and_loads_a_styled_result(program):
    saved_towns()
    job = {"grid": "costs.tif", "places": "towns.gpkg", "values": {"UNIT": "km/h"}}
    Path("job.json").write_text(json.dumps(job))
    script = Path(__file__).with_name("in_window.py")
    subprocess.run(["qgis", "--nologo", "--noversioncheck", "--code", script], timeout=120)
    seen = json.loads(Path("seen.json").read_text())
    assert "error" not in seen, seen["error"]
    assert sorted(seen["opened"]) == sorted(ALGORITHMS)
    assert seen["layers"].keys() == {"costs", "towns", "field"}, seen["log"]
    style, path = seen["layers"]["field"]
    program("field costs.tif --sources towns.csv --unit km/h -o expected.tif")
    assert style == "singlebandpseudocolor"
    assert cells_of(path) == cells_of("expected.tif")
