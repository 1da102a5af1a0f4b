#!/usr/bin/env bash
# The BLAS programs call every routine that the dialects are given. Argument: ambicc.
# shellcheck source=tests/scripts/support.sh
source "$(dirname "$0")/../scripts/support.sh"

# A routine is declared once in each program, so a second mention is a call.
for program in "$source_tree"/tests/dialect/programs/blas*.c "$source_tree/tests/dialect/programs/blas.cu"; do
    "$1" -E "$program" | grep -owE 'ambiBlas[A-Za-z0-9]+' | sort | uniq -d
done >"$scratch/called"

mappings=$source_tree/compat/modules/blas/common/ambi/dialect/generated/blas_cuda.h
expect 0 "cublasSgemm " cat "$mappings"
while read -r routine; do
    expect 0 "" grep -qx "$routine" "$scratch/called"
done < <(sed -nE '/_t$|Context/d; s/^#define cublas\w+ (ambiBlas\w+)/\1/p' "$mappings")
