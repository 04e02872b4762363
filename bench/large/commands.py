"""The program under --memory, as whole commands."""

import filecmp
import json
import statistics
import subprocess
import time
from pathlib import Path
from typing import NamedTuple

import numpy as np

from peers.grass import grass_calls
from peers.workloads import Workload

from .grounds import GLOBE, globe_file, land, land_file, sources_on

_PROGRAM = Path("build/release/lowroad").resolve()
_RUNS = 5


class Taken(NamedTuple):
    seconds: float
    peak: int
    reading: float
    solving: float

    def __str__(self) -> str:
        return (
            f"{self.seconds:.2f} s (reading {self.reading:.2f}, searching {self.solving:.2f}), "
            f"peak {self.peak / 1e6:.0f} MB"
        )


def _field(grid: Path, output: Path, *flags: object) -> Taken:
    output.unlink(missing_ok=True)
    # GNU time is the parent, since a child of this process would start with its peak.
    command = ["time", "--format=%M", _PROGRAM, "field", grid, "-o", output, "--moves=8", "--stats"]
    began = time.perf_counter()
    done = subprocess.run([*map(str, (*command, *flags))], capture_output=True, text=True)
    seconds = time.perf_counter() - began
    if done.returncode != 0:
        raise RuntimeError(done.stderr)
    *_, line, peak = done.stderr.splitlines()
    stats = json.loads(line)
    return Taken(seconds, 1024 * int(peak), stats["read_seconds"], stats["solve_seconds"])


def quarter(folder: Path) -> None:
    """In turn, so that both meet the same noise."""
    grid = land_file(folder, 8192)
    for ending in ("npy", "tif"):
        outputs = folder / f"whole.{ending}", folder / f"blocks.{ending}"
        whole, blocks = [], []
        for _ in range(_RUNS):
            whole.append(_field(grid, outputs[0]))
            blocks.append(_field(grid, outputs[1], f"--memory={whole[0].peak // 4000}k"))
        if not filecmp.cmp(*outputs, shallow=False):
            raise RuntimeError("the files differ")
        usual = statistics.median_low(whole), statistics.median_low(blocks)
        print(f"to .{ending}, in memory: {usual[0]}")
        print(f"  within {whole[0].peak / 4e6:.0f} MB: {usual[1]}")
        print(f"  {usual[1].seconds / usual[0].seconds:.2f} times as long")


def globe(folder: Path) -> None:
    for rows, cols in ((5502, 13_661), GLOBE):
        table, output = folder / "sources.csv", folder / "totals.tif"
        np.savetxt(table, sources_on((rows, cols)), "%d", ",", header="row,col", comments="")
        flags = "--sources", table, "--compress", "--memory=2G"
        taken = _field(globe_file(folder, (rows, cols)), output, *flags)
        print(f"{cols} x {rows}: {taken}, {taken.seconds / rows / cols * 1e9:.0f} ns a cell")
        output.unlink()


def beside_grass(folder: Path) -> None:
    side, megabytes = 4096, 100
    output = folder / "totals.npy"
    runs = (_field(land_file(folder, side), output, f"--memory={megabytes}M") for _ in range(_RUNS))
    ours = statistics.median_low(runs)
    for call in grass_calls(Workload("landcover", "field", land(side)), megabytes):
        began = time.perf_counter()
        found = call.run()
        seconds = time.perf_counter() - began
        np.testing.assert_allclose(call.answer(found), np.load(output), 1e-9)
        peak = call.peak() / 1e6 if call.peak else np.nan
        print(f"lowroad: {ours}\nr.cost: {seconds:.1f} s, peak {peak:.0f} MB")
        print(f"  {seconds / ours.seconds:.1f} times as fast")
