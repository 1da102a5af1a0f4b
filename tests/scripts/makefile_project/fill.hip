#include <hip/hip_runtime.h>

__global__ void store(int *value) { *value = 21; }

void fill(int *value) {
    hipLaunchKernelGGL(store, 1, 1, 0, 0, value);
    (void)hipDeviceSynchronize();
}
