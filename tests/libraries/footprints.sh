#!/usr/bin/env bash
# The checker knows what each library's calls read and write. The argument is ambicc.
# shellcheck source=tests/scripts/support.sh
source "$(dirname "$0")/../scripts/support.sh"
ambicc=$1
cd "$scratch"

expect 0 "" "$ambicc" --check -Wall -Wextra -Werror "$source_tree/tests/libraries/footprints.c" -o program
expect 0 "" ./program none
for call in axpy gemv gemm gemm_batched syrk trsv gbmv geam fft potrf spmv all_reduce; do
    if ./program $call >output 2>&1 || ! grep -q "ambi check:" output; then
        echo "FAILED: the checker missed the overrun of $call" && cat output && exit 1
    fi
done
