"""Packs the plug-in, and prints the zip's path. Its arguments are two builds and a folder."""

import json
import subprocess
import sys
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

PACKAGE = Path(__file__).with_name("lowroad_qgis")


def make_zip(linux: Path, windows: Path, folder: Path) -> Path:
    schema = subprocess.check_output([linux / "qgis/write_schema"])
    version = json.loads(schema)["version"]
    metadata = (PACKAGE / "metadata.txt").read_text().replace("@VERSION@", version)
    notices = [PACKAGE.parents[1] / name for name in ("LICENSE", "THIRD-PARTY-NOTICES.txt")]
    folder.mkdir(exist_ok=True)
    path = folder / f"{PACKAGE.name}-{version}.zip"
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        archive.writestr(f"{PACKAGE.name}/schema.json", schema)
        archive.writestr(f"{PACKAGE.name}/metadata.txt", metadata)
        for file in [*sorted(PACKAGE.glob("*.py")), PACKAGE / "icon.svg", *notices]:
            archive.write(file, f"{PACKAGE.name}/{file.name}")
        for program in (linux / "lowroad", windows / "lowroad.exe"):
            archive.write(program, f"{PACKAGE.name}/bin/{program.name}")
    return path


if __name__ == "__main__":
    print(make_zip(*map(Path, sys.argv[1:])))
