#!/usr/bin/env bash
# No function that is compiled for AVX may be offered to the linker, which could give it to a processor that lacks
# those instructions. Arguments: the objects of the cpu family.
set -euo pipefail

checked=0
for object in "$@"; do
    [[ $object == */cpu_@(avx*|portable).cpp.o ]] || continue
    symbols=$(nm --demangle "$object")
    if grep ' [TW] ' <<<"$symbols"; then
        echo "FAILED: $object shares those functions with other files"
        exit 1
    fi
    checked=$((checked + 1))
done
((checked > 0))
