/* Lanes meet where a GPU's would in operators, constructors and destructors, whose calls do not name them. */
#include <hip/hip_runtime.h>

#include "../dialect/programs/check.h"

static __device__ int present() { return __popcll(__ballot(1)); }

struct Tally {
    int seen;
};
static __device__ Tally operator+(Tally, Tally) { return {present()}; }

__global__ void inOperator(int *failed) {
    Tally first = {}, second = {};
    if (threadIdx.x % warpSize < 8) first = first + first;
    second = second + second;
    REQUIRE(second.seen == warpSize && first.seen == (threadIdx.x % warpSize < 8 ? 8 : 0));
}

struct Guard {
    int *atEnd, atStart;
    __device__ explicit Guard(int *seen) : atEnd(seen) { atStart = present(); }
    __device__ ~Guard() { *atEnd = present(); }
};

__global__ void inGuards(int *failed) {
    int seen = 0;
    if (threadIdx.x % warpSize < 8) {
        const Guard few(&seen);
        REQUIRE(few.atStart == 8);
    }
    {
        const Guard all{&seen};
        REQUIRE(all.atStart == warpSize);
        if (threadIdx.x % warpSize < 4) REQUIRE(present() == 4);
    }
    REQUIRE(seen == warpSize);
}

int main() {
    runRequirements(inOperator, 128);
    runRequirements(inGuards, 128);
    puts("ok");
}
