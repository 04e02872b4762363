"""The build refuses what would break the layers, and a price that leaves something out."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


def check_layers(root):
    command = ["cmake", f"-DROOT={root}", "-P", ROOT / "cmake/check_layers.cmake"]
    done = subprocess.run(command, capture_output=True, text=True)
    return done.returncode, " ".join(done.stderr.split())


@pytest.mark.parametrize(
    ("file", "line", "complaint"),
    [
        ("src/graph/steps.cpp", '#include "search/search.hpp"', "search is not below graph"),
        ("src/graph/steps.cpp", "#include <job/map.hpp>", "job is not below graph"),
        ("src/graph/steps.cpp", '#include "../job/map.hpp"', "job is not below graph"),
        ("src/graph/steps.cpp", '#  include "graph/../job/map.hpp"', "job is not below graph"),
        ("src/graph/steps.cpp", "#include <lowroad/solver.hpp>", "analysis is not below graph"),
        ("src/graph/steps.cpp", '#include "platform/files/output.hpp"', "is not below graph"),
        ("src/search/tiles/map.cpp", '#include "search/queue/arrival.hpp"', "is not below"),
        ("python/search.cpp", '#include "../cli/flags.hpp"', "cli is not below python"),
        ("src/graph/walls.cpp", '#include "graph/graph.hpp"', "in a ring"),
        ("src/io/grid/costs.cpp", 'auto advice = "see --wall";', "spells --wall"),
        ("src/job/loading.cpp", "#include <unistd.h>", "differs between systems"),
        ("cli/flags.cpp", "#ifdef _WIN32", "differs between systems"),
        ("src/new/thing.cpp", "", "in no layer"),
    ],
)
def test_a_breach_of_the_layers_is_refused(tmp_path, file, line, complaint):
    for folder in ("src", "cli", "python"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    assert check_layers(tmp_path) == (0, "")
    (tmp_path / file).parent.mkdir(exist_ok=True)
    with (tmp_path / file).open("a") as source:
        source.write(line + "\n")
    status, message = check_layers(tmp_path)
    assert status != 0 and complaint in message


def compile_listed(price):
    listing = (ROOT / "src/graph/prices/list.hpp.in").read_text()
    source = listing.replace("@includes@", price).replace("@types@", "Length")
    command = [os.environ.get("CXX", "c++"), "-std=c++20", "-fsyntax-only", "-w", "-xc++", "-"]
    folders = [f"-I{ROOT}/src", f"-I{ROOT}/include"]
    return subprocess.run(command + folders, input=source, capture_output=True, text=True)


LENGTH = (ROOT / "src/graph/prices/length.hpp").read_text()


def test_a_whole_price_compiles():
    done = compile_listed(LENGTH)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("member", ["bounds", "reversed", "pays_start", "chosen_by", "shortcuts"])
def test_a_price_that_forgets_a_member_does_not_compile(member):
    done = compile_listed(re.sub(rf"\b{member}\b", "forgotten", LENGTH))
    assert done.returncode != 0 and member in done.stderr


@pytest.mark.parametrize("shortcut", ["symmetric", "first_touch_is_final", "whole"])
def test_a_price_that_forgets_a_shortcut_does_not_compile(shortcut):
    without, count = re.subn(rf"\.{shortcut} = \w+,?", "", LENGTH)
    assert count == 1
    done = compile_listed(without)
    assert done.returncode != 0 and "Stated" in done.stderr
