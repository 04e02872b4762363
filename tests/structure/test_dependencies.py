"""Each dependency is reached only through its own target, and has its notice.

In /usr/include a library is visible to every source, so one that is not linked goes unnoticed until
a build fetches it. Here each has a folder of its own, and all that a wheel holds is preprocessed.
"""

import json
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
SYSTEM = Path("/usr/include")
TOOLCHAIN = re.compile(r"libc6-dev|linux-libc-dev|libcrypt-dev|lib(stdc\+\+|python).*-dev")
# By its title in the notices: the variable that CMake finds it by, and its headers.
LIBRARIES = {
    "CLI11": ("LOWROAD_CLI11_INCLUDE_DIR", "CLI"),
    "Expat": ("LOWROAD_EXPAT_INCLUDE_DIR", "expat*.h"),
    "{fmt}": ("LOWROAD_FMT_INCLUDE_DIR", "fmt"),
    "GeographicLib": ("LOWROAD_GEOGRAPHICLIB_INCLUDE_DIR", "GeographicLib"),
    "Highway": ("LOWROAD_HIGHWAY_INCLUDE_DIR", "hwy"),
    "ISA-L": ("LOWROAD_ISAL_INCLUDE_DIR", "isa-l"),
    "libdeflate": ("LOWROAD_DEFLATE_INCLUDE_DIR", "libdeflate.h"),
    "libpng": ("PNG_PNG_INCLUDE_DIR", "png*.h"),
    "LibYAML": ("LOWROAD_YAML_INCLUDE_DIR", "yaml.h"),
    "RapidJSON": ("LOWROAD_RAPIDJSON_INCLUDE_DIR", "rapidjson"),
    "stb_truetype": ("LOWROAD_STB_INCLUDE_DIR", "stb/stb_truetype.h"),
    "zlib": ("ZLIB_INCLUDE_DIR", "z[cl][oi][nb]*.h"),
    "Zstandard": ("LOWROAD_ZSTD_INCLUDE_DIR", "zstd*.h"),
}


def output_of(command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def strays_in(command):
    """The packages whose headers a compiler's command takes from the system, beyond its own."""
    words = shlex.split(command)
    headers = output_of([*words[: words.index("-o")], "-M", words[-1]]).split()
    shared = {str(Path(header).resolve()) for header in headers if header.startswith(str(SYSTEM))}
    owners = output_of(["dpkg-query", "--search", *shared]) if shared else ""
    packages = {line.split(":")[0] for line in owners.splitlines()}
    return {package for package in packages if not TOOLCHAIN.fullmatch(package)}


@pytest.mark.skipif(not shutil.which("dpkg-query"), reason="it asks Debian whose a header is")
def test_no_source_leans_on_a_library_that_it_does_not_link(tmp_path):
    flags = ["-DLOWROAD_PYTHON=ON", f"-DPython_EXECUTABLE={sys.executable}"]
    for variable, pattern in LIBRARIES.values():
        (folder := tmp_path / variable).mkdir()
        for path in SYSTEM.glob(pattern):
            (shutil.copytree if path.is_dir() else shutil.copy)(path, folder / path.name)
        flags.append(f"-D{variable}={folder}")
    build = tmp_path / "build"
    output_of(
        ["cmake", "-S", ROOT, "-B", build, "-GNinja", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", *flags]
    )
    listed = json.loads((build / "compile_commands.json").read_text())
    commands = {one["file"]: one["command"] for one in listed if "nanobind/src" not in one["file"]}
    strays = {file: strays_in(command) for file, command in commands.items()}
    assert {file: packages for file, packages in strays.items() if packages} == {}
    # A target that forgot one would be seen.
    command = next(command for file, command in commands.items() if "lowroad_program" in file)
    assert strays_in(command.replace("RAPIDJSON", "NOTHING")) == {"rapidjson-dev"}


def test_every_library_that_can_be_fetched_has_a_notice():
    notices = (ROOT / "THIRD-PARTY-NOTICES.txt").read_text().lower()
    recipes = (ROOT / "cmake/dependencies.cmake").read_text()
    # Each is named just before its release and its hash, or in its address.
    named = re.findall(r"([\w-]+/[\w-]+) [rv]?[\d.]+\n +[0-9a-f]{64}", recipes)
    addressed = re.findall(r"github\.com/([\w-]+/[\w-]+)/\S+\n +[0-9a-f]{64}", recipes)
    assert len(named + addressed) == len(re.findall("[0-9a-f]{64}", recipes)) > len(LIBRARIES)
    for repository in (*named, *addressed, "wjakob/nanobind"):
        assert f"https://github.com/{repository.lower()}\n" in notices
    for title in LIBRARIES:
        assert f"=\n{title.lower()}\n" in notices
