#include "twice.h"

__global__ void apply(int *value) { *value = twice(*value); }

void doubleOnDevice(int *value, cudaStream_t stream) { apply<<<1, 1, 0, stream>>>(value); }
