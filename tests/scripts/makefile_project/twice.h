#pragma once

#ifdef __CUDACC__
__device__ int twice(int value);
#endif

void doubleOnDevice(int *value, cudaStream_t stream);
