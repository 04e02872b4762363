"""Times one tool on one workload, and checks its answer. Each tool has a process of its own."""

import ctypes
import gc
import math
import re
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from .tools import Call, Unable
from .workloads import Cell, Grid, Workload

Calls: TypeAlias = Callable[[Workload], Iterator[Call]]

# Some peers sum or store in float32.
_TOLERANCE = 1e-5
_LEAST_RUNS = 3
_LEAST_SECONDS = 0.3


@dataclass(frozen=True)
class Result:
    """The least time of a right answer, or else a remark that says why there is none."""

    seconds: float = math.inf
    peak_bytes: int = 0
    remark: str = ""


def _total_of(cells: Any, grid: Grid, start: Cell, goal: Cell) -> float:
    """The sum of a route's cells; NaN if it does not join the ends by single steps."""
    cells = np.asarray(cells, np.int64)
    joins = cells[[0, -1]].tolist() == [list(start), list(goal)]
    if not joins or (np.abs(np.diff(cells, axis=0)).sum(axis=1) != 1).any():
        return math.nan
    return float(grid[tuple(cells.T)].sum(dtype=np.float64))


def totals_of(answer: Any, work: Workload) -> Any:
    """The answer in a form that ties cannot change."""
    if work.job == "queries":
        routes = zip(answer, work.ends, strict=True)
        return [_total_of(cells, work.grid, *ends) for cells, ends in routes]
    if work.job == "route" and not isinstance(answer, float):
        return _total_of(answer, work.grid, work.start, work.goal)
    return answer


def _agrees(answer: Any, expected: Any, work: Workload) -> bool:
    is_rounded = work.job in ("field", "walk") or isinstance(answer, float)
    tolerance = _TOLERANCE if is_rounded else 0
    return bool(np.allclose(totals_of(answer, work), expected, rtol=tolerance, atol=0))


def resident_bytes(which: str) -> int:
    return 1024 * int(re.findall(rf"{which}:\s*(\d+)", Path("/proc/self/status").read_text())[0])


def _timed(call: Call) -> tuple[float, Any]:
    began = time.perf_counter()
    output = call.run()
    return time.perf_counter() - began, output


def settled_bytes() -> int:
    """What the process holds, from which its peak starts again.

    Memory that was freed goes back first, or the next call could reuse it unseen.
    """
    gc.collect()
    ctypes.CDLL(None).malloc_trim(0)
    Path("/proc/self/clear_refs").write_text("5")
    return resident_bytes("VmRSS")


def _measure_call(call: Call, expected: Any, work: Workload) -> Result:
    before = settled_bytes()
    seconds, output = _timed(call)
    peak = call.peak() if call.peak else resident_bytes("VmHWM") - before
    if not _agrees(call.answer(output), expected, work):
        return Result(remark="answer differs")
    del output
    times = [seconds]
    while len(times) < _LEAST_RUNS or sum(times) < _LEAST_SECONDS:
        times.append(_timed(call)[0])
    return Result(min(times), max(peak, 0))


def measure(calls: Calls, work: Workload, expected: Any) -> Result:
    """The tool's fastest way that gives the expected total or field."""
    try:
        # Imports and just-in-time compiling are not the search's time or memory.
        for call in calls(work.in_miniature()):
            call.run()
        results = [_measure_call(call, expected, work) for call in calls(work)]
    except Unable as reason:
        return Result(remark=str(reason))
    return min(results, key=lambda result: result.seconds)
