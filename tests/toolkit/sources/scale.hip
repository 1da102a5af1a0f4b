#include <hip/hip_runtime.h>

#include "scale.h"

static __global__ void doubleEach(float *values, int *lanes) {
    values[threadIdx.x] *= 2;
    if (threadIdx.x == 0) *lanes = warpSize;
}

int scale(float *values, int count) {
    int *lanes = nullptr;
    if (hipMallocManaged(&lanes, sizeof *lanes) != hipSuccess) return 0;
    doubleEach<<<1, count>>>(values, lanes);
    return hipDeviceSynchronize() == hipSuccess ? *lanes : 0;
}
