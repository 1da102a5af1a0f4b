#!/usr/bin/env bash
# ambicc as Makefiles use it, and what it says of what it cannot build. Arguments: its folder, the back end, and on
# a GPU one architecture.
# shellcheck source=tests/scripts/ambicc_support.sh
source "$(dirname "$0")/ambicc_support.sh"

cp -r "$source_tree/tests/scripts/makefile_project/." "$scratch"

one_error() {
    expect "$(ambicc "$arch" -c "$1" 2>/dev/null && echo failure || echo $?)" "$2" ambicc "$arch" -c "$1"
    [[ $(grep -c 'error' output) == 1 ]] && grep -q "${1}[:(]$3" output && return
    cat output && echo "FAILED: $1 should give one error, at line $3" && exit 1
}

expect 0 "" make -j4 NVCC="ambicc $arch"
runs "42 from two dialects" ./program
expect 0 "up to date" make NVCC=false
touch -d '+1 minute' twice.h
expect 0 "twice.cu" make --dry-run
expect 0 "twice.h" ambicc "$arch" -MM twice.cu

# As Windows saves it, in a folder with a space, with options that only hipcc knows.
mkdir "my folder"
{ printf '\xef\xbb\xbf/* größer */\r\n' && sed 's/    /\t/g; s/$/\r/' fill.hip; } >"my folder/saved file.cpp"
expect 0 "saved file.cpp" ambicc -v "$arch" -shared -fPIC -g -munsafe-fp-atomics -ffast-math -D'PAIR=1,2' "my folder/saved file.cpp" -o "lib fill.so"
echo 'const char *name = __FILE__;' >name.cu
expect 0 "" ambicc "$arch" -c name.cu "-fmacro-prefix-map=name=it's \"a\", b\\c \$d"
expect 0 "it's \"a\", b\\c \$d.cu" strings name.o

printf '__global__ void k(int *p) {}\nvoid f() {\n    k<<<1,\n        1>>>(\n        missing);\n}\n' >line.cu
expect "$(ambicc "$arch" -c line.cu 2>/dev/null || echo $?)" missing ambicc "$arch" -c line.cu
grep -q 'line.cu[:(]5' output

if [[ $backend != cuda ]]; then
    printf '#if 0\n#include <npp.h>\n#endif\n#include <cutlass/cutlass.h>\ncutlass::x y;\n' >library.cu
    one_error library.cu "does not have this library of NVIDIA's (cutlass/cutlass.h)" 4
    # A header that ambi lacks looks absent, and another SDK's copy is never used in its place.
    printf '#if __has_include(<nvjpeg.h>)\n#include <nvjpeg.h>\n#endif\n' >optional.cu
    mkdir sdk && echo 'int nvjpegCreate();' >sdk/nvjpeg.h
    CPATH=sdk expect 1 "does not have this library of NVIDIA's" ambicc "$arch" -c optional.cu
    [[ -e /usr/include/nvjpeg.h ]] || expect 0 "" ambicc "$arch" -c optional.cu
    printf '\n__global__ void k(float *p, cudaMipmappedArray_t t) {}\n' >texture.cu
    one_error texture.cu "CUDA's textures (cudaMipmappedArray_t). Use a texture" 2
    printf '#include <cuda.h>\nint main() { cuLinkDestroy(0); CUlinkState s; }\n' >driver.cu
    one_error driver.cu "linking at run time (cuLinkDestroy, CUlinkState)" 2
    # PTX is lowered only in CUDA source, and is not blamed there for another error.
    printf '__global__ void k(int *p) {\n    asm("mov.u32 %%0, %%%%laneid;" : "=r"(*p));\n}\n' | tee lane.cu >ptx.hip
    one_error ptx.hip "inline PTX. Use" 2
    echo 'int *f(int *p) { return p * p; }' >>lane.cu
    expect 1 "invalid operands" ambicc "$arch" -c lane.cu
    printf '__global__ void k() {\n    asm("wgmma.fence.sync.aligned;"\n    );\n}\n' >ptx.cu
    one_error ptx.cu "does not have the PTX instruction wgmma.fence.sync.aligned. Use" 2
fi
if [[ $backend != hip ]]; then
    printf '#include <hip/hip_runtime.h>\n#include <rocprim/rocprim.hpp>\n' >library.hip
    one_error library.hip "rocPRIM" 2
    printf '__global__ void k(int *p) {\n    asm("v_mov_b32 %%0, 1" : "=v"(*p));\n}\n' >gcn.hip
    one_error gcn.hip "inline GCN assembly" 2
fi

if [[ $backend == cuda ]]; then
    printf '#include <complex>\n__global__ void k(std::complex<float> *z) { *z = std::conj(*z) * *z; }\n' >complex.cu
    one_error complex.cu "std::complex in a kernel. Use" 2
    echo 'extern "C" __global__ void alone() {}' >alone.hip
    expect 0 "" ambicc -ptx alone.hip
    holds grep -q '.entry alone' alone.ptx
fi

if [[ $backend == hip ]]; then # whose linker, in HIP 5, gives an archive's path to a shell
    printf '#include <hip/hip_runtime.h>\n__global__ void k() {}\nint part() { return k == nullptr; }\n' >part.hip
    echo 'int part(); int main() { return part(); }' >whole.cpp
    expect 0 "" ambicc "$arch" -fgpu-rdc -c part.hip whole.cpp
    ar rcs "my folder/it's mine.a" part.o
    expect 0 "" ambicc "$arch" whole.o "$PWD/my folder/it's mine.a" -o whole
    holds objdump --section-headers --section=.hip_fatbin whole
fi

expect 1 "no source files" ambicc -O2
expect 1 "-S is not supported" ambicc -S line.cu
cp line.cu LINE.CU
expect 0 "LINE.CU -o" ambicc --dryrun -c LINE.CU
expect 1 "absent.cu" ambicc absent.cu
expect 1 "-o needs a value" ambicc line.cu -o
expect 1 "Choose from: ambi cuda hip" ambicc --dialect=opencl line.cu
echo @loop >loop
expect 1 "names itself" ambicc @loop
