"""The commands of docs/corridor-example.md run, and print what the page shows."""

import os
import re
import subprocess
import sys
from pathlib import Path

import geopandas as gpd


def test_both_jobs(program, request):
    root = request.config.rootpath
    page = (root / "docs/corridor-example.md").read_text()
    script = "".join(re.findall(r"```sh\n(.*?)```", page, re.DOTALL))
    Path("examples").symlink_to(root / "examples")
    folders = [str(program.parent), os.path.dirname(sys.executable), os.environ["PATH"]]
    environment = {**os.environ, "PATH": os.pathsep.join(folders)}
    printed = subprocess.check_output(
        ["sh", "-ec", script], env=environment, text=True, stderr=subprocess.STDOUT
    )
    assert printed.splitlines() == re.findall(r"^    (\w.*)", page, re.MULTILINE)
    assert len(gpd.read_file("links.gpkg")) == 9
    assert list(gpd.read_file("zones.gpkg").high) == [30, 60, 120]
    assert list(gpd.read_file("catchments.gpkg").id) == ["Hilltop", "Mill", "Lakeside", "Cross"]
