"""What is recorded of a release, and later compared with the build under test."""

import importlib
import inspect
import json
import shlex
import shutil
import subprocess

import dask.array as da
import numpy as np

import lowroad
import lowroad.dask

GRID = np.array([[2, 31, 5, 17], [11, 47, 3, 59], [7, 13, 71, 19], [43, 23, 29, 1]], np.uint8)
RULES = {
    "model": "length",
    "diagonals": "both-open",
    "cell_size": (2, 3),
    "wall": (40, 47),
    "max_cost": 900,
    "turn_cost": 7,
    "facing": "E",
}
HEIGHTS = np.array([[0, 7, 19, 31], [5, 11, 29, 47], [13, 17, 37, 61], [23, 41, 53, 67]]) / 64
HIKE = {"elevation": HEIGHTS, "slope": [("-90%", 2), ("90%", 4)], "max_slope": "80%", "unit": "mph"}
HIKE |= {"cell_size": 1, "z_factor": 0.5}
RESULT_FIELDS = {"total", "cells", "totals", "nearest", "best", "excess"}
RESULT_FIELDS |= {"start", "jumps", "changes", "blocked_at"}


def content_of(name, data):
    if name.endswith(".png"):
        return data[1:4].decode()  # How a picture looks is not promised.
    if name.endswith((".tif", ".gpkg")):
        return data[:4].hex()  # The rest is GDAL's to lay out.
    if name.endswith(".npy"):
        return data.hex()
    text = data.decode()
    return json.loads(text) if text.startswith("{") else text


def outcome_of(program, line, inputs, folder):
    """Runs a command line among copies of `inputs`, and gives its status and all that it wrote."""
    shutil.copytree(inputs, folder)
    done = subprocess.run([program, *shlex.split(line)], cwd=folder, capture_output=True, env={})
    outcome = {"status": done.returncode, "stdout": content_of("", done.stdout)}
    if "--stats" in line:
        outcome["stats"] = dict.fromkeys(json.loads(done.stderr.splitlines()[-1]))
    return outcome | {
        out.name: content_of(out.name, out.read_bytes()) for out in folder.glob("out.*")
    }


def parameters_of(function):
    """Each parameter's kind, its default, and its place if it can be given by that."""
    return {
        name: [part.kind.name, repr(part.default), at if part.kind < part.VAR_POSITIONAL else None]
        for at, (name, part) in enumerate(inspect.signature(function).parameters.items())
    }


def surface_of(value):
    if not inspect.isclass(value):
        return parameters_of(value) if inspect.isfunction(value) else None
    members = dict.fromkeys(getattr(value, "__annotations__", ())) | dict(vars(value))
    protocols = {"__init__", "__array__", "__copy__", "__deepcopy__", "_repr_svg_"}
    public = [name for name in members if not name.startswith("_") or name in protocols]
    bases = {base.__name__: None for base in value.__mro__}
    return {"bases": bases, **{name: surface_of(members[name]) for name in public}}


def python_surface():
    modules = {part: importlib.import_module(f"lowroad.{part}") for part in ("geo", "dask")}
    surface = {name: surface_of(getattr(lowroad, name)) for name in lowroad.__all__}
    for part, module in modules.items():
        surface |= {f"{part}.{name}": surface_of(getattr(module, name)) for name in module.__all__}
    return surface


def blocked_track():
    try:
        lowroad.lanes([0, 1], 1)
    except lowroad.NoRoute as error:
        return error


def objects_to_store():
    towns = np.diag([4, 0, 0, 9])
    updated = lowroad.Solver(GRID, wall=47, prepare="never", radius=0.5)
    updated.update((2, 2), 0.5)

    def placed(west, north, size, **rules):
        return lowroad.Solver(GRID, transform=(west, size, 0, north, 0, -size), **rules)

    return {
        "route": lowroad.solve(GRID, moves=8, **RULES),
        "field": lowroad.field(GRID, sources=towns, nearest=True, routes=True),
        "ruled field": lowroad.field(GRID, [(0, 0)], 8, start_totals=[1.5], routes=True, **RULES),
        "bare field": lowroad.field(GRID),
        "corridor": lowroad.corridor(GRID, within=40),
        "solver": lowroad.Solver(GRID, 8, **RULES),
        "priced solver": lowroad.Solver(GRID, costs={value: value / 2 for value in range(72)}),
        "lane route": lowroad.lanes([0, 2, 0, 1, 1, 0]),
        "no route": blocked_track(),
        "cancelled": lowroad.Cancelled("stopped"),
        "closest route": lowroad.solve(GRID, wall=1, closest=True),
        "updated solver": updated,
        "live field": updated.field([(0, 0), (1, 1)], nearest=True),
        "sized solver": lowroad.Solver(GRID, cell_size=3),
        "sized field": lowroad.field(GRID, cell_size=3, routes=True),
        "hiking solver": lowroad.Solver(GRID, motor=towns > 0, wrap=True, **HIKE),
        "hiking field": lowroad.field(GRID, toward=True, routes=True, **HIKE),
        "solver in degrees": placed(10, 60, 0.25, moves=8, crs="EPSG:4326"),
        "solver past the globe": placed(-240, 60, 120, moves=8, crs="EPSG:4326", cell_size=2),
        "solver in Mercator": placed(0, 8e6, 100, moves=8, crs="EPSG:3857"),
        "solver in feet": placed(2e6, 7e5, 100, crs="EPSG:2264", **HIKE),
    }


def stored_field(store, **keywords):
    """The job of a recorded Dask store."""
    grid = da.from_array(np.tile(GRID, (4, 4)), 8)
    return lowroad.dask.field(grid, [(0, 0), (9, 14)], store=store, nearest=True, **keywords)


def answers_of(stored):
    """All that can be asked of one of those objects, as JSON."""
    answers = {"type": type(stored).__name__, "repr": repr(stored)}
    for name in sorted(RESULT_FIELDS):
        if not callable(value := getattr(stored, name, None)) and value is not None:
            answers[name] = repr(np.asarray(value).tolist())
    if isinstance(stored, lowroad.Solver):
        answers["solve"] = answers_of(stored.solve())
        answers["totals"] = repr(stored.totals([(0, 0, 3, 3), (0, 3, 2, 0)]).tolist())
    if isinstance(stored, lowroad.Field) and stored._tracer is not None:
        answers["route_to"] = answers_of(stored.route_to((2, 3)))
    return answers
