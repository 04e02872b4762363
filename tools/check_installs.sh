#!/usr/bin/env bash
# Installs lowroad each way that users do, outside the checkout, and runs both jobs from there.
# It uses the build and the environment that `./dev test` leaves.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck source=tools/setup.sh
source "$root/tools/setup.sh"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
unset PYTHONPATH

expect() {
  [[ $2 == "$1" ]] || fail "expected '$1', but got '$2'"
}

check_program() {
  printf '1 9 1\n1 1 1\n' >dungeon.txt
  expect "Total danger = 4" "$("$1" solve dungeon.txt | tail -n 1)"
  expect 2 "$("$1" lanes <<<'0 1 2 3 0')"
  # It was built without GDAL, and finds the system's.
  "$1" field dungeon.txt --from 0,0 -o field.tif
  expect 4 "$(gdallocationinfo -valonly field.tif 2 1)"
}

check_examples() {
  quietly cmake -S examples -B "$1" -G Ninja "$2"
  quietly cmake --build "$1"
  quietly ctest --test-dir "$1" --no-tests=error --output-on-failure
}

say "cmake --install, moved to another prefix, and find_package"
cp -r "$root/examples" .
quietly cmake --install "$root/build/test" --prefix first-prefix
mv first-prefix prefix
check_program prefix/bin/lowroad
[[ -s prefix/share/man/man1/lowroad.1 ]] || fail "the man page was not installed"
cmp "$root/THIRD-PARTY-NOTICES.txt" prefix/share/doc/lowroad/THIRD-PARTY-NOTICES.txt
check_examples found "-DCMAKE_PREFIX_PATH=$scratch/prefix"

say "add_subdirectory"
check_examples nested "-DLOWROAD_SOURCES=$root"

say "a wheel, built from the source distribution"
quietly "$root/.venv/bin/python" -m build --sdist --outdir dist "$root"
mkdir sdist
tar --extract --strip-components=1 --directory sdist --file dist/*.tar.gz
quietly python3 -m venv venv
# With the compiler, layout and flags of build/test, a compiler cache already has most files.
CXX=${CXX:-c++} CCACHE_BASEDIR=$scratch/sdist \
  quietly venv/bin/python -m pip wheel --no-deps --wheel-dir plain \
  --config-settings build-dir=build/test \
  --config-settings "cmake.define.LOWROAD_WERROR=${LOWROAD_WERROR:-OFF}" ./sdist
repair_wheel plain/*.whl dist
[[ $(echo dist/*.whl) == *-cp311-abi3-manylinux* ]] || fail "the wheel is not for the stable ABI"
quietly env PATH="$scratch/venv/bin" python -m pip install --only-binary :all: dist/*.whl pytest
quietly env PATH="$scratch/venv/bin" python -m pytest -p no:cacheprovider "$root/tests/wheel"
check_program venv/bin/lowroad
needed=$(readelf --dynamic venv/bin/lowroad venv/lib/*/site-packages/lowroad/*.so)
[[ ! $needed =~ lib(hwy|fmt|gdal|GeographicLib|expat|yaml-0|zstd|deflate|isal)\.so ]] || fail "the wheel needs ${BASH_REMATCH[0]} at run time"

say "the same wheel with its dask extra"
quietly venv/bin/python -m pip install --no-compile "$(echo dist/*.whl)[dask]"
expect 4.0 "$(venv/bin/python -c 'import lowroad.dask
print(lowroad.dask.field([[1, 9, 1], [1, 1, 1]], (0, 0)).totals[1, 2].compute())')"

say "the same wheel with its geo extra, and none of the system's GDAL"
export LOWROAD_GDAL=wheel
! venv/bin/lowroad info field.tif 2>/dev/null || fail "the system's GDAL is still in use"
quietly venv/bin/python -m pip install --no-compile "$(echo dist/*.whl)[geo]"
PATH=$scratch/venv/bin:$PATH venv/bin/python examples/landscape.py
venv/bin/lowroad links resistance.tif cores.shp --pairs tree --moves 8 -o links.gpkg \
  --burn roads.gpkg=9 --mosaic mosaic.tif --within 500
# The wheels hold a newer GDAL than Debian's, so the tests of what it writes run on that too.
LOWROAD_PROGRAM=$scratch/venv/bin/lowroad quietly "$root/.venv/bin/python" -m pytest -n "$(cores)" \
  -p no:cacheprovider -k "not does_not_fit" "$root"/tests/cli/test_{burning,links}.py
expect "5 0.0 6" "$(venv/bin/python -c 'import geopandas, lowroad, lowroad.geo
zones = lowroad.geo.field("resistance.tif", "cores.shp", catchments=True).catchments
print(len(geopandas.read_file("links.gpkg")), lowroad.read("mosaic.tif").min(), len(zones))')"

# Only a wheel uses the stable ABI, so the package's own tests run on it too.
LOWROAD_PROGRAM=$scratch/venv/bin/lowroad quietly venv/bin/python -m pytest -p no:cacheprovider \
  "$root"/tests/python/test_{arrays,search,threads,tracks}.py "$root/tests/release"
