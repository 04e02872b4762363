"""Draws a route as SVG, for notebooks."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._arrays import wall_mask
from ._schema import Settings

_MOST_SAMPLES = 128
_MOST_CORNERS = 4000
_SHADES = 12
_PIXELS = 400


#: A small copy of a grid, the cells between its samples, the ranges that are walls, and whether it
#: wraps. With it a route can be drawn whatever becomes of the original.
Ground: TypeAlias = tuple[NDArray[Any], int, tuple[tuple[float, float], ...], bool]


def sampling_step(shape: tuple[int, ...]) -> int:
    """The rows and columns from one sample of a grid to the next."""
    rows, cols = shape
    return ((rows if rows > cols else cols) - 1) // _MOST_SAMPLES + 1


def ground_under(grid: NDArray[Any], rules: Settings) -> Ground:
    """Samples the costs, or the heights if those are all that varies."""
    step = sampling_step(grid.shape)
    return ground_of_samples((grid if step == 1 else grid[::step, ::step]).copy(), step, rules)


def ground_of_samples(samples: NDArray[Any], step: int, rules: Settings) -> Ground:
    """The same from samples of the costs, which it keeps."""
    wraps = rules.get("wrap")
    if wraps is None:  # The samples may reach a little past a globe's last column.
        span = "crs" in rules and abs(rules.get("transform", (0, 0))[1]) * samples.shape[1] * step
        wraps = 359 < span < 365
    if "unit" not in rules and "elevation" not in rules:
        return samples, step, rules.get("wall", ()), wraps
    with np.errstate(all="ignore"):
        costs = samples.astype(np.float64) ** (-1 if "unit" in rules else 1)
        if "elevation" in rules:
            heights = rules["elevation"][::step, ::step].astype(np.float64)
            known = np.isfinite(heights)
            if np.all(costs == costs.flat[0]):
                costs = heights - np.min(heights, where=known, initial=np.inf)
            costs[~known] = np.inf
    return np.where(wall_mask(samples, rules.get("wall", ())), np.inf, costs), step, (), wraps


def _squares(cells: NDArray[np.bool_], style: str) -> str:
    outline = "".join(f"M{col} {row}h1v1h-1z" for row, col in np.argwhere(cells).tolist())
    return f'<path {style} d="{outline}"/>' if outline else ""


def _draw_ground(ground: Ground) -> str:
    samples, step, ranges, _ = ground
    walls = wall_mask(samples, ranges)
    costs = np.where(walls, 0, samples).astype(np.float64)
    shades = np.ceil(costs / (costs.max() or 1) * _SHADES)
    layers = [
        _squares(shades == shade, f'fill="#31688e" opacity="{0.7 * shade / _SHADES:.2f}"')
        for shade in range(1, _SHADES + 1)
    ]
    layers.append(_squares(walls, 'fill="#18181c"'))
    return f'<g transform="scale({step})" shape-rendering="crispEdges">{"".join(layers)}</g>'


def _line(cells: NDArray[np.int32], every: int, width: float) -> str:
    middles = (np.vstack([cells[::every], cells[-1:]]) + 0.5).tolist()
    points = " ".join(f"{col},{row}" for row, col in middles)
    return (
        f'<polyline points="{points}" fill="none" stroke="#e8242c" stroke-width="{width:g}" '
        f'stroke-linejoin="round"/>'
    )


def draw_route(
    cells: NDArray[np.int32], shape: tuple[int, ...], ground: Ground | None, title: str
) -> str:
    """An SVG document. Costly cells are darker, and the route runs from orange to magenta."""
    rows, cols = shape
    unit = max(shape) / _PIXELS
    line = max(2 * unit, 0.15)
    middles = (cells[[0, -1]] + 0.5).tolist()
    runs = np.abs(np.diff(cells[:, 1]))
    # Without the ground, only what is a step when taken that way is known to go round the edge.
    goes_round = (2 * runs > cols) & (ground[3] if ground else cols - runs <= 2)
    parts = np.split(cells, np.flatnonzero(goes_round) + 1)
    lines = "".join(_line(part, len(cells) // _MOST_CORNERS + 1, line) for part in parts)
    ends = "".join(
        f'<circle cx="{col}" cy="{row}" r="{2 * line:g}" fill="{colour}"/>'
        for (row, col), colour in ((middles[0], "#ff8c00"), (middles[-1], "#e228c8"))
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {cols} {rows}" '
        f'width="{max(cols / unit, 8):.0f}" height="{max(rows / unit, 8):.0f}">'
        f'<title>{title}</title><rect width="{cols}" height="{rows}" fill="#f6f6f0"/>'
        f"{_draw_ground(ground) if ground else ''}"
        f"{lines}{ends}</svg>"
    )
