/* Built with -DAMBI_LEGACY_CLZ: the first bit that differs from the sign, or -1. */
#include "hip_runtime.h"

#include "check.h"

__global__ void firstBits(int *failed) {
    const int zero = (int)blockIdx.y;
    REQUIRE(__clz(zero) == -1 && __clz(zero - 1) == -1 && __clz(zero - 2) == 31 && __clz(zero + 1) == 31);
    REQUIRE(__clz((unsigned)zero - 1) == 0 && __clzll(zero) == -1 && __clzll((unsigned long long)zero + 2) == 62);
}

int main() {
    runRequirements(firstBits, 1);
    puts("ok");
}
