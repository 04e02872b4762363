"""A field on a chunked raster, by `lowroad.dask`.

The job is first loaded on a blank raster in the same place, which settles the rules and the
sources. The cells themselves are priced chunk by chunk, on the workers.
"""

from dataclasses import dataclass
from numbers import Real
from typing import Any, cast

import numpy as np
import xarray as xr
from numpy.typing import NDArray

from .. import _native
from .._arrays import grid_array, refuse_truths
from .._ends import Cells
from .._read import costs_with_walls, running, set_reading
from .._route import START_ON_WALL, cells_in, with_reason
from .._rules import CheckedRules, Moves, Rules, checked_rules
from .._warn import warn
from ..dask._field import looked_up, searched
from ..dask._inputs import by_blocks, lazy_grid, planned
from ..dask._plan import Layers
from ._job import Options, plain_rules, started
from ._rasters import Raster, raster_of

_PRICING = "wall", "costs", "class_column", "cost_column"
# The attributes that say where a raster lies, or what heights are in.
_PLACING = {"units", "crs", "grid_mapping", "transform"}


def need_for_memory(grid: Any, options: Options, traces: bool) -> str | None:
    """What, if anything, needs the whole grid at once."""
    if traces:
        return "tracing polygons"
    for name in ("burn", "snap", "image"):
        if options.get(name) is not None:
            return name
    heights = options.get("elevation")
    if heights is None or isinstance(grid, Real):
        return None
    if not isinstance(grid, xr.DataArray) or not isinstance(heights, xr.DataArray):
        return "a grid or an elevation that is not a DataArray"
    ours, theirs = raster_of(grid, "the grid"), raster_of(heights, "the elevation")
    is_alike = _cells_of(ours).shape == _cells_of(theirs).shape and (
        ours.transform == theirs.transform and ours.given.rio.crs == theirs.given.rio.crs
    )
    return None if is_alike else "an elevation that lies on another grid"


def field_by_chunks(
    grid: Any, sources: Any, moves: Moves, options: Options, toward: bool, nearest: bool, store: Any
) -> tuple[xr.DataArray, xr.DataArray | None]:
    """The totals, and the nearest sources."""
    heights = options.get("elevation")
    if options.get("costs") is not None:
        options = cast(Options, {**options, "unit": _unit_of_table(options)})
    elif options.get("wall") is None:
        refuse_truths(getattr(grid, "dtype", None))
    blank = cast(Options, {**options, **dict.fromkeys(_PRICING), "elevation": _blank(heights)})
    with started(_blank(grid), moves, blank) as job:
        job.add_ends("start", "sources", sources)
        job.load()
        cells, sites, z_factor = job.native.sources()
        rules: dict[str, Any] = dict(plain_rules(options))
        if place := job.native.place():
            rules |= {"transform": place[0], "crs": place[1] or None}
        if heights is not None:
            bare = _Pricing(CheckedRules("4"), {})
            rules |= {"elevation": bare.layers(heights, "elevation")[0], "z_factor": z_factor}
        if not isinstance(grid, Real):
            chosen = {name: options.get(name) for name in (*_PRICING, "decimal")}
            pricing = _Pricing(job.rules, chosen, heights is not None)
            grid, rules["motor"] = pricing.layers(grid, "the grid")
        plan, layers = planned(grid, moves, toward, cast(Rules, rules))
        found = searched(
            plan,
            layers,
            (_on_open_ground(cells_in(cells), job.native, layers[:2]), None),
            None,
            nearest=nearest,
            store=store,
            run=job.run,
            weigh_starts=lambda are_open: _weigh(sites, are_open, options),
        )
        totals = job.totals(found.totals.copy(), "total")
        if not nearest:
            return totals, None
        ids = job.native.source_ids().ravel()
        return totals, job.raster(looked_up(found.nearest, ids), "nearest", int(ids[0]))


def _unit_of_table(options: Options) -> str | None:
    """That of `unit`, or else the one in the heading of a table of speeds."""
    with running(checked_rules(None, {"unit": options.get("unit")})) as job:
        set_reading(job, options, None, options.get("costs"))
        job.hold_grid("<grid>", np.full((1, 1), np.nan), None, "", None, (1, 0), "")
        job.load(b"<grid>", b"", True, False)
        job.take_notes()
        return job.speed_unit()


def _cells_of(raster: Raster) -> Any:
    return raster.turn(raster.given.data)


def _blank(raster: Any) -> Any:
    if not isinstance(raster, xr.DataArray):
        return raster
    blank = raster.copy(deep=False, data=np.broadcast_to(np.float32(1), raster.shape))
    blank.attrs = {name: raster.attrs[name] for name in raster.attrs.keys() & _PLACING}
    return blank


@dataclass(frozen=True)
class _Pricing:
    """Turns stored values into costs, as a job in memory does."""

    rules: CheckedRules
    options: dict[str, Any]
    has_heights: bool = False

    def layers(self, given: xr.DataArray, name: str) -> tuple[Any, Any]:
        """The costs with infinite walls, and any motor cells."""
        raster = raster_of(given, name)
        values, terms = lazy_grid(_cells_of(raster), name), (raster.nodata, raster.scaling)
        # The trial gives any notes on the table, once.
        has_motor = self._priced(np.full((1, 1), np.nan), *terms)[1] is not None
        is_plain = self.options.get("costs") is None and raster.scaling == (1, 0)
        dtype = np.promote_types(values.dtype, np.float32) if is_plain else np.float64
        return (
            by_blocks(values, dtype, self._quietly, 0, *terms),
            by_blocks(values, np.uint8, self._quietly, 1, *terms) if has_motor else None,
        )

    def _quietly(self, chunk: NDArray[Any], part: int, *terms: Any) -> Any:
        return self._priced(chunk, *terms, tells=False)[part]

    def _priced(
        self, chunk: NDArray[Any], nodata: Any, scaling: Any, *, tells: bool = True
    ) -> tuple[NDArray[Any], NDArray[Any] | None]:
        with running(self.rules) as job:
            job.limit_threads(1)
            set_reading(job, self.options, self.options.get("wall"), self.options.get("costs"))
            job.hold_grid("<grid>", grid_array(chunk), None, "", nodata, scaling, "")
            if self.has_heights:
                job.hold_grid(
                    "<level>", np.broadcast_to(0, chunk.shape), None, "", None, (1, 0), ""
                )
                job.set("elevation", b"<level>")
            job.load(b"<grid>", b"", True, False)
            if not tells:
                job.take_notes()
            return costs_with_walls(job), job.motor()


def _on_open_ground(cells: Cells, job: _native.Job, layers: Layers) -> Cells:
    """The sources' cells, with each point that is on a wall moved to an open neighbour."""
    places, listed = job.source_choices()
    if not places:
        return cells
    choices = cells_in(listed)
    values = [layer.vindex[tuple(choices.T)].compute() for layer in layers if layer is not None]
    best = np.isfinite(values).all(axis=0).reshape(-1, 9).argmax(axis=1)
    cells[places] = choices[9 * np.arange(len(places)) + best]
    if count := np.count_nonzero(best):
        warn(f"moved {count} of the sources from walls to the open cells next to them")
    return cells


def _weigh(sites: list[tuple[str, int]], are_open: NDArray[np.bool_], options: Options) -> None:
    if not are_open.any():
        raise with_reason("no route: every start is on a wall; see snap=", START_ON_WALL)
    parts = np.split(are_open, np.cumsum([count for _, count in sites])[:-1])
    walled = [
        name for (name, count), part in zip(sites, parts, strict=True) if count and not part.any()
    ]
    if not walled:
        return
    more = f" and {len(walled) - 5} more" if len(walled) > 5 else ""
    sources = f"sources on walls ({', '.join(walled[:5])}{more})"
    if options.get("strict") or not options.get("skip_unusable"):
        raise ValueError(
            f"there are {sources}; snap= moves them, with the grid in memory, "
            "and skip_unusable=True leaves them out"
        )
    warn(f"left out the {sources}")
