/* Where the guide from HIP starts: a scan written for 64-lane waves, and one barrier short. */
#include <hip/hip_runtime.h>

// [scan]
__global__ void scanRows(int *values, int width) {
    __shared__ int totals[4];
    const int lane = threadIdx.x % 64, wave = threadIdx.x / 64;
    int *row = values + (size_t)blockIdx.x * width, carry = 0;
    for (int i = threadIdx.x; i < width; i += 256) {
        int value = row[i];
        for (int step = 1; step < 64; step *= 2) {
            const int left = __shfl_up(value, step);
            if (lane >= step) value += left;
        }
        if (lane == 63) totals[wave] = value;
        __syncthreads();
        for (int w = 0; w < 4; w++) {
            if (w == wave) row[i] = carry + value;
            carry += totals[w];
        }
    }
}
// [end]

#include "scan_main.h"
