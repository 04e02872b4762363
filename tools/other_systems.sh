# shellcheck shell=bash disable=SC2154
# The commands of ./dev that build for another system, and test that build here.

# Debian's has too old a C++ library, and conda-forge's 4.0.9 comes with a Binaryen that it cannot use.
# Only Emscripten's own folder goes on the path, so that its Python and Clang do not hide the system's.
need_emscripten() {
  need python3
  local release=3.1.58 compiler=$root/build/conda/emscripten/bin/em++
  install_from_conda emscripten $release
  [[ ! -x $compiler ]] || PATH=$(dirname "$(readlink -f "$compiler")"):$PATH
  printf '%s\n' $release "$(em++ -dumpversion 2>/dev/null)" | sort --version-sort --check=quiet ||
    fail "install Emscripten $release or later, or micromamba, which can fetch it"
}

# What a build for another system compiles in: headers that serve any, and the rest as sources.
lay_out_sources() {
  need_debian
  need "${for_program[@]}" libfast-float-dev
  unpack_sources build/sources geographiclib=geographiclib libpng=libpng1.6 zlib=zlib libyaml=libyaml \
    zstd=libzstd expat=expat libdeflate=libdeflate
  mkdir -p build/sources/include
  ln -sf /usr/include/{CLI,fast_float,fmt,hwy,rapidjson,stb} build/sources/include
}

# run_arm_tests [clang]
run_arm_tests() {
  local preset=arm${1:+-$1}
  need_debian
  need cmake ninja-build g++-aarch64-linux-gnu qemu-user googletest ${1:+clang}
  unpack_foreign arm64 build/arm-libraries "${for_library[@]}"
  build "$preset"
  ctest --preset "$preset" --parallel "$(cores)"
}

run_windows_tests() {
  lay_out_sources
  need g++-mingw-w64-x86-64-posix wine wine64 googletest "${for_python[@]}"
  make_venv .venv tools/requirements.txt
  build release
  build windows
  cmp THIRD-PARTY-NOTICES.txt build/windows/THIRD-PARTY-NOTICES.txt
  # The program looks here for a wheel's GDAL, as it would from Python's Scripts folder.
  [[ -d build/site-packages/rasterio.libs ]] || quietly .venv/bin/python -m pip install --no-deps \
    --platform win_amd64 --only-binary :all: --target build/site-packages rasterio==1.4.4
  # Wine takes names in the locale's encoding. With no server kept up, each run would start one.
  export WINEPREFIX=$root/build/wine WINEDEBUG=-all WINEDLLOVERRIDES=winedbg.exe=d LC_ALL=C.UTF-8
  mkdir -p "$WINEPREFIX"
  trap 'wineserver --kill || true' EXIT
  wineserver --persistent || true
  # Wine needs fixed addresses, on which a heap that is placed at random now and then lands.
  local steady=(setarch --addr-no-randomize)
  "${steady[@]}" wineboot </dev/null >"$WINEPREFIX/boot.log" 2>&1
  "${steady[@]}" ctest --preset windows --parallel "$(cores)"
  LOWROAD_PROGRAM=$root/build/release/lowroad run_pytest tests/windows
  # The rest load GDAL hundreds of times, at a second each, or hold Wine itself to a bound on memory.
  LOWROAD_PROGRAM=$root/tools/under_wine.sh run_pytest -m "not unix" \
    tests/cli/test_{agents,classroom,generate,grid_files,lanes,large_files,misreads,outputs}.py \
    tests/cli/test_{process,ros_maps,search_commands,terminal,tiled_maps,warnings}.py
}

build_web() {
  lay_out_sources
  need googletest
  need_emscripten
  build web --target engine "$@"
}

# serve_web [PORT]
serve_web() {
  build_web
  say "the playground is at http://127.0.0.1:${1:-8000}/ until Ctrl-C"
  exec python3 -m http.server --bind 127.0.0.1 --directory web "${1:-8000}" >&2
}

need_browser() {
  need chromium "${for_python[@]}"
  make_venv .venv tools/requirements.txt
}

# run_web_tests [--build-only]
run_web_tests() {
  build_web kernel_test
  [[ ${1:-} != --build-only ]] || return 0
  cmp THIRD-PARTY-NOTICES.txt web/built/THIRD-PARTY-NOTICES.txt
  need_browser
  build release
  ctest --preset web
  LOWROAD_PROGRAM=$root/build/release/lowroad run_pytest tests/web
}

run_web_benchmark() {
  build_web
  need_browser
  python3 -m http.server --bind 127.0.0.1 --directory web 8351 >/dev/null 2>&1 &
  trap 'kill $!' EXIT
  .venv/bin/python bench/playground.py http://127.0.0.1:8351/
}
