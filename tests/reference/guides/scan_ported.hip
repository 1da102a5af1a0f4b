/* scan.hip, for either wave size and with its second barrier. */
#include <hip/hip_runtime.h>

// [scan-ported]
__global__ void scanRows(int *values, int width) {
    __shared__ int totals[8]; // for the narrowest wave
    const int lane = threadIdx.x % warpSize, wave = threadIdx.x / warpSize;
    int *row = values + (size_t)blockIdx.x * width, carry = 0;
    for (int i = threadIdx.x; i < width; i += 256) {
        int value = row[i];
        for (int step = 1; step < warpSize; step *= 2) {
            const int left = __shfl_up(value, step);
            if (lane >= step) value += left;
        }
        if (lane == warpSize - 1) totals[wave] = value;
        __syncthreads();
        for (int w = 0; w < 256 / warpSize; w++) {
            if (w == wave) row[i] = carry + value;
            carry += totals[w];
        }
        __syncthreads(); // the next round overwrites the totals
    }
}
// [end]

#include "scan_main.h"
