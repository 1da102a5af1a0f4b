/* A hint that passes NVIDIA's caches sees another thread's store. */
#include <cuda_runtime.h>

#include "check.h"

/* ptxas deletes a loop that only loads, whatever the hint. The other back ends must keep it. */
#if defined(AMBI_BACKEND_CPU) || defined(AMBI_BACKEND_HIP)
#define KEEP_LOOP (void)0
#else
#define KEEP_LOOP __threadfence()
#endif

__global__ void handOver(int *flags, float4 *vector) {
    if (threadIdx.x == 0) {
        while (__ldcg(flags) == 0) KEEP_LOOP;
        __threadfence();
        __stwt(flags + 1, (int)__ldcg(vector).w);
    } else if (threadIdx.x == 64) { /* in another wave */
        __stcg(vector, make_float4(1, 2, 3, 42));
        __threadfence();
        __stcg(flags, 1);
        while (__ldcv(flags + 1) == 0) KEEP_LOOP;
        __stwb(flags + 2, __ldcv(flags + 1) + __ldlu(flags + 3));
    }
}

int main() {
    int *flags = nullptr;
    float4 *vector = nullptr;
    CHECK(cudaMallocManaged(&flags, 4 * sizeof *flags));
    CHECK(cudaMallocManaged(&vector, sizeof *vector));
    flags[0] = flags[1] = flags[2] = 0;
    flags[3] = 1;
    handOver<<<1, 128>>>(flags, vector);
    CHECK(cudaDeviceSynchronize());
    puts(flags[2] == 43 ? "ok" : "the value did not arrive");
    return flags[2] != 43;
}
