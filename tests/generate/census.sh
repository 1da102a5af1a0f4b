#!/usr/bin/env bash
# Each runtime, driver and device function in a vendor's installed headers is supplied to its dialect on the other back ends, or
# refused with advice. Arguments: ambi-generate, a C++ compiler, CUDA or HIP, and the SDK's include folder.
# shellcheck source=tests/generate/support.sh
source "$(dirname "$0")/support.sh"
dialect=$3 sdk=$4

if [[ $dialect == CUDA ]]; then
    runtime=(cuda_runtime_api.h) prefix=cuda
    internal='_[a-zA-Z].*|__[A-Z].*|.*_(impl|helper)|__(cmath|cuda|libcpp|is(finite|inf|nan)|signbit).*'
    device=(crt/{device_functions,math_functions,sm_70_rt,sm_80_rt}.h sm_{20,30,32,61}_intrinsics.h cuda_{fp16,bf16}.h)
else
    runtime=(hip/hip_runtime_api.h) prefix=hip
    internal='__(hip_hc_|clamp_01|reduce_op).*|.*_workaround'
    device=(hip/amd_detail/amd_{device_functions,warp_functions,warp_sync_functions,hip_atomic,hip_fp16}.h)
fi

# The names that stand before the first parenthesis of a declaration with one of these specifiers.
functions_in() {
    local specifiers=$1 header
    for header in "${@:2}"; do
        [[ ! -e $sdk/$header ]] || cpp -fpreprocessed -P -w "$sdk/$header" 2>/dev/null || true
    done | tr '\n' ' ' | grep -oP "(?:$specifiers)[\w\s*:]*?\b\K[_a-z]\w*(?=\s*\()" | sort -u
}

generate --header-names=listed
sed -nE "s/^DECLARED\($dialect, \"([^\"]+)\".*/\1/p" listed >supplied
printf '#include <math.h>\n#include <stdio.h>\n#include <string.h>\n' | "$compiler" -E -dD -x c++ - | grep -oE '\w+' >>supplied
sort -u -o supplied supplied
advised=$(sed -n '/^static const Feature assemblies/q; s/^ *\.names = "\(.*\)"},$/\1/p' tools/source/generated/lacks.h |
    sed 's/\\\\/\\/g' | paste -sd '|')

# count KIND: reads the names.
count() {
    cat >names
    comm -23 names supplied >lacking
    echo "$dialect's $1 functions: $(wc -l <names), of which $(comm -12 names supplied | wc -l) are supplied"
    (($(wc -l <names) > 100)) || { echo "FAILED: too few were found in $sdk" && exit 1; }
    ! grep -vxP "$advised" lacking || { echo "FAILED: these are neither supplied nor refused with advice" && exit 1; }
}

count runtime < <(functions_in 'CUDARTAPI|hipError_t' "${runtime[@]}" | grep "^${prefix}[A-Z]")
count device < <(functions_in '__device__|_DECL_\w*|__device_builtin__' "${device[@]}" | grep -vxE "$internal")
[[ $dialect != CUDA ]] || count driver < <(functions_in CUDAAPI cuda.h | grep '^cu[A-Z]' | sed -E 's/(_v[0-9]|_pt[a-z]+)+$//' | sort -u)
