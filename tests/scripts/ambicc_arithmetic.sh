#!/usr/bin/env bash
# The options that change what kernels compute hold in either vendor's spelling. The device's code shows it.
# shellcheck source=tests/scripts/ambicc_support.sh
source "$(dirname "$0")/ambicc_support.sh"

cat >sums.cu <<'SOURCE'
#include <ambi/kernel.h>
__global__ void fuse(float *v) { v[0] = v[1] * v[2] + v[3]; }
#ifdef OTHERS
__global__ void divide(float *v) { v[0] = v[1] / v[2]; }
__global__ void keepNan(float *v) { v[0] = v[1] != v[1] ? 12345.0f : 0; }
#endif
SOURCE

# Patterns for the instructions that fuse, flush subnormal values, divide exactly, and test for NaN.
case $backend in
cuda) fuses='fma\.rn' flushes='\.ftz' divides='div\.rn' nan='setp\.(nan|num|neu|eq)' ;;
hip) fuses='v_(dual_)?fmac?_f32' flushes='float_denorm_mode_32 0' divides='v_div_fixup_f32' nan='v_cmp_[ou]_f32' ;;
*) fuses='vfmadd' divides='divss' nan='(ucomi|cmp[a-z]*)ss' ;;
esac

compile() {
    rm -f ./*.s ./*.ptx
    case $backend in
    cuda) expect 0 "" ambicc "$arch" -c sums.cu -keep "$@" && cat ./*.ptx >code ;;
    hip) expect 0 "" ambicc "$arch" -c sums.cu -save-temps "$@" && cat ./*amdgcn*.s >code ;;
    *) expect 0 "" ambicc -c sums.cu -mfma "$@" && objdump -d sums.o >code ;;
    esac
    options=$*
}
has() { grep -qE "$1" code || { echo "FAILED: no $1 with $options" && exit 1; }; }
lacks() { ! grep -E "$1" code || { echo "FAILED: $1 with $options" && exit 1; }; }
approximates() { grep -q 'clang version 15' code || lacks "$divides"; } # which always divides exactly

[[ $backend != cpu || $(uname -m) == x86_64 ]] || { echo "skipped: the patterns are x86's" && exit 77; }

compile -fmad=false -fmad true && has "$fuses"
compile -fmad=false && lacks "$fuses"
compile -ffp-contract=off --use_fast_math && lacks "$fuses"
compile -Xptxas -v,-fmad=false && lacks "$fuses"
compile -Xarch_device -ffp-contract=off && lacks "$fuses"
expect 1 "cannot be 'maybe'" ambicc -c sums.cu -fmad=maybe

compile -DOTHERS -Xcompiler -ffast-math && has "$nan" && has "$divides"
compile -DOTHERS -Ofast -prec-div=true -ftz=false && has "$nan" && has "$divides"
if [[ $backend == cpu ]]; then
    expect 1 "cannot flush subnormal values" ambicc -c sums.cu -ftz=true
    expect 1 "cannot flush subnormal values" ambicc -c sums.cu -fgpu-flush-denormals-to-zero
    exit
fi
lacks "$flushes"
compile -DOTHERS -ftz=true -prec-div=false -prec-sqrt=false && has "$flushes" && approximates
compile -DOTHERS -fgpu-flush-denormals-to-zero -fno-hip-fp32-correctly-rounded-divide-sqrt
has "$flushes" && approximates
compile -DOTHERS -ffast-math -fno-gpu-flush-denormals-to-zero -fhip-fp32-correctly-rounded-divide-sqrt
lacks "$flushes" && has "$divides"
