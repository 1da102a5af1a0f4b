#!/usr/bin/env bash
# On the CPU, messages about rewritten source read as if it were the user's own. Arguments: ambicc's folder, and cpu.
# shellcheck source=tests/scripts/ambicc_support.sh
source "$(dirname "$0")/ambicc_support.sh"

says() { holds grep -qE -e "$1" output; }
omits() { if grep -E -e "$1" output; then echo "FAILED: the output has $1" && exit 1; fi; }

# As Windows saves it. The preprocessor and the rewriter move each of the three unknown names along its line.
sed '1s/^/\xef\xbb\xbf/; s/$/\r/' >"my file.cu" <<'SOURCE'
__global__ void k(int *p) {   p[threadIdx.x] = first; }
#define TWICE(x) ((x) + (x))
template <class T> __global__ void t(T *p) {
    __shared__ T tile[4];  /* comment */  tile[0] = TWICE(1) + p->second;
}
int main() { k<<<1, 1>>>(third); t<<<1, 1>>>((int *)0); }
SOURCE
expect 1 "" ambicc -fsyntax-only "my file.cu"
says '^my file.cu:1:48: error: .*first'
says '^my file.cu:4:6[57]: error: ' # at the arrow for clang, and at the member for gcc
says '^my file.cu:6:26: error: .*third'
says '^      \| {26}\^~~~~$'
omits $'lambda|ambi[A-Z:]|\e'

echo '#error stop' >stop.cu
TERM=xterm NO_COLOR='' expect 1 $'\e[01;31merror:' script --quiet --return --command 'ambicc -c stop.cu' /dev/null
TERM=xterm NO_COLOR=1 expect 1 'error: ' script --quiet --return --command 'ambicc -c stop.cu' /dev/null
omits $'\e'
expect 1 $'\e[01;31merror:' ambicc -fdiagnostics-color=always -c stop.cu

# Each missing header stops the compiler, and one run still names all that the file lacks.
cat >lacks.cu <<'SOURCE'
#include <cutlass/cutlass.h>
#include <cuda_gl_interop.h>
void f() { cudaCreateMipmappedArray(); cudaFreeMipmappedArray(); }
int g() { return cudaDeviceFlushGPUDirectRDMAWrites(); }
SOURCE
expect 1 "" ambicc -MD -c lacks.cu
says "error: .*library of NVIDIA's"
says 'error: .*graphics interop'
says '^lacks.cu:3: error: .*\(cudaCreateMipmappedArray, cudaFreeMipmappedArray\)'
says '^lacks.cu:4: error: .*cudaDeviceFlushGPUDirectRDMAWrites'
holds test "$(grep -c error: output)" == 4
holds test ! -e lacks.d

echo '__global__ void k() {}' >right.cu
expect 0 "" ambicc -fsyntax-only right.cu
holds test ! -e right.o
expect 0 "-I $PWD/mine" ambicc --editor-flags -Imine right.cu
expect 1 "right.cu" ambicc --editor-flags right.cu -o right.cu
holds grep -q __global__ right.cu
