# shellcheck shell=bash disable=SC2154
# ./dev lint

# The project's files that match the patterns, whether or not this is a Git checkout.
sources() {
  local pattern
  for pattern in "$@"; do
    find bench cli examples fuzz include python src tests web -name "$pattern"
  done
}

# Debian does not have it, and conda-forge does.
check_workflows() {
  local PATH=$PATH:$root/build/actionlint/bin
  if ! command -v actionlint >/dev/null; then
    command -v micromamba >/dev/null || fail "install actionlint, or micromamba, which can fetch it"
    quietly micromamba create --yes --prefix "$root/build/actionlint" --channel conda-forge actionlint
  fi
  actionlint .github/workflows/*.yml
}

# run_tidy PRESET PATTERN: on the matching sources of that build, with the headers that they include.
run_tidy() {
  run-clang-tidy -p "build/$1" -quiet -j "$(cores)" "${@:2}" >"build/$1/tidy.log" 2>&1 || {
    grep -A3 -E 'error|warning:' "build/$1/tidy.log" >&2
    fail "clang-tidy found faults; build/$1/tidy.log has them all"
  }
}

lint() {
  need "${for_tests[@]}" libbenchmark-dev clang-format clang-tidy shellcheck eslint node-typescript
  make_venv .venv tools/requirements.txt
  sources '*.cpp' '*.hpp' | xargs clang-format --dry-run --Werror
  shellcheck --external-sources dev .ci/run tools/*.sh
  check_workflows
  .venv/bin/ruff format --check .
  .venv/bin/ruff check .
  .venv/bin/mypy
  /usr/bin/eslint --format unix web/js
  tsc --project web
  configure lint
  run_tidy lint "^$root/(build/lint/.*/Unity|src|examples|bench)/"
}
