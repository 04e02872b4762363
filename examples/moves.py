"""Draws isochrones and routes under 8, 16 and any moves: python moves.py PICTURE.png

It needs Matplotlib.
"""

import sys
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

import lowroad

SIDE = 241
SOURCE = (120, 120)


def plain_with_a_marsh_and_a_lake() -> NDArray[Any]:
    rows, cols = np.ogrid[:SIDE, :SIDE]
    costs = np.ones((SIDE, SIDE))
    costs[np.hypot((rows - 185) / 24, (cols - 75) / 40) < 1] = 2.5
    costs[np.hypot((rows - 150) / 20, (cols - 175) / 12) < 1] = np.inf
    return costs


def draw(axes: Any, costs: NDArray[Any], moves: int | str) -> None:
    found = lowroad.field(costs, SOURCE, moves, routes=True)
    totals = np.ma.masked_invalid(found.totals)
    bands = range(0, 121, 20)
    axes.contourf(totals, bands, cmap="YlGnBu_r", alpha=0.55)
    axes.contour(totals, bands, colors="#1f3b57", linewidths=0.7)
    axes.contourf(costs == 2.5, [0.5, 1], colors="none", hatches=["...."])
    axes.contourf(np.isinf(costs), [0.5, 1], colors="#30343b")
    for angle in np.radians(np.arange(7, 360, 18)):
        goal = np.add(SOURCE, np.rint(116 * np.array([np.sin(angle), np.cos(angle)])).astype(int))
        rows, cols = found.route_to(goal).cells.T
        axes.plot(cols, rows, color="#d6204e", linewidth=1.1, marker="o", markevery=[-1], ms=3)
    axes.set(title=f"--moves {moves}", xticks=[], yticks=[], aspect=1, ylim=(SIDE - 1, 0))


def main() -> None:
    figure = Figure(figsize=(11, 4), layout="constrained")
    all_moves: tuple[int | str, ...] = 8, 16, "any"
    for axes, moves in zip(figure.subplots(1, 3), all_moves, strict=True):
        draw(axes, plain_with_a_marsh_and_a_lake(), moves)
    figure.savefig(sys.argv[1], dpi=100)


if __name__ == "__main__":
    main()
