"""GRASS's programs r.cost and r.walk. Their time includes reading and writing their own rasters."""

import os
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from .tools import Call, Unable
from .workloads import Grid, Workload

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


def grass_calls(work: Workload, megabytes: int = 8000) -> Iterator[Call]:
    """By default it has the memory to keep the whole grid off the disk."""
    if work.job in ("route", "queries"):
        raise Unable("no 4 moves")
    (rows, cols), size = work.grid.shape, work.cell_size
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

        def load(name: str, grid: Grid) -> None:
            np.where(np.isinf(grid), _NULL, grid).astype(float).tofile(folder / "cells.bin")
            module(
                f"r.in.bin -d input=cells.bin output={name} bytes=8 anull={_NULL} rows={rows} "
                f"cols={cols} north={rows * size} south=0 east={cols * size} west=0"
            )

        load("costs", work.grid)
        module("g.region raster=costs")
        search = "r.cost input=costs"
        if work.heights is not None:
            load("heights", work.heights)
            search = "r.walk friction=costs elevation=heights"
        start = f"{(work.start[1] + 0.5) * size},{(rows - work.start[0] - 0.5) * size}"
        search += f" output=totals start_coordinates={start} memory={megabytes}"
        yield Call(
            lambda: module(f"time --format=%M --output=peak {search}"),
            totals,
            lambda: 1024 * int((folder / "peak").read_text()),
        )
