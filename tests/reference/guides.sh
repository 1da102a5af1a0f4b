#!/usr/bin/env bash
# Each guide's starting point fails and is mended as docs/porting.md says. Argument: ambicc's folder.
# shellcheck source=tests/scripts/support.sh
source "$(dirname "$0")/../scripts/support.sh"

PATH=$1:$PATH
cd "$source_tree/tests/reference/guides"

# run STATUS WORDS OPTIONS...: builds a program for the checker, and runs it.
run() {
    expect 0 "" ambicc --check "${@:3}" -o "$scratch/program"
    expect "$1" "$2" "$scratch/program"
}

run 1 "sum.cu:12: ambi check: race" sum.cu
run 0 ok --wave=64 sum_ported.cu

run 1 "values[i] is 256, not 94" --wave=32 scan.hip
run 1 "scan.hip:19: ambi check: race" --wave=64 scan.hip
for wave in 32 64; do run 0 ok --wave=$wave scan_ported.hip; done
