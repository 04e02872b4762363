"""The time of coverage and of the density of links, beside the jobs that they build on.

Usage: people_in_reach.py LOWROAD [FLAG ...]
"""

import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from links import SIDE, scatter, seconds

PLACES = 3000
ROUNDS = 5


def compare(name: str, command: list[str], other: list[str], most: float) -> None:
    """Prints the median ratio of alternating runs."""
    runs = [(seconds(command), seconds(other)) for _ in range(ROUNDS)]
    ratio = statistics.median(ours / theirs for ours, theirs in runs)
    ours, theirs = np.min(runs, axis=0)
    print(f"{name:44} {ours:5.2f} s beside {theirs:4.2f}: {ratio:5.2f} times, at most {most}")


def add_capacities(table: str, everyone: float) -> None:
    """Each column's sum is that share of everyone, and the largest is ten times the smallest."""
    cells = np.loadtxt(table, delimiter=",", skiprows=1)
    sizes = np.random.default_rng(1).uniform(1, 10, len(cells))
    columns = [np.round(sizes / sizes.sum() * everyone * share) for share in (0.5, 1, 2)]
    header = "row,col,half,all,twice"
    np.savetxt(table, np.column_stack([cells, *columns]), "%d", ",", header=header, comments="")


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    lowroad, *flags = sys.argv[1:]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        grid, people, areas, raster, labels, table = (
            str(folder / part) for part in ("g.npy", "p.npy", "a.npy", "o.npy", "n.npy", "o.csv")
        )
        for seed, path in enumerate((grid, people), 1):
            size = f"--size={SIDE}"
            subprocess.run(
                [lowroad, "generate", "terrain", size, f"--seed={seed}", "-o", path], check=True
            )
        rows, cols = np.ogrid[:SIDE, :SIDE]
        np.save(areas, (1 + rows // 256 * 16 + cols // 256).astype(np.uint16))
        places = scatter(folder / "places.csv", PLACES)
        add_capacities(places, np.load(people).sum(dtype=float))
        plain = [lowroad, "field", grid, "-o", raster, *flags]
        nearest = [*plain, "--sources", places, "--nearest", labels]
        seconds(nearest)
        last = np.quantile(np.load(raster), 0.9)
        coverage = [lowroad, "coverage", grid, places, "--population", people, "-o", table, *flags]
        zones = f"--zones={last / 4},{last / 2},{last}"
        compare("coverage, beside a field with nearest", [*coverage, zones], nearest, 2)
        compare("the same by 256 areas", [*coverage, zones, "--by", areas], nearest, 2)
        for column, times in (("half", 1), ("all", 1), ("twice", 1), ("half", 4)):
            job = [*coverage, f"--zones={last * times}", "--capacity", column]
            compare(f"capacity for {column}, {times} times the bound", job, plain, 15)
        links = [lowroad, "links", grid, scatter(folder / "towns.csv", 30), *flags]
        routes = [*links, "-o", str(folder / "o.geojson")]
        compare("density, beside the routes", [*links, "--density", raster], routes, 1.5)


if __name__ == "__main__":
    main()
