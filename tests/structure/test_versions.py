"""R reads a package's version from a file of its own, which must follow the build's."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_the_r_package_has_the_projects_version():
    (version,) = re.findall(r"lowroad VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())
    assert f"\nVersion: {version}\n" in (ROOT / "r/DESCRIPTION").read_text()
