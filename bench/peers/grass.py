"""GRASS's r.cost, which is a program. Its time includes reading and writing its own rasters."""

import os
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from .tools import Call, Unable
from .workloads import Workload

_NULL = -1


def _session(folder: Path) -> dict[str, str]:
    """The environment in which GRASS's modules run on a new, unprojected location."""
    subprocess.run(["grass", "-c", "XY", folder / "plain", "-e"], check=True, capture_output=True)
    base = subprocess.check_output(["grass", "--config", "path"], text=True).strip()
    (folder / "rc").write_text(f"GISDBASE: {folder}\nLOCATION_NAME: plain\nMAPSET: PERMANENT\n")
    return os.environ | {
        "GISBASE": base,
        "GISRC": str(folder / "rc"),
        "GRASS_OVERWRITE": "1",
        "GRASS_COMPRESSOR": "LZ4",
        "LD_LIBRARY_PATH": f"{base}/lib",
        "PATH": f"{base}/bin:{os.environ['PATH']}",
    }


def grass_calls(work: Workload) -> Iterator[Call]:
    if work.job != "field":
        raise Unable("no 4 moves")
    rows, cols = work.grid.shape
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        session = _session(folder)

        def module(command: str) -> None:
            subprocess.run(
                command.split(), cwd=folder, env=session, check=True, capture_output=True
            )

        def totals(_: None) -> Any:
            module(f"r.out.bin -f input=totals output=totals.bin bytes=8 null={_NULL}")
            values = np.fromfile(folder / "totals.bin").reshape(rows, cols)
            return np.where(values == _NULL, np.inf, values)

        np.where(np.isinf(work.grid), _NULL, work.grid).astype(float).tofile(folder / "costs.bin")
        module(
            f"r.in.bin -d input=costs.bin output=costs bytes=8 anull={_NULL} "
            f"rows={rows} cols={cols} north={rows} south=0 east={cols} west=0"
        )
        module("g.region raster=costs")
        start = f"{work.start[1] + 0.5},{rows - work.start[0] - 0.5}"
        # With this much memory it keeps the whole grid off the disk.
        search = f"r.cost input=costs output=totals start_coordinates={start} memory=8000"
        yield Call(
            lambda: module(f"time --format=%M --output=peak {search}"),
            totals,
            lambda: 1024 * int((folder / "peak").read_text()),
        )
