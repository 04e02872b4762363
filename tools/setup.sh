# shellcheck shell=bash
# How ./dev gets what it needs. Nothing here reads standard input or writes to standard output.

say() { echo "dev: $*" >&2; }

fail() {
  say "$@"
  exit 2
}

cores() { nproc 2>/dev/null || getconf _NPROCESSORS_ONLN; }

# Runs a command, and shows what it printed only if it fails.
quietly() {
  local log
  log=$("$@" 2>&1 </dev/null) && return
  echo "$log" >&2
  fail "failed: $*"
}

is_debian() { command -v apt-get >/dev/null && command -v dpkg-query >/dev/null; }

need_debian() { is_debian || fail "this command needs Debian or one of its kin"; }

# Installs whichever of the named Debian packages are missing.
need() {
  if ! is_debian; then
    say "this needs your system's packages for what Debian calls: $*"
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query --show --showformat='${db:Status-Status} ' "$package" 2>/dev/null) =~ (^| )installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  if ((EUID != 0)); then
    command -v sudo >/dev/null || fail "first run this as root: apt-get install ${missing[*]}"
    as_root=(sudo)
  fi
  say "installing the missing packages: ${missing[*]}"
  # One unreachable source must not stop an install that the others can serve.
  "${as_root[@]}" apt-get update -qq </dev/null >&2 || true
  quietly "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install --yes --no-install-recommends "${missing[@]}"
}

# make_venv FOLDER REQUIREMENTS: a Python environment, made afresh when its requirements change.
make_venv() {
  cmp --silent "$2" "$1/requirements.txt" && "$1/bin/python" -c '' 2>/dev/null && return
  say "installing $2 into $1"
  quietly python3 -m venv --clear "$1"
  quietly "$1/bin/python" -m pip install --requirement "$2"
  cp "$2" "$1/requirements.txt"
}

# unpack_foreign ARCHITECTURE FOLDER PACKAGE...: unpacks another architecture's packages into a
# folder. The package lists are private, so the system's own stay as they are.
unpack_foreign() {
  local folder=$PWD/$2 archive
  [[ -e $folder/unpacked ]] && return
  say "unpacking the $1 builds of: ${*:3}"
  mkdir -p "$folder/lists/partial" "$folder/cache"
  local apt=(apt-get -o "APT::Architecture=$1" -o "APT::Architectures=$1"
    -o "Dir::State::Lists=$folder/lists" -o "Dir::Cache=$folder/cache" -o Dir::State::status=/dev/null)
  quietly "${apt[@]}" update
  quietly env --chdir="$folder" "${apt[@]}" download "${@:3}"
  for archive in "$folder"/*.deb; do dpkg-deb --extract "$archive" "$folder"; done
  touch "$folder/unpacked"
}
