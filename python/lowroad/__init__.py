"""Exact least-cost routes on grids.

Totals are exact for the moves chosen. With `moves="any"` they are close to the true distance.

>>> import lowroad
>>> route = lowroad.solve([[1, 9, 1], [1, 1, 1]])
>>> route.total, route.cells.tolist()
(4.0, [[0, 0], [1, 0], [1, 1], [1, 2]])
>>> lowroad.lanes([0, 1, 2, 3, 0]).changes
2
"""

from . import _native
from ._field import Corridor, Field, corridor, field
from ._lanes import LaneRoute, Track, lanes
from ._native import Cancelled
from ._read import read
from ._route import NoRoute, Route
from ._rules import Rules
from ._solve import route_through_array, solve
from ._solver import LiveField, Solver

__version__: str = _native.version

__all__ = [
    "Cancelled",
    "Corridor",
    "Field",
    "LaneRoute",
    "LiveField",
    "NoRoute",
    "Route",
    "Rules",
    "Solver",
    "Track",
    "corridor",
    "field",
    "lanes",
    "read",
    "route_through_array",
    "solve",
]

# Tracebacks and pickles then use the names that are there to stay.
for _name in __all__:
    globals()[_name].__module__ = __name__
