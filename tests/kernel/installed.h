/* Stands for a library of device code that is installed, or that comes through -isystem. */
#pragma once
#pragma GCC system_header

static __device__ int countActive() { return __popcll(__ballot(1)); }

static __device__ int countByHalves(bool isFirst) {
    if (isFirst) return countActive();
    return countActive();
}
