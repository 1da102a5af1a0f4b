#!/usr/bin/env bash
# A bad CMake setting names its cause. Arguments: the back end, then settings that work.
# shellcheck source=tests/scripts/support.sh
source "$(dirname "$0")/support.sh"
backend=$1
shift

configure() {
    rm -rf "$scratch/build"
    cmake -S "$source_tree" -B "$scratch/build" -DAMBI_BUILD_{TOOLS,TESTS,EXAMPLES}=OFF "$@"
}

case $backend in
cpu)
    expect 0 "back end cpu (as asked)" configure -DAMBI_BACKEND=CpU
    expect 1 "AMBI_BACKEND is 'metal'" configure -DAMBI_BACKEND=metal
    expect 1 "AMBI_GEMM is 'fastest'" configure "$@" -DAMBI_GEMM=fastest
    expect 1 "Choose 32 or 64" configure "$@" -DAMBI_CPU_WAVE_SIZE=48
    expect 1 "Install the CUDA Toolkit" configure -DAMBI_BACKEND=NVIDIA -DCMAKE_CUDA_COMPILER="$scratch/nvcc"
    expect 1 "Install ROCm" configure -DAMBI_BACKEND=Amd -DAMBI_HIP_LIBRARY=
    ;;
cuda)
    expect 1 "'gfx90a' is not an architecture" configure "$@" -DAMBI_ARCHS="80;gfx90a"
    expect 1 "CMAKE_CUDA_ARCHITECTURES: '35' is not" configure "$@" -DAMBI_ARCHS= -DCMAKE_CUDA_ARCHITECTURES=35
    expect 1 "needs the CPU back end" configure "$@" -DAMBI_GEMM=cblas
    ;;
hip)
    expect 1 "cannot build for 'gfx999'" configure "$@" -DAMBI_ARCHS="gfx90a;gfx999"
    expect 1 "cannot build for '90'" configure "$@" -DAMBI_ARCHS=90
    HIP_PATH=$scratch/gone expect 1 "HIP_PATH is '$scratch/gone'" configure "$@"
    if [[ $* == *CMAKE_HIP_COMPILER=*clang* ]]; then # CMake is never asked what hipcc is
        expect 1 "CMake cannot tell what compiler" configure "$@" -DCMAKE_HIP_COMPILER_ID_RUN=TRUE
    fi
    ;;
esac
