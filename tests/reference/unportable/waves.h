/* Warp code that is right on 32 lanes, for either dialect. CUDA source keeps those results on a 64-lane wave. HIP
 * source and --native-wave do not, and the wrong results are required here too. */
#pragma once

#include "../../dialect/programs/check.h"

enum { THREADS = 128 };

__global__ void addOnes(int *total) {
    int value = 1;
    // [wave-size] Goes wrong on 64 lanes: nothing adds lanes 32 to 63
    for (int step = 16; step > 0; step /= 2) value += __shfl_xor(value, step);
    if (threadIdx.x % warpSize == 0) atomicAdd(total, value);
    // [end]
}

__global__ void countVotes(int *failed) {
    const bool keep = true;
    const int lane = threadIdx.x % warpSize;
    // [ballot-width] Goes wrong on 64 lanes: counts 32 at most
    const unsigned votes = __ballot(keep);
    const int count = __popc(votes);
    // [end]
    REQUIRE(count == 32);
    // [lane-shift] Goes wrong from lane 32 on
    const int rank = __popcll(__ballot(keep) & ((1u << lane) - 1));
    // [end]
    REQUIRE(lane < 32 ? rank == lane : rank != lane || lane == 32);
}

__global__ void rotateGroups(int *failed) {
    const int lane = threadIdx.x % warpSize, value = lane;
    // [shuffle-source] Goes wrong up to ROCm 5.6: lane 7 reads lane 8, not lane 0
    const int next = __shfl(value, lane % 8 + 1, 8);
    // [end]
    REQUIRE(next == lane / 8 * 8 + (lane + 1) % 8);
}

__global__ void shuffleInBranch(int *failed) {
    const bool keep = threadIdx.x % 4 == 3;
    int value = threadIdx.x % warpSize;
    // [maskless-warp] Right on AMD; an error or undefined on NVIDIA
    if (keep) value = __shfl(value, __ffsll((long long)__ballot(1)) - 1);
    // [end]
    REQUIRE(!keep || value == 3);
}

static void checkWaves() {
    int lanes = 0, *total = managed<int>(1);
#ifdef AMBI_DIALECT_HIP
    CHECK(hipDeviceGetAttribute(&lanes, hipDeviceAttributeWarpSize, 0));
#else
    CHECK(cudaDeviceGetAttribute(&lanes, cudaDevAttrWarpSize, 0));
#endif
    addOnes<<<1, THREADS>>>(total);
    SYNC();
    EXPECT(*total, lanes == 32 ? THREADS : THREADS / 2);
    printf("%d of %d threads counted\n", *total, THREADS);
    runRequirements(countVotes, THREADS);
    runRequirements(rotateGroups, THREADS);
    runRequirements(shuffleInBranch, THREADS);
}
