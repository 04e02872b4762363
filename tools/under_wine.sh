#!/bin/sh
# Runs the Windows build as if it were a program of this system, for the tests.
exec setarch --addr-no-randomize wine "$(dirname "$0")/../build/windows/lowroad.exe" "$@"
