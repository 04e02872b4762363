# shellcheck shell=bash disable=SC2154
# The commands of ./dev that build and test lowroad inside QGIS and R.

for_qgis=(qgis python3-qgis python3-pytest xvfb xauth)
for_r=(r-base-core make r-cran-cpp11 r-cran-knitr r-cran-markdown r-cran-sf r-cran-terra r-cran-testthat)

# Prints the zip's path.
build_plugin() {
  lay_out_sources
  need g++-mingw-w64-x86-64-posix python3
  build qgis
  build windows --target lowroad_program
  python3 qgis/make_zip.py build/qgis build/windows dist
}

# run_qgis_tests [PYTEST'S FLAGS]. They run in the Python that QGIS uses.
run_qgis_tests() {
  need "${for_qgis[@]}"
  LOWROAD_PLUGIN=$root/$(build_plugin)
  export LOWROAD_PLUGIN
  xvfb-run --auto-servernum --server-args='-screen 0 1400x900x24' \
    /usr/bin/python3 -m pytest --tb=short -p no:cacheprovider tests/qgis "$@"
}

# Runs R, which compiles a copy of the sources under $scratch. With the compiler of the other
# builds, and paths that count from there, a compiler cache already has most files.
run_r() {
  echo "CXX20 = ${CXX:-c++}" >"$scratch/Makevars"
  R_MAKEVARS_USER=$scratch/Makevars TMPDIR=$scratch CCACHE_BASEDIR=$scratch CMAKE_GENERATOR=Ninja \
    CMAKE_BUILD_PARALLEL_LEVEL=$(cores) LC_ALL=C.UTF-8 env --chdir="$scratch" R CMD "$@"
}

# Prints the tarball's path. Its vignette is run, so the package is compiled on the way.
build_r_tarball() {
  need "${for_program[@]}" "${for_r[@]}"
  scratch=$(mktemp -d)
  trap 'rm -rf "$scratch"' EXIT
  quietly run_r build "$root/r"
  mkdir -p dist
  cp "$scratch"/lowroad_*.tar.gz dist
  echo "dist/$(basename "$scratch"/lowroad_*.tar.gz)"
}

run_r_tests() {
  build_r_tarball >/dev/null
  build release
  # The second stops it from asking the package repositories what depends on what.
  echo 'options(repos = character())' >"$scratch/Rprofile"
  LOWROAD_PROGRAM=$root/build/release/lowroad R_PROFILE_USER=$scratch/Rprofile _R_CHECK_TESTS_NLINES_=0 \
    run_r check --no-manual "$scratch"/lowroad_*.tar.gz
  ! grep -E '^Status:.*(ERROR|WARNING)' "$scratch/lowroad.Rcheck/00check.log" || fail "R CMD check found faults"
  grep 'FAIL 0 | WARN 0 | SKIP 0' "$scratch/lowroad.Rcheck/tests/testthat.Rout" | tail -n 1
}

# Installs it in build/r-library, for the peers benchmark.
install_r_package() {
  build_r_tarball >/dev/null
  mkdir -p build/r-library
  quietly run_r INSTALL --library="$root/build/r-library" "$scratch"/lowroad_*.tar.gz
}
