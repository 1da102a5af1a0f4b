// It relies on its includer for sizes.h.
#pragma once
__device__ inline float reduce(float v) {
    for (int step = warpSize / 2; step; step /= 2) v += __shfl_down_sync(ALL_LANES, v, step);
    return v;
}
