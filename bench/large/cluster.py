"""lowroad.dask on a cluster on the loopback address."""

import logging
import shutil
import statistics
import time
from collections.abc import Iterator
from contextlib import contextmanager
from logging.handlers import MemoryHandler
from pathlib import Path
from typing import Any

import dask.array as da
import numpy as np
import rioxarray
import xarray as xr
from distributed import Client

import lowroad.dask

from .grounds import GLOBE, globe_file, land, sources_on
from .replay import gain_with, visits_in

_RUNS = 5


@contextmanager
def _cluster(count: int) -> Iterator[None]:
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with Client(n_workers=count, threads_per_worker=1, **loopback):
        lowroad.dask.field(da.ones((64, 64), chunks=16))  # The workers import what they need.
        yield


def _stored(folder: Path, side: int, chunk: int) -> Any:
    da.from_array(land(side), chunk).to_zarr(folder / f"land-{side}.zarr", mode="w")
    return da.from_zarr(folder / f"land-{side}.zarr")


def _timed(folder: Path, grid: Any, starts: Any, **rules: Any) -> tuple[float, Any]:
    shutil.rmtree(folder / "totals.zarr", ignore_errors=True)
    began = time.perf_counter()
    found = lowroad.dask.field(grid, starts, 8, store=folder / "totals.zarr", **rules)
    return time.perf_counter() - began, found.totals


def workers(folder: Path) -> None:
    grid = _stored(folder, 8192, 2048)
    for name, starts in (("many sources", sources_on(grid.shape)), ("one corner", (0, 0))):
        runs: dict[int, list[float]] = {1: [], 2: []}
        for count in _RUNS * [*runs]:  # In turn, so that both meet the same noise.
            with _cluster(count):
                runs[count].append(_timed(folder, grid, starts)[0])
        seconds = [statistics.median(times) for times in runs.values()]
        print(
            f"{name}: {seconds[0]:.2f} s on one worker, {seconds[1]:.2f} s on two:",
            f"{seconds[0] / seconds[1]:.2f} times as fast",
        )


def beside_xarray_spatial(folder: Path) -> None:
    from xrspatial import cost_distance

    def theirs(grid: Any) -> Any:
        rows, cols = (np.arange(side, dtype=float) for side in grid.shape)
        sources = da.zeros_like(grid)
        sources[0, 0] = 1
        rasters = (xr.DataArray(one, {"y": rows, "x": cols}, ("y", "x")) for one in (sources, grid))
        return cost_distance(*rasters).values

    with _cluster(2):
        theirs(da.ones((64, 64), "f4", chunks=16))  # It compiles at its first call.
        for side in (4096, 8192):
            grid = _stored(folder, side, side // 4)
            runs = [_timed(folder, grid, (0, 0)) for _ in range(_RUNS)]
            ours = statistics.median(seconds for seconds, _ in runs)
            began = time.perf_counter()
            found = theirs(grid)
            seconds = time.perf_counter() - began
            np.testing.assert_allclose(found, runs[-1][1].compute(), 1e-4)
            print(f"side {side}: lowroad {ours:.2f} s, xarray-spatial {seconds:.1f} s")
            print(f"  {seconds / ours:.1f} times as fast")


def many_workers(folder: Path) -> None:
    raster = rioxarray.open_rasterio(globe_file(folder, GLOBE), chunks=1024)
    log, records = logging.getLogger("lowroad.dask"), MemoryHandler(10**9)
    with _cluster(2):
        log.addHandler(records)
        log.setLevel(logging.DEBUG)
        place = {"transform": raster.rio.transform(), "crs": "EPSG:4326"}
        seconds, _ = _timed(folder, raster.data[0], sources_on(GLOBE), **place)
        log.removeHandler(records)
    visits = visits_in(records.buffer)
    blocks = len({visit.block for visit in visits})
    print(f"{seconds:.0f} s on two workers, with {len(visits)} visits to {blocks} blocks")
    for count in (2, 16, 256):
        print(f"  computed for {count} workers: {gain_with(visits, count):.1f} times one's pace")
