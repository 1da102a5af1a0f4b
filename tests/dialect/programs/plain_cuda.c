/* The host API from C. */
#include <cuda_runtime.h>

#include "check.h"

int main(void) {
    struct cudaDeviceProp properties;
    struct cudaPitchedPtr box;
    const enum cudaMemcpyKind kind = cudaMemcpyDeviceToHost;
    const struct cudaExtent extent = {4, 3, 2};
    int last = 0;
    CHECK(cudaGetDeviceProperties(&properties, 0));
    EXPECT(properties.maxThreadsPerBlock, 1024);
    int version = 0;
    CHECK(cudaRuntimeGetVersion(&version));
    EXPECT(version / 1000, CUDART_VERSION / 1000);
    CHECK(cudaDriverGetVersion(&version));
    EXPECT(version / 1000 >= CUDART_VERSION / 1000, 1);
    CHECK(cudaMalloc3D(&box, extent));
    CHECK(cudaMemset3D(box, 7, extent));
    CHECK(cudaMemcpy(&last, (char *)box.ptr + 5 * box.pitch, sizeof last, kind));
    EXPECT(last, 0x07070707);
    CHECK(cudaFree(box.ptr));
    puts("ok");
}
