"""Draws a route as SVG, for notebooks."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._arrays import wall_mask

_MOST_SAMPLES = 128
_MOST_CORNERS = 4000
_SHADES = 12
_PIXELS = 400


#: A small copy of a grid, the cells between its samples, and the ranges that are walls. With it a
#: route can be drawn whatever becomes of the original.
Ground: TypeAlias = tuple[NDArray[Any], int, tuple[tuple[float, float], ...]]


def ground_of(grid: NDArray[Any], walls: tuple[tuple[float, float], ...]) -> Ground:
    """Samples `grid`."""
    step = (max(grid.shape) - 1) // _MOST_SAMPLES + 1
    return (grid if step == 1 else grid[::step, ::step]).copy(), step, walls


def _squares(cells: NDArray[np.bool_], style: str) -> str:
    outline = "".join(f"M{col} {row}h1v1h-1z" for row, col in np.argwhere(cells).tolist())
    return f'<path {style} d="{outline}"/>' if outline else ""


def _draw_ground(ground: Ground) -> str:
    samples, step, ranges = ground
    walls = wall_mask(samples, ranges)
    costs = np.where(walls, 0, samples).astype(np.float64)
    shades = np.ceil(costs / (costs.max() or 1) * _SHADES)
    layers = [
        _squares(shades == shade, f'fill="#31688e" opacity="{0.7 * shade / _SHADES:.2f}"')
        for shade in range(1, _SHADES + 1)
    ]
    layers.append(_squares(walls, 'fill="#18181c"'))
    return f'<g transform="scale({step})" shape-rendering="crispEdges">{"".join(layers)}</g>'


def draw_route(
    cells: NDArray[np.int32], shape: tuple[int, ...], ground: Ground | None, title: str
) -> str:
    """An SVG document. Dear cells are darker, and the route runs from orange to magenta."""
    rows, cols = shape
    unit = max(shape) / _PIXELS
    line = max(2 * unit, 0.15)
    middles = (np.vstack([cells[:: len(cells) // _MOST_CORNERS + 1], cells[-1:]]) + 0.5).tolist()
    points = " ".join(f"{col},{row}" for row, col in middles)
    ends = "".join(
        f'<circle cx="{col}" cy="{row}" r="{2 * line:g}" fill="{colour}"/>'
        for (row, col), colour in ((middles[0], "#ff8c00"), (middles[-1], "#e228c8"))
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {cols} {rows}" '
        f'width="{max(cols / unit, 8):.0f}" height="{max(rows / unit, 8):.0f}">'
        f'<title>{title}</title><rect width="{cols}" height="{rows}" fill="#f6f6f0"/>'
        f"{_draw_ground(ground) if ground else ''}"
        f'<polyline points="{points}" fill="none" stroke="#e8242c" stroke-width="{line:g}" '
        f'stroke-linejoin="round"/>{ends}</svg>'
    )
