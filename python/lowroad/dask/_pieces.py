"""A box of a Dask array, as the parts of its chunks that a task can join."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._plan import Box

#: Rows of parts, each of which is a chunk and the first and the end of its rows and its columns.
Pieces: TypeAlias = list[list[tuple[Any, ...]]]


class Chunks:
    """Slicing the array would take several tasks for each box, and this takes none."""

    def __init__(self, array: Any) -> None:
        self._chunks = array.to_delayed()
        self._tops, self._lefts = (np.cumsum((0, *sizes)) for sizes in array.chunks)

    def pieces_of(self, box: Box) -> Pieces:
        """For a delayed call, which will get the chunks' values."""
        across = _stretches(self._lefts, box.left, box.right)
        return [
            [(self._chunks[row, col], *rows, *cols) for col, *cols in across]
            for row, *rows in _stretches(self._tops, box.top, box.bottom)
        ]


def _stretches(edges: NDArray[np.int64], first: int, end: int) -> list[tuple[int, int, int]]:
    stretches = []
    while first < end:
        place = first % int(edges[-1])
        chunk = int(np.searchsorted(edges, place, "right")) - 1
        inset, count = place - int(edges[chunk]), min(end - first, int(edges[chunk + 1]) - place)
        stretches.append((chunk, inset, inset + count))
        first += count
    return stretches


def joined(pieces: Pieces) -> NDArray[Any]:
    """The box's values."""
    return np.block(
        [
            [chunk[top:bottom, left:right] for chunk, top, bottom, left, right in row]
            for row in pieces
        ]
    )
