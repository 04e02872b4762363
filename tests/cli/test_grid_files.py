"""Arrays and images read as NumPy and Pillow read them."""

import io
import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

GRID = np.array([[3, 0, 100], [7, 1, 2]])


@pytest.mark.parametrize(
    "kind", ["?", "u1", "i1", "u2", "i2", "u4", "i4", "u8", "i8", "f2", "f4", "f8", "g"]
)
@pytest.mark.parametrize(("end", "order", "version"), [("<", "C", 1), (">", "F", 2), ("<", "F", 3)])
def test_npy_of_every_type_order_and_version(costs_in, kind, end, order, version):
    grid = GRID.astype(end + kind, order=order)
    with open("grid.odd", "wb") as file:
        np.lib.format.write_array(file, grid, (version, 0))
    assert costs_in("grid.odd", grid.shape, "--wall none").tolist() == grid.tolist()


def test_half_floats_keep_their_walls_and_smallest_values(costs_in):
    grid = np.array([[np.inf, 6e-8, 65504, 0.1]], "f2")
    np.save("grid.npy", grid)
    assert costs_in("grid.npy", grid.shape).tolist() == grid.tolist()


def test_a_large_array_reads_the_same_from_a_pipe(lowroad):
    np.save("grid.npy", np.random.default_rng(1).random((300, 300)))
    assert lowroad("solve -", Path("grid.npy").read_bytes()).out == lowroad("solve grid.npy").out


@pytest.mark.parametrize("write", [repr, str, lambda grid: str(grid.tolist())])
def test_printed_arrays(costs_in, write):
    grid = np.arange(80, dtype="f4").reshape(2, 40) / 4
    Path("grid.txt").write_text(write(grid))
    assert costs_in("grid.txt", grid.shape).tolist() == grid.tolist()


@pytest.mark.parametrize("shape", [(3, 4), (5, 1), (1, 5)])
def test_savetxt_reads_back_bit_for_bit(costs_in, shape):
    grid = np.random.default_rng(1).random(shape)
    np.savetxt("grid.txt", grid, header="made with seed 1", footer="the end")
    assert costs_in("grid.txt", shape).tolist() == grid.tolist()


@pytest.mark.parametrize("ending", ["txt", "csv", "npy", "asc"])
def test_a_written_field_reads_back(lowroad, costs_in, ending):
    lowroad(f"field - -o out.{ending}", "0.1 0.2 #\n1e20 # 1")
    assert costs_in(f"out.{ending}", (2, 3)).tolist() == [
        [0.1, 0.1 + 0.2, np.inf],
        [1e20, np.inf, np.inf],
    ]


def test_colour_is_brightness_and_transparency_a_wall(lowroad, costs_in):
    pixels = [[(255, 0, 0, 255), (255, 255, 255, 1), (9, 9, 9, 0), (0, 0, 0, 255)]]
    Image.fromarray(np.array(pixels, "u1")).save("image.png")
    assert costs_in("image.png", (1, 4)).tolist() == [[76, 255, np.inf, 0]]
    assert "--wall 0" in lowroad("info image.png").err
    assert lowroad("info image.png --wall 0").err == ""


@pytest.mark.parametrize("kind", ["png", "ppm", "npy"])
def test_a_file_cut_anywhere_is_refused(lowroad, kind):
    file, grid = io.BytesIO(), GRID.astype("u1")
    np.save(file, grid) if kind == "npy" else Image.fromarray(grid).save(file, kind)
    for size in range(7, len(file.getvalue()), 5):
        assert "cut short" in lowroad("solve -", file.getvalue()[:size], status=2).err


def test_a_png_that_lies_is_refused(lowroad):
    Image.fromarray(GRID.astype("u1")).save("image.png")
    sound = Path("image.png").read_bytes()
    header = b"IHDR" + struct.pack(">II", 900_000, 900_000) + sound[24:29]
    huge = sound[:12] + header + struct.pack(">I", zlib.crc32(header)) + sound[33:]
    assert "900000 x 900000" in lowroad("solve -", huge, status=2).err
    flipped = sound[:45] + bytes([sound[45] ^ 1]) + sound[46:]
    assert "corrupt" in lowroad("solve -", flipped, status=2).err


@pytest.mark.parametrize("line", ["solve - --image", "field - -o", "corridor - -o"])
def test_pictures_are_pngs_of_the_grids_shape(lowroad, line):
    lowroad(f"{line} out.png --no-legend", "1 # 1 1\n1 1 5 1")
    with Image.open("out.png") as picture:
        assert picture.width == 2 * picture.height >= 300
        assert max(picture.getpixel((picture.width * 3 // 8, picture.height // 4))) < 40
