/* A host file, for the host's own compiler. */
#include <cuda_runtime.h>
#include <stdio.h>

#include "scale.h"

#if defined(FOUND_MAJOR) && FOUND_MAJOR != CUDART_VERSION / 1000
#error "the build system found another version than the headers give"
#endif

int main() {
    float *values = nullptr;
    cudaDeviceProp device;
    if (cudaGetDeviceProperties(&device, 0) != cudaSuccess ||
        cudaMallocManaged(&values, 2 * sizeof *values) != cudaSuccess)
        return puts("no device") < 0;
    values[1] = 21;
    const int arch = scale(values, 2);
    printf("%g, arch %d, capability %d%d0\n", values[1], arch, device.major, device.minor);
}
