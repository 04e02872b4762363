"""Times a 100 x 100 `lowroad.solve` beside the same call in C++: `./dev bench python`."""

import subprocess
import sys
import timeit

import numpy as np

import lowroad

MOST_OVERHEAD = 0.20


def main(cpp_program: str) -> int:
    rooms = np.random.default_rng(1).integers(0, 100, (100, 100), dtype=np.uint8)
    cpp, python = [], []
    for _ in range(5):
        total, seconds = subprocess.check_output([cpp_program], input=rooms.tobytes()).split()
        if float(total) != lowroad.solve(rooms).total:
            sys.exit("the totals differ")
        cpp.append(float(seconds))
        python.append(min(timeit.repeat(lambda: lowroad.solve(rooms), repeat=20, number=100)) / 100)
    overhead = min(python) / min(cpp) - 1
    print(f"C++ {min(cpp) * 1e6:.1f} us, Python {min(python) * 1e6:.1f} us: {overhead:.1%} more")
    return 0 if overhead <= MOST_OVERHEAD else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
