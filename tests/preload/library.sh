#!/usr/bin/env bash
# libambi_preload.so under LD_PRELOAD, in front of stand-ins for cuBLAS 12 and 13.
# Arguments: the library, the folder of the test's programs, and that of its extensions.
# shellcheck source=tests/scripts/support.sh
source "$(dirname "$0")/../scripts/support.sh"
programs=$2 extensions=("$3"/libpreload_extension_{12,13}.so)
export CUDA_VISIBLE_DEVICES="" # the calls' matrices do not exist

# It is one file, which works from anywhere. LD_PRELOAD cannot hold a path with a space.
cp "$1" "$scratch/libambi_preload.so"
preloaded() { LD_LIBRARY_PATH=$scratch LD_PRELOAD=libambi_preload.so "$@"; }
says_only() { expect 0 "" test "$("${@:2}" 2>&1)" = "$1"; }

expect 1 "" grep -E 'NEEDED.*(cuda|cublas|ambi)' <(readelf --dynamic "$1")
expect 1 "" grep -vE ' (cublas.*@.*|(cudaMalloc\w*@)?libcu(blas|blasLt|dart)\.so\.1[23]|ambi_preload)$' <(nm --dynamic --defined-only "$1")

says_only ok preloaded "$programs/preload_linked_13"
AMBI_PRELOAD_CHECK=often expect 0 "AMBI_PRELOAD_CHECK is ignored: it is 'often'" preloaded "$programs/preload_linked_13"

export AMBI_PRELOAD_SUMMARY=1
says_only ok preloaded "$programs/preload_interpreter" # which never loads cuBLAS
for version in 12 13; do
    expect 0 "made 4 matmul calls: 0 taken, 4 forwarded" preloaded "$programs/preload_linked_$version"
done

# A stand-in refuses the other's handles. The child counts only its own calls.
preloaded "$programs/preload_interpreter" "${extensions[@]}" >"$scratch/summary" 2>&1
for line in '^ok$' 'made 32 matmul calls: 0 taken, 32 forwarded' 'made 0 matmul calls' ' 8 calls +0.0 GFLOP  forwarded: too small' \
    ' 8 calls +1099.5 GFLOP  forwarded: '{'a pedantic math mode','a step of another','ambi cannot run on this device'}; do
    expect 0 "" grep -E "$line" "$scratch/summary"
done
