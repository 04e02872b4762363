"""The time of links among many places, as a multiple of a plain field's on the same grid.

Usage: links.py LOWROAD [FLAG ...]
"""

import json
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

SIDE = 4096
ROUNDS = 3


def scatter(path: Path, count: int) -> str:
    """Writes a table of places at random."""
    cells = np.random.default_rng(count).integers(0, SIDE, (count, 2))
    np.savetxt(path, cells, "%d", ",", header="row,col", comments="")
    return str(path)


def seconds(command: list[str]) -> float:
    """The time of the search alone."""
    done = subprocess.run([*command, "--stats"], capture_output=True, check=True, text=True)
    return float(json.loads(done.stderr.splitlines()[-1])["solve_seconds"])


def compare(name: str, command: list[str], plain: list[str]) -> None:
    """Prints the median ratio of alternating runs, and the gain over one thread."""
    runs = [
        (seconds(command), seconds(plain), seconds([*command, "--threads=1"]))
        for _ in range(ROUNDS)
    ]
    fields = statistics.median(job / field for job, field, _ in runs)
    gain = statistics.median(alone / job for job, _, alone in runs)
    print(f"{name:32} {fields:5.1f} fields, {gain:.1f} times one thread's speed", flush=True)


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    lowroad, *flags = sys.argv[1:]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        grid, table, raster = (str(folder / part) for part in ("g.npy", "links.csv", "out.npy"))
        subprocess.run([lowroad, "generate", "terrain", f"--size={SIDE}", "-o", grid], check=True)
        plain = [lowroad, "field", grid, "-o", raster, *flags]
        links = [lowroad, "links", grid, "-o", table, *flags]
        for count in (30, 300, 3000):
            neighbours = [*links, scatter(folder / "places.csv", count), "--pairs=neighbours"]
            compare(f"{count} places", neighbours, plain)
            within = np.median(np.loadtxt(table, delimiter=",", skiprows=1)[:, 2]) / 4
            compare(
                f"{count} places, with a mosaic",
                [*neighbours, f"--within={within}", "--mosaic", raster],
                plain,
            )
        ends = [scatter(folder / "villages.csv", 100_000), scatter(folder / "clinics.csv", 100)]
        compare("100000 villages to 100 clinics", [*links, *ends, "--pairs=nearest"], plain)


if __name__ == "__main__":
    main()
