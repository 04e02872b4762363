"""Rules that release 0.2 or earlier stored, which left unsaid what now has another default."""

import math
from typing import Any

from . import _native
from ._rules import CheckedRules


def upgraded(rules: CheckedRules, cols: int, has_heights: bool = False) -> CheckedRules:
    """The rules that mean today what these did then, on a grid of so many columns."""
    has_heights |= rules.elevation is not None
    needs_metres = has_heights or rules.unit is not None
    has_diagonals = not set(str(rules.moves).upper().replace(" ", "").split(",")) <= set("4NESW")
    said: dict[str, Any] = {}
    if rules.model is None and not has_diagonals and not needs_metres:
        said["model"] = "cells"
    if rules.z_factor is None and has_heights:
        said["z_factor"] = 1.0
    if rules.cell_size is not None:
        pass
    elif rules.transform is None:
        said["cell_size"] = (1.0, 1.0) if needs_metres else None
    elif rules.crs is None or not _native.is_in_degrees(rules.crs):
        terms = rules.transform
        said["cell_size"] = math.hypot(terms[2], terms[5]), math.hypot(terms[1], terms[4])
    elif rules.wrap is None:
        width = abs(rules.transform[1])
        said["wrap"] = None if abs(width * cols - 360) < width / 4 else False
    return rules._replace(**said)
