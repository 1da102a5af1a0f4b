/* A failed assertion in a kernel is an error at the next synchronisation, and the process goes on. */
#undef NDEBUG
#include <assert.h>
#include <cuda.h>

#include "check.h"

__global__ void insist(int limit) {
    if (limit < 0) printf("%s\n", __func__);
    assert((int)threadIdx.x < limit);
}

int main() {
    insist<<<1, 4>>>(4);
    SYNC();
    insist<<<1, 4>>>(3);
    EXPECT(cudaDeviceSynchronize(), cudaErrorAssert);
    puts("ok");
}
