#!/usr/bin/env bash
# The headers, as generated from today's tables, still give each dialect every name that was released.
# shellcheck source=tests/generate/support.sh
source "$(dirname "$0")/support.sh"

awk '!/^#/ { for (i = 2; i <= NF; i++) print $1, $i }' "$source_tree/tests/generate/released_names.txt" | sort >released

nothing_is_gone() {
    generate
    generate --header-names=listed
    sed -nE 's/^DECLARED\((\w+), "([^"]+)".*/\1 \2/p' listed | sort -u | comm -13 - released | sed 's/^/gone: /' | tee gone
    [[ ! -s gone ]]
}

expect 0 "" nothing_is_gone

# A deleted row is noticed, whichever table held it.
sed -i '/ambiStreamGetPriority/d' include/ambi/api.def
sed -i '/nvtxRangePop/d; /^FORWARD(hip/d' compat/modules/nvtx/module.def
rm compat/modules/nvtx/hip/{,rocprofiler-sdk-roctx/}roctx.h
expect 1 "" nothing_is_gone
for name in "AMBI ambiStreamGetPriority" "CUDA cudaStreamGetPriority" "CUDA nvtxRangePop" "HIP roctx.h"; do
    expect 0 "$name" cat gone
done
