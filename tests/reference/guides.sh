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

expect 1 "[warp-synchronous]" ambi-port sum.cu
run 1 "sum.cu:16: ambi check: race" sum.cu
expect 0 "0 findings" ambi-port sum_ported.cu
run 0 ok --wave=64 sum_ported.cu

expect 1 "[wave-size] 4 findings" ambi-port scan.hip
run 1 "values[i] is" --wave=32 scan.hip
run 1 "of totals, 16 bytes of shared memory" --wave=64 scan.hip
expect 0 "0 findings" ambi-port scan_ported.hip
for wave in 32 64; do run 0 ok --wave=$wave scan_ported.hip; done

cp transpose.cu "$scratch"
expect 0 "0 findings" ambi-port "$scratch/transpose.cu"
expect 0 "" ambi-port --write "$scratch/transpose.cu"
expect 1 "" grep cuda "$scratch/transpose.cu"
run 0 ok --wave=64 "$scratch/transpose.cu"
