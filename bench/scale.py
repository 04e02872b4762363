"""Time and memory of one route across ever larger dungeons, each checked.

Usage: scale.py LOWROAD [SIDE ...]
"""

import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

SIDES = (3000, 12_000)
THREADS = (1, 2)


def solve(lowroad: str, grid: Path, answer: Path, threads: int) -> tuple[float, int]:
    """The seconds of the search, and the peak bytes of the whole process."""
    command = [lowroad, "solve", str(grid), "-o", str(answer), "--stats", f"--threads={threads}"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as running:
        assert running.stderr is not None
        report = running.stderr.read()
        _, status, usage = os.wait4(running.pid, 0)
    if status != 0:
        sys.exit(report)
    return json.loads(report.splitlines()[-1])["solve_seconds"], usage.ru_maxrss * 1024


def check(lowroad: str, grid: Path, answer: Path) -> int:
    """Follow the route in NumPy, and compare its total with a search from the far end."""
    *numbers, total = map(int, re.findall(r"\d+", answer.read_text()))
    cells = np.array(numbers).reshape(-1, 2)
    costs = np.load(grid, mmap_mode="r")
    last = len(costs) - 1
    command = [lowroad, "solve", str(grid), f"--from={last},{last}", "--to=0,0"]
    reverse = subprocess.run(command, capture_output=True, check=True, text=True).stdout
    if not (
        cells[[0, -1]].tolist() == [[0, 0], [last, last]]
        and (np.abs(np.diff(cells, axis=0)).sum(axis=1) == 1).all()
        and costs[cells[:, 0], cells[:, 1]].sum(dtype=np.int64) == total
        and reverse.endswith(f"= {total}\n")
    ):
        sys.exit(f"the route across {len(costs)} cells a side is wrong")
    return total


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    lowroad = sys.argv[1]
    with tempfile.TemporaryDirectory() as folder:
        grid, answer = Path(folder, "grid.npy"), Path(folder, "answer.txt")
        for side in [int(side) for side in sys.argv[2:]] or SIDES:
            make = [lowroad, "generate", "dungeon", f"--size={side}", "--seed=1", "-o", str(grid)]
            subprocess.run(make, check=True)
            for threads in THREADS:
                repeats = 5 if side <= max(SIDES) else 1
                seconds, peak = min(solve(lowroad, grid, answer, threads) for _ in range(repeats))
                print(
                    f"side {side}, {threads} threads: {seconds:.3f} s,",
                    f"{seconds / side**2 * 1e9:.2f} ns and {peak / side**2:.2f} bytes a cell,",
                    f"total {check(lowroad, grid, answer)}",
                    flush=True,
                )


if __name__ == "__main__":
    main()
