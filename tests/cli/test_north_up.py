"""Pictures have north at the top, in whatever order a file keeps its rows and columns."""

from pathlib import Path

import numpy as np
import pytest
from maps import NORTH, SIZE, WEST, frame, raster


@pytest.mark.parametrize(("down", "across"), [(-1, 1), (1, -1), (-1, -1)])
def test_a_flipped_raster_is_drawn_as_its_north_up_twin(lowroad, down, across):
    costs, heights = np.random.default_rng(3).uniform(1, 9, (2, 7, 9)).round(2)
    costs[2, 1:4] = np.nan
    frame("POINT (0.5 0.5)", "POLYGON ((5 0, 8 0, 8 1, 6 1, 6 3, 5 3, 5 0))").to_file("a.gpkg")
    frame("POINT (2.5 6.5)").to_file("b.gpkg")

    def drawings(down, across):
        west, north = WEST + 9 * SIZE * (across < 0), NORTH - 7 * SIZE * (down < 0)
        transform = (SIZE * across, 0, west, 0, -SIZE * down, north)
        raster(costs[::down, ::across], transform=transform)
        raster(heights[::down, ::across], "z.tif", transform=transform)
        line = "g.tif --from a.gpkg --elevation z.tif --slope tobler --moves 8"
        shown = lowroad(f"solve {line} --to b.gpkg --show -o r.txt --image r.png").out
        lowroad(f"field {line} -o f.png --nearest n.png")
        return [shown, *(Path(f"{name}.png").read_bytes() for name in "rfn")]

    assert drawings(down, across) == drawings(1, 1)
