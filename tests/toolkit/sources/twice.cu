#include <cuda_runtime.h>

__device__ float twice(float value) { return 2 * value; }

/* A kernel, so that this file registers device code of its own. */
__global__ void unused(float *value) { *value = twice(*value); }
