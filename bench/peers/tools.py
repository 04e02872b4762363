"""How each tool is called.

A tool turns a workload into calls. Putting the grid in the form that the tool wants, and its answer
in a common form, is not timed. Where its docs offer several ways, all are tried.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from .workloads import Cell, Workload


class Unable(Exception):
    """The tool does not do this job."""


@dataclass(frozen=True)
class Call:
    """`answer` makes `run`'s result a route's cells, a route's total, or a field's totals."""

    run: Callable[[], Any]
    answer: Callable[[Any], Any] = np.asarray
    #: The peak bytes of a tool that runs as a program of its own.
    peak: Callable[[], int] | None = None


def _routes(work: Workload, route: Callable[[Cell, Cell], Any]) -> Call:
    if work.job == "route":
        return Call(partial(route, work.start, work.goal))
    return Call(lambda: [route(start, goal) for start, goal in work.ends], list)


def require_one_search(work: Workload) -> None:
    if work.job == "queries":
        raise Unable("not for short queries")


def _require_route(work: Workload) -> None:
    if work.job not in ("route", "queries"):
        raise Unable("no such field")


def _require_level(work: Workload) -> None:
    if work.job == "walk":
        raise Unable("no slopes")


def _require_no_zeros(work: Workload) -> None:
    if work.grid.min() == 0:
        raise Unable("no zero costs")


def lowroad_calls(work: Workload) -> Iterator[Call]:
    import lowroad

    if work.job == "queries":
        solve = (
            lowroad.Solver(work.grid).solve if work.is_kept else partial(lowroad.solve, work.grid)
        )
        yield _routes(work, lambda start, goal: solve(start, goal).cells)
        return
    if work.job == "route":
        yield Call(lambda: lowroad.solve(work.grid, threads=1).cells)
        return
    rules: lowroad.Rules = {"diagonals": "always"}
    if work.job == "walk":
        rules |= {"elevation": work.heights, "slope": "naismith", "cell_size": work.cell_size}
    yield Call(lambda: lowroad.field(work.grid, work.start, 8, 1, **rules).totals)


def scikit_image_calls(work: Workload) -> Iterator[Call]:
    from skimage.graph import MCP_Geometric, route_through_array

    _require_level(work)
    if work.job == "queries":
        yield _routes(work, lambda *ends: route_through_array(work.grid, *ends, False, False)[0])
    elif work.job == "route":
        yield Call(lambda: route_through_array(work.grid, work.start, work.goal, False, False)[0])
    else:
        yield Call(lambda: MCP_Geometric(work.grid).find_costs([work.start])[0])


def dijkstra3d_calls(work: Workload) -> Iterator[Call]:
    from dijkstra3d import dijkstra

    _require_route(work)
    grid = np.asfortranarray(work.grid)
    for way in ({}, {"bidirectional": True}, {"compass": True}):
        yield _routes(work, partial(dijkstra, grid, connectivity=4, **way))


def pyastar2d_calls(work: Workload) -> Iterator[Call]:
    from pyastar2d import astar_path

    _require_route(work)
    _require_no_zeros(work)
    yield _routes(work, partial(astar_path, work.grid.astype(np.float32)))


def tcod_calls(work: Workload) -> Iterator[Call]:
    from tcod.path import AStar, Pathfinder, SimpleGraph, dijkstra2d, hillclimb2d, maxarray

    _require_route(work)
    _require_no_zeros(work)
    costs = np.where(np.isinf(work.grid), 0, work.grid).astype(np.int8)
    if work.job == "queries":
        kept = AStar(costs, 0)
        run = (
            (lambda: [kept.get_path(*start, *goal) for start, goal in work.ends])
            if work.is_kept
            else (lambda: [AStar(costs, 0).get_path(*start, *goal) for start, goal in work.ends])
        )
        # Its routes leave out the start.
        yield Call(
            run, lambda paths: [[a, *way] for (a, _), way in zip(work.ends, paths, strict=True)]
        )
        return

    def steered() -> Any:
        finder = Pathfinder(SimpleGraph(cost=costs, cardinal=1, diagonal=0))
        finder.add_root(work.start)
        return finder.path_to(work.goal)

    def flooded() -> Any:
        totals = maxarray(costs.shape, dtype=np.int32)
        totals[work.start] = 0
        dijkstra2d(totals, costs, 1, None, out=totals)
        return hillclimb2d(totals, work.goal, True, False)[::-1]

    yield from (Call(steered), Call(flooded))


def xarray_spatial_calls(work: Workload) -> Iterator[Call]:
    from xarray import DataArray
    from xrspatial import cost_distance

    require_one_search(work)
    _require_level(work)
    _require_no_zeros(work)
    rows, cols = work.grid.shape
    axes = {"y": np.arange(rows, dtype=float), "x": np.arange(cols, dtype=float)}
    friction = DataArray(np.where(np.isinf(work.grid), np.nan, work.grid), axes, ("y", "x"))
    sources = DataArray(np.zeros((rows, cols), np.float32), axes, ("y", "x"))
    sources[work.start] = 1
    if work.job == "field":
        yield Call(partial(cost_distance, sources, friction), lambda out: out.fillna(np.inf).values)
    else:
        # It traces no route, so it is timed on the total alone, which counts half of each end.
        ends = (float(work.grid[work.start]) + float(work.grid[work.goal])) / 2
        run = partial(cost_distance, sources, friction, connectivity=4)
        yield Call(run, lambda out: float(out[work.goal]) + ends)


def pyorps_calls(work: Workload) -> Iterator[Call]:
    from pyorps import PathFinder
    from rasterio.transform import from_origin

    # Its diagonal steps also pay for the two cells beside them, so only 4 moves compare.
    _require_route(work)
    require_one_search(work)
    rows, cols = work.grid.shape
    costs = np.minimum(work.grid.astype(np.float32), np.iinfo(np.uint16).max).astype(np.uint16)

    def run() -> Any:
        return PathFinder(
            costs,
            source_coords=(0.5, rows - 0.5),
            target_coords=(cols - 0.5, 0.5),
            search_space_buffer_m=2 * (rows + cols),
            neighborhood_str="r0",
            crs="EPSG:32632",
            transform=from_origin(0, rows, 1, 1),
        ).find_route(calculate_metrics=False)

    yield Call(run, lambda path: np.column_stack(np.divmod(path.path_indices, cols)))
