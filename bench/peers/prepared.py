"""Many queries on a prepared map: lowroad's `Solver` beside RoutingKit's customizable hierarchy."""

import multiprocessing
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import workloads
from .measure import resident_bytes, settled_bytes
from .report import digits, markdown

PEER = ("routingkit-cch", "0.1.4")
FULL_SIZE = 512
_QUERIES = 1000
_RUNS = 3


@dataclass(frozen=True)
class Ground:
    """With 4 moves a route pays for its cells, and with 8 for its length. No corner is cut."""

    name: str
    grid: NDArray[Any]
    moves: int

    def queries(self) -> NDArray[np.int64]:
        """Pairs of open cells, at random."""
        cells = np.argwhere(np.isfinite(self.grid))
        return cells[np.random.default_rng(1).integers(len(cells), size=(_QUERIES, 2))]


class Asking(NamedTuple):
    """A prepared tool's calls for all the queries. `as_totals` is not timed."""

    totals: Callable[[], Any]
    routes: Callable[[], None]
    as_totals: Callable[[Any], Any] = np.asarray


class Figures(NamedTuple):
    total_seconds: float
    route_seconds: float
    preparing_seconds: float
    held_bytes_a_cell: float
    peak_bytes_a_cell: float


class Row(NamedTuple):
    ours: Figures
    theirs: Figures
    agrees: bool


def grounds(side: int, seed: int, maps: Path, rasters: Path) -> Iterator[Ground]:
    for name in ("brc202d", "8room_000", "maze512-1-0"):
        path = maps / f"{name}.map"
        if path.exists():
            letters = np.array([list(line) for line in path.read_text().split()[7:]])
            yield Ground(name, np.where(np.isin(letters, list(".GS")), 1, np.inf), 8)
        else:
            print(f"{name} is skipped: there is no {path}")
    for work in workloads.real(rasters):
        if work.name == "maryland":
            yield Ground(work.name, work.grid, 8)
    for work in workloads.generated(side, seed):
        if work.name in ("rooms", "flat", "terrain"):
            yield Ground(work.name, work.grid, 4 if work.name == "rooms" else 8)


def _lowroad(ground: Ground) -> Callable[[], Asking]:
    import lowroad

    queries = ground.queries()
    pairs = [(tuple(start), tuple(goal)) for start, goal in queries.tolist()]

    def prepare() -> Asking:
        solver = lowroad.Solver(ground.grid, ground.moves, diagonals="both-open", prepare="never")
        solver.prepare(threads=1)

        def routes() -> None:
            for start, goal in pairs:
                try:
                    _ = solver.solve(start, goal, threads=1).cells
                except lowroad.NoRoute:
                    continue

        return Asking(lambda: solver.totals(queries, threads=1), routes)

    return prepare


def _arcs(ground: Ground, ids: NDArray[np.int64]) -> tuple[NDArray[Any], ...]:
    """The tail, the head and the cost of every step."""
    rows, cols = ids.shape
    costs = np.pad(ground.grid.astype(float), 1, constant_values=np.inf)
    padded_ids = np.pad(ids, 1)

    def shifted(grid: NDArray[Any], down: int, across: int) -> NDArray[Any]:
        return grid[1 + down : 1 + down + rows, 1 + across : 1 + across + cols]

    steps = [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)]
    parts = []
    for down, across in steps[: ground.moves]:
        here, there = shifted(costs, 0, 0), shifted(costs, down, across)
        is_legal = np.isfinite(here + there + shifted(costs, down, 0) + shifted(costs, 0, across))
        cost = there if ground.moves == 4 else np.hypot(down, across) * (here + there) / 2
        parts.append((ids[is_legal], shifted(padded_ids, down, across)[is_legal], cost[is_legal]))
    return tuple(np.concatenate(part) for part in zip(*parts, strict=True))


def _routingkit(ground: Ground) -> Callable[[], Asking]:
    import routingkit_cch as cch

    is_open = np.isfinite(ground.grid)
    ids = np.cumsum(is_open).reshape(is_open.shape) - 1
    tails, heads, costs = _arcs(ground, ids)
    # Its weights are whole, and its totals must stay below 2^31.
    scale = 1 if ground.moves == 4 else 2**30 / (20 * sum(is_open.shape) * costs.mean())
    arcs, weights = (tails.tolist(), heads.tolist()), np.rint(costs * scale).astype(int).tolist()
    places = (np.argwhere(is_open).T / 100).tolist()
    queries = ground.queries()
    pairs = ids[queries[..., 0], queries[..., 1]].tolist()
    starts_paid = ground.grid[tuple(queries[:, 0].T)] if ground.moves == 4 else 0

    def as_totals(found: list[int | None]) -> Any:
        return np.array([np.inf if each is None else each / scale for each in found]) + starts_paid

    def prepare() -> Asking:
        order = cch.compute_order_inertial(len(places[0]), *arcs, *places)
        query = cch.CCHQuery(cch.CCHMetric(cch.CCH(order, *arcs, False), weights))

        def routes() -> None:
            for start, goal in pairs:
                _ = query.run(start, goal).node_path

        return Asking(lambda: [query.run(*pair).distance for pair in pairs], routes, as_totals)

    return prepare


def _seconds_a_query(call: Callable[[], Any]) -> float:
    times = []
    for _ in range(_RUNS):
        began = time.perf_counter()
        call()
        times.append(time.perf_counter() - began)
    return min(times) / _QUERIES


def _measure(tool: Callable[[Ground], Callable[[], Asking]], ground: Ground) -> tuple[Figures, Any]:
    prepare = tool(ground)
    before = settled_bytes()
    began = time.perf_counter()
    asking = prepare()
    seconds = time.perf_counter() - began
    peak, held = resident_bytes("VmHWM") - before, settled_bytes() - before
    cells = int(np.isfinite(ground.grid).sum())
    times = _seconds_a_query(asking.totals), _seconds_a_query(asking.routes)
    return Figures(*times, seconds, held / cells, peak / cells), asking.as_totals(asking.totals())


def compare(ground: Ground) -> Row:
    """Each tool has a process of its own."""
    found = []
    for tool in (_lowroad, _routingkit):
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
            found.append(process.submit(_measure, tool, ground).result())
    (ours, our_totals), (theirs, their_totals) = found
    tolerance = 0 if ground.moves == 4 else 1e-3
    return Row(ours, theirs, bool(np.allclose(their_totals, our_totals, rtol=tolerance, atol=0)))


def table(rows: dict[str, Row]) -> str:
    """In Markdown. Each cell has lowroad's figure and then the peer's."""
    units = {"us a total": 1e6, "us a route": 1e6, "s to prepare": 1, "B held": 1, "B at peak": 1}
    lines = [[f"lowroad / {PEER[0]}", *units, "times as fast"]]
    for name, (ours, theirs, agrees) in rows.items():
        pairs = zip(ours, theirs, units.values(), strict=True)
        gains = f"{digits(theirs[0] / ours[0])}, {digits(theirs[1] / ours[1])}"
        figures = [f"{digits(a * unit)} / {digits(b * unit)}" for a, b, unit in pairs]
        lines.append([name, *figures, gains if agrees else "answer differs"])
    return markdown(lines)
