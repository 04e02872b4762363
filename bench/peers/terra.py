"""Times the R package beside terra's costDist. terra.R makes the calls."""

import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

import numpy as np

from .report import digits, markdown
from .workloads import Workload


class Row(NamedTuple):
    ours: float
    theirs: float
    #: The largest relative difference between the two fields.
    difference: float

    @property
    def agrees(self) -> bool:
        return self.difference <= 1e-5


def compare(work: Workload) -> Row:
    with tempfile.NamedTemporaryFile() as cells:
        work.grid.astype(np.float64).tofile(cells.name)
        script = Path(__file__).with_suffix(".R")
        words = ["Rscript", str(script), cells.name, *map(str, work.grid.shape)]
        return Row(*map(float, subprocess.check_output(words).split()))


def table(rows: dict[str, Row]) -> str:
    """In Markdown."""
    lines = [["milliseconds from R", "lr_field", "costDist", "times as fast"]]
    for name, row in rows.items():
        lead = digits(row.theirs / row.ours) if row.agrees else "answer differs"
        lines.append([name, digits(row.ours * 1e3), digits(row.theirs * 1e3), lead])
    return markdown(lines)
