"""Times lowroad beside other tools on one thread, on the same arrays, and compares the answers."""

import argparse
import multiprocessing
import os
import shutil
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

from . import any_angle, grass, prepared, report, terra, tools, workloads
from .measure import Calls, Result, measure, totals_of
from .workloads import Workload

FULL_SIZE = 2048

#: Each tool's calls, and the release that pip installs for it.
TOOLS: dict[str, tuple[Calls, str | None]] = {
    "lowroad": (tools.lowroad_calls, None),
    "scikit-image": (tools.scikit_image_calls, "0.26.0"),
    "dijkstra3d": (tools.dijkstra3d_calls, "1.15.2"),
    "pyastar2d": (tools.pyastar2d_calls, "1.1.4"),
    "tcod": (tools.tcod_calls, "21.2.5"),
    "xarray-spatial": (tools.xarray_spatial_calls, "0.5.3"),
    "pyorps": (tools.pyorps_calls, "0.4.0"),
    "GRASS": (grass.grass_calls, None),
}


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def install(name: str, version: str | None) -> bool:
    """Whether the tool is there to run."""
    if version is None:
        return name != "GRASS" or all(map(shutil.which, ("grass", "time")))
    command = [sys.executable, "-m", "pip", "install", "--quiet", f"{name}=={version}"]
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode != 0:
        say(f"{name} {version} would not install:\n{done.stderr.strip()[-600:]}")
    return done.returncode == 0


def expected_answer(work: Workload) -> Any:
    """lowroad's total or field, with which every peer's is compared."""
    return totals_of(next(tools.lowroad_calls(work)).run(), work)


def run_tool(name: str, jobs: list[tuple[Workload, Any]]) -> list[Result]:
    if not install(name, TOOLS[name][1]):
        return [Result(remark="not installed")] * len(jobs)
    results = []
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        for work, expected in jobs:
            say(f"{name}: {work.name}")
            try:
                results.append(process.submit(measure, TOOLS[name][0], work, expected).result())
            except Exception as error:  # One tool's failure must not cost the others' results.
                say(f"{name} failed: {error!r}")
                results.append(Result(remark="failed"))
    return results


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser("./dev bench peers", description=__doc__)
    parser.add_argument("--size", type=int, default=FULL_SIZE, help="the generated grids' side")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--only",
        nargs="+",
        metavar="WORKLOAD",
        help='run only these workloads, "prepared", "any" or "terra"',
    )
    parser.add_argument("--peers", nargs="+", choices=list(TOOLS)[1:], help="run only these peers")
    parser.add_argument(
        "--rasters", type=Path, default=Path("../shared/data/rasters"), help="the public rasters"
    )
    parser.add_argument(
        "--maps", type=Path, default=Path("../shared/data/movingai"), help="the public game maps"
    )
    parser.add_argument(
        "--chart", type=Path, help="default: docs/images/peers.png for a full run, else build/"
    )
    arguments = parser.parse_args()
    if arguments.size < 8:
        parser.error("--size must be 8 or more")
    return arguments


def compare_prepared(arguments: argparse.Namespace) -> bool:
    """Returns whether all went well."""
    if not install(*prepared.PEER):
        return False
    side = min(arguments.size, prepared.FULL_SIZE)
    rows = {}
    for ground in prepared.grounds(side, arguments.seed, arguments.maps, arguments.rasters):
        say(f"prepared: {ground.name}")
        rows[ground.name] = prepared.compare(ground)
    print(prepared.table(rows))
    return all(row.agrees for row in rows.values())


def compare_any_angle(arguments: argparse.Namespace) -> bool:
    """Returns whether all went well."""
    if not install(*any_angle.PEER):
        return False
    results = {}
    for ground in any_angle.grounds(arguments.size, arguments.seed):
        say(f"any: {ground.name}")
        results[ground.name] = any_angle.compare(ground)
    print(any_angle.table(results))
    return True


def compare_terra(arguments: argparse.Namespace) -> bool:
    """Returns whether all went well."""
    if not shutil.which("Rscript"):
        say("terra is left out: there is no Rscript")
        return True
    rows = {}
    for work in workloads.generated(arguments.size, arguments.seed):
        # On random costs, costDist sweeps for minutes.
        if work.name in ("terrain", "landcover"):
            say(f"terra: {work.name}")
            rows[work.name] = terra.compare(work)
    print(terra.table(rows))
    return all(row.agrees for row in rows.values())


#: The comparisons that have a peer and a table of their own.
OTHERS = {"prepared": compare_prepared, "any": compare_any_angle, "terra": compare_terra}


def compare_searches(arguments: argparse.Namespace) -> bool:
    """Returns whether all went well."""
    works = [
        *workloads.generated(arguments.size, arguments.seed),
        *workloads.real(arguments.rasters),
    ]
    names = [work.name for work in works]
    if unknown := set(arguments.only or ()) - {*names, *OTHERS}:
        choices = ", ".join([*names, *OTHERS])
        sys.exit(f"there is no workload {min(unknown)}; choose from {choices}")
    jobs = [
        (work, expected_answer(work)) for work in works if work.name in (arguments.only or names)
    ]
    columns = {
        tool: run_tool(tool, jobs) for tool in ["lowroad", *(arguments.peers or list(TOOLS)[1:])]
    }
    results = {
        f"{work.name} {work.job}, {' x '.join(map(str, work.grid.shape))}": {
            tool: column[row] for tool, column in columns.items()
        }
        for row, (work, _) in enumerate(jobs)
    }
    print(report.tables(results))
    full = arguments.size == FULL_SIZE and not arguments.only and not arguments.peers
    chart = arguments.chart or Path("docs/images/peers.png" if full else "build/peers.png")
    report.draw_chart(results, "lowroad and its lead over the fastest peer, on one thread", chart)
    say(f"the chart is {chart}")
    remarks = {result.remark for column in columns.values() for result in column}
    return not remarks & {"answer differs", "failed"}


def main() -> int:
    arguments = parse_arguments()
    os.environ.update({f"{runtime}_NUM_THREADS": "1" for runtime in ("OMP", "NUMBA", "OPENBLAS")})
    wants_searches = not arguments.only or set(arguments.only) - OTHERS.keys()
    went_well = not wants_searches or compare_searches(arguments)
    for name, compare in OTHERS.items():
        if name in arguments.only if arguments.only else not arguments.peers:
            went_well &= compare(arguments)
    return 0 if went_well else 1


if __name__ == "__main__":
    sys.exit(main())
