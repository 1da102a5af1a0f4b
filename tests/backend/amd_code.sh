#!/usr/bin/env bash
# Reads AMD's machine code for what no test without a card could see: atomics that are safe on every kind of memory,
# cache hints that pass the caches, and a clock that does not wrap. Arguments: ambicc's folder, "hip", architectures.
# shellcheck source=tests/scripts/ambicc_support.sh
source "$(dirname "$0")/../scripts/ambicc_support.sh"
shift 2

code_of() { sed -n "/^$1:/,/^\.Lfunc_end/p" "$assembly"; }
fail() { code_of "$1" && echo "FAILED: $1 in $dialect source for $target $2" && exit 1; }
has() { grep -qE "$2" <(code_of "$1") || fail "$1" "lacks $2"; }
lacks() { has "$1" s_endpgm && if grep -qE "$2" <(code_of "$1"); then fail "$1" "has $2"; fi; }

judge_atomics() {
    # gfx94x and later have a native addition that is safe within the device.
    [[ $target != gfx90a && $target != gfx11* ]] || lacks addFloat 'atomic_add_f32'
    [[ $target != gfx90a ]] || lacks addDoubleForHost 'atomic_add_f64'
    [[ $target != gfx90a && $target != gfx94* ]] || has addUnsafely 'atomic_add_f32'
    lacks addInteger cmpswap
    # An older clang gives HIP source HIP's own instructions, as hipcc does.
    [[ $dialect != hip ]] || ((clang_major >= 22)) || return 0
    has orForHost cmpswap
    has maxForHost cmpswap
    lacks increment atomic_inc
}

judge_cache_hints() {
    local device=' (glc|sc1|scope:SCOPE_(DEV|SYS))' host=' (glc|sc0 sc1|scope:SCOPE_SYS)'
    has pollDevice "_load_(dword|b32).*$device"
    has pollHost "_load_(ushort|u16|d16_b16).*$host"
    has pollVector "_load_(dwordx4|b128).*$device"
    [[ $target == gfx94* || $target == gfx95* || $target == gfx12* ]] || return 0 # the others write through
    has storeTwice "_store_(dword|b32).*$host"
    has storeTwice "_store_(dword|b32).*offset:4.*$device"
}

for dialect in ambi cuda hip; do
    rm -f ./*.s
    expect 0 "" ambicc --dialect=$dialect "${@/#/--offload-arch=}" -save-temps -c "$source_tree/tests/backend/device_code.cu"
    for target; do
        assembly=$(echo ./*amdhsa-"$target".s)
        clang_major=$(sed -nE 's/.*clang version ([0-9]+).*/\1/p; T; q' "$assembly")
        judge_atomics
        judge_cache_hints
        [[ $target != gfx1[01]* ]] || lacks readClocks SHADER_CYCLES
    done
done

# The planner goes by the card, so a target that serves a whole family needs that family's matrix unit.
if ((clang_major >= 22)); then
    cat >generic.cu <<'SOURCE'
#include <ambi/tile.h>
#ifdef __HIP_DEVICE_COMPILE__
static_assert(ambi::nativeMatrixInstruction != ambi::MatrixInstruction::None, "a matrix unit");
#endif
SOURCE
    expect 0 "" ambicc --offload-arch=gfx9-4-generic,gfx11-generic,gfx12-generic -c generic.cu
fi

# Marks reach a ROCTx that the linker has dropped, or never saw.
mkdir lib
printf '#include <stdio.h>\nvoid roctxMarkA(const char *text) { printf("marked %%s\\n", text); }\n' >roctx.c
for name in libroctx64.so.4 librocprofiler-sdk-roctx.so.1; do cc -shared -fPIC roctx.c -o lib/$name; done
printf '#include <nvtx3/nvToolsExt.h>\nint main() { nvtxMarkA("here"); }\n' >marks.cpp
expect 0 "" ambicc marks.cpp -Wl,--as-needed -lnvToolsExt -o marks
expect 0 "marked here" env LD_LIBRARY_PATH="$PWD/lib:${LD_LIBRARY_PATH-}" ./marks
expect 0 "" ./marks
