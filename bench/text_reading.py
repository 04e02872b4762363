"""Time the reading of text grids beside `wc -w`: python bench/text_reading.py PROGRAM

Both are timed as whole processes, best of 5, on a file in the page cache. lowroad solves from
(0,0) to (0,0), so nearly all of its time is reading.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

SIDE = 2000
WALL = -9999
# The highest value, its format, the separator, and what stands in a twentieth of the cells.
FORMS = {
    "00-99, spaces": (100, "%02d", " ", ""),
    "00-99 and -9999": (100, "%02d", " ", str(WALL)),
    "00-99 and #": (100, "%02d", " ", "#"),
    "0-9, commas": (10, "%d", ",", ""),
    "0-999, tabs": (1000, "%d", "\t", ""),
    "0-999999, commas": (1_000_000, "%d", ",", ""),
    "0-9, packed": (10, "%d", "", ""),
    "reals, spaces": (100, "%.4f", " ", ""),
}


def best_seconds(*command: str | Path) -> float:
    times = []
    for _ in range(5):
        began = time.perf_counter()
        subprocess.run(command, check=True, capture_output=True, env={**os.environ, "LC_ALL": "C"})
        times.append(time.perf_counter() - began)
    return min(times)


def main(program: str) -> None:
    print(f"{'cells':18}{'MB':>6}{'lowroad MB/s':>14}{'wc -w MB/s':>12}")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "grid.txt")
        for name, (limit, form, separator, wall) in FORMS.items():
            grid = np.random.default_rng(1).random((SIDE, SIDE)) * limit
            if wall:
                grid[grid < limit / 20] = WALL
            np.savetxt(path, grid if "f" in form else grid.astype(int), form, separator)
            path.write_text(path.read_text().replace(str(WALL), wall))
            solve = [program, "solve", str(path), "--threads", "1", "--to", "0,0"]
            solve += [f"--wall={WALL}"] if wall else []
            answer = subprocess.check_output([*solve, "--from", "0,0"], text=True).split()[-1]
            if float(answer) != float(form % grid[0, 0]):
                sys.exit(f"{name}: the first cell was read as {answer}")
            size = path.stat().st_size / 1e6
            ours, theirs = best_seconds(*solve), best_seconds("wc", "-w", path)
            print(f"{name:18}{size:6.0f}{size / ours:14.0f}{size / theirs:12.0f}")


if __name__ == "__main__":
    main(sys.argv[1])
