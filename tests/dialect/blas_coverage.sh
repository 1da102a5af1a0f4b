#!/usr/bin/env bash
# The BLAS programs call every routine that the dialects are given.
# shellcheck source=tests/scripts/support.sh
source "$(dirname "$0")/../scripts/support.sh"

mappings=$source_tree/compat/modules/blas/common/ambi/dialect/generated/blas_cuda.h
expect 0 "cublasSgemm " cat "$mappings"
while read -r routine; do
    expect 0 "" grep -qE "(ROUTINE|BLAS)\($routine\)" "$source_tree"/tests/dialect/programs/blas*.h
done < <(sed -nE '/_t$|Context/d; s/^#define cublas(\w+) ambiBlas.*/\1/p' "$mappings")
