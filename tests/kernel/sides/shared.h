/* What the files of this program share. Each function answers with the side that it was compiled for. */
#pragma once

enum { ON_HOST = 1, ON_DEVICE = 2 };

#ifdef __CUDA_ARCH__
#define THIS_SIDE ON_DEVICE
#else
#define THIS_SIDE ON_HOST
#endif

__host__ __device__ __noinline__ inline int inlineSide() { return THIS_SIDE; }
template <class T> __host__ __device__ __noinline__ T throughTemplate() { return inlineSide(); }

struct Shape {
    __host__ __device__ virtual int side() const { return THIS_SIDE; }
};

template <int BOUND> __global__ void __launch_bounds__(BOUND) inBothFiles(int *out) {
    __shared__ int staged[8];
    staged[0] = throughTemplate<int>();
    *out = staged[0];
}
