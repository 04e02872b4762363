# shellcheck shell=bash disable=SC2154
# ./dev lint

# The project's files that match the patterns, whether or not this is a Git checkout.
sources() {
  local pattern
  for pattern in "$@"; do
    find bench cli examples fuzz include python qgis r/src src tests web -name "$pattern"
  done
}

# as_one NAME SOURCE...: writes a source that includes them all, and prints its path.
as_one() {
  local source
  for source in "${@:2}"; do
    # Each fuzzer has functions of these names.
    printf '#undef %s\n#define %s %s\n' fuzz_one fuzz_one "$(basename "$source" .cpp)" \
      LLVMFuzzerTestOneInput LLVMFuzzerTestOneInput "run_$(basename "$source" .cpp)"
    echo "#include \"$root/$source\""
  done >"build/lint/$1.cpp"
  echo "build/lint/$1.cpp"
}

# What that build leaves out: the fuzzers, which borrow a neighbour's flags, and the code for other
# systems and hosts.
tidy_the_rest() {
  local flags=(-std=c++20 -Iinclude -Isrc -Ibuild/lint/generated -isystem build/sources/include) web mingw
  read -ra web < <(em++ --cflags -fwasm-exceptions -msimd128)
  mingw=$(dirname "$(x86_64-w64-mingw32-g++-posix -print-libgcc-file-name)")/include/c++
  quietly clang-tidy -p build/lint --quiet "$(as_one fuzzers fuzz/*.cpp)"
  quietly clang-tidy --quiet "$(as_one windows src/platform/{,files/}windows/*.cpp)" -- "${flags[@]}" \
    --target=x86_64-w64-mingw32 -isystem "$mingw" -isystem "$mingw/x86_64-w64-mingw32"
  quietly clang-tidy --quiet "$(as_one hosts qgis/*.cpp r/src/*.cpp)" -- "${flags[@]}" -DLOWROAD_VERSION='""' \
    -isystem /usr/share/R/include -isystem /usr/lib/R/site-library/cpp11/include
  # An older one cannot read Emscripten's C++ library.
  quietly clang-tidy-16 --quiet "$(as_one web web/engine/*.cpp src/platform/{,files/}web/*.cpp)" -- \
    "${flags[@]}" "${web[@]}"
}

# lintr knows of names in other files only from an installed package, so R CMD check covers those.
lint_r() {
  LC_ALL=C.UTF-8 Rscript -e 'options(lintr.linter_file = normalizePath("r/.lintr"))' \
    -e 'found <- c(lintr::lint_package("r"), lintr::lint_dir("bench"))' \
    -e 'for (fault in found) print(fault); quit(status = length(found) > 0)'
}

# lint [--install-only]
lint() {
  need "${for_tests[@]}" g++-mingw-w64-x86-64-posix libbenchmark-dev clang-format \
    clang-tidy clang-tidy-16 shellcheck eslint node-typescript r-cran-lintr r-cran-cpp11
  need_from_conda actionlint
  need_emscripten
  lay_out_sources
  make_venv .venv tools/requirements.txt
  [[ ${1:-} != --install-only ]] || return 0
  sources '*.cpp' '*.hpp' | xargs clang-format --dry-run --Werror
  shellcheck --external-sources dev .ci/run tools/*.sh
  actionlint .github/workflows/*.yml
  .venv/bin/ruff format --check .
  .venv/bin/ruff check .
  .venv/bin/mypy
  lint_r
  # Debian keeps its modules here, where a Node from elsewhere would not look.
  NODE_PATH=/usr/share/nodejs /usr/bin/eslint --format unix web/js
  tsc --project web
  configure lint
  # It reads each part as one file, as the build does. One by one, the headers take four times as long.
  run-clang-tidy -p build/lint -quiet -j "$(cores)" "^$root/(build/lint/.*/Unity|src|examples|bench)/" \
    >build/lint/tidy.log 2>&1 || {
    grep -A3 -E 'error|warning:' build/lint/tidy.log >&2
    fail "clang-tidy found faults; build/lint/tidy.log has them all"
  }
  tidy_the_rest
}
