/* Warp code and synchronisation that are right at 32 lanes and at 64. */
#pragma once

#include "names.h"

enum { THREADS = 128 };

// [full-mask] Portable, where every lane of the warp makes the call
#ifdef __HIP_PLATFORM_AMD__
__device__ uint64_t warpBallot(bool vote) { return __ballot(vote); }
__device__ int warpShuffle(int value, int lane, int width) { return __shfl(value, lane, width); }
#else
__device__ uint64_t warpBallot(bool vote) { return __ballot_sync(0xffffffff, vote); }
__device__ int warpShuffle(int value, int lane, int width) { return __shfl_sync(0xffffffff, value, lane, width); }
#endif
// [end]

// [warp-synchronous] Portable: call this between the write and the read, and drop volatile
__device__ void warpSync() {
#ifdef __HIP_PLATFORM_AMD__
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
    __builtin_amdgcn_wave_barrier();
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
#else
    __syncwarp();
#endif
}
// [end]

// [missing-warp-function] Portable
__device__ int laneId() { return (threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z)) % warpSize; }
// [end]

// [wavefront-macro] Portable, in device code only
#if defined(__HIP_PLATFORM_AMD__) && (defined(__GFX8__) || defined(__GFX9__))
constexpr int waveLanes = 64;
#else
constexpr int waveLanes = 32;
#endif
// [end]

__global__ void addOnes(int *total) {
    int value = 1;
    // [wave-size] Portable
    for (int step = warpSize / 2; step > 0; step /= 2) value += warpShuffle(value, laneId() ^ step, warpSize);
    if (laneId() == 0) atomicAdd(total, value);
    // [end]
}

__global__ void useLanes(int *failed) {
    const int lane = laneId(), value = lane;
    const bool keep = lane % 4 == 3;
    REQUIRE(waveLanes == warpSize);
    // [ballot-width] Portable
    const uint64_t votes = warpBallot(keep);
    const int count = __popcll(votes);
    // [end]
    REQUIRE(count == warpSize / 4);
    // [lane-shift] Portable
    const int rank = __popcll(warpBallot(keep) & ((1ull << lane) - 1));
    // [end]
    REQUIRE(rank == lane / 4);
    // [shuffle-source] Portable
    const int next = warpShuffle(value, (lane + 1) % 8, 8);
    // [end]
    REQUIRE(next == lane / 8 * 8 + (lane + 1) % 8);
    // [maskless-warp] Portable: every lane votes and shuffles, and only the use is conditional
    const uint64_t keepers = warpBallot(keep);
    const int first = warpShuffle(value, keepers ? __ffsll((long long)keepers) - 1 : 0, warpSize);
    const int result = keep ? first : value;
    // [end]
    REQUIRE(result == (keep ? 3 : lane));

    // [constant-warp-size] Portable: size it for the narrowest warp
    __shared__ int totals[1024 / 32];
    // [end]
    if (lane == 0) totals[threadIdx.x / warpSize] = count;
    warpSync();
    REQUIRE(totals[threadIdx.x / warpSize] == count);
}

__global__ void takeTurns(int *lock, int *count) {
    // [spin-lock] Portable: no two lanes of a wave contend at once. In CUDA source a wave may be two warps
    const unsigned widestWave = 64, rank = threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
    for (unsigned turn = 0; turn < widestWave; turn++) {
        if (turn == rank % widestWave) {
            while (atomicCAS(lock, 0, 1) != 0) {}
            __threadfence();
            *count += 1;
            __threadfence();
            atomicExch(lock, 0);
        }
        __syncthreads();
    }
    // [end]
}

__global__ void reverse(int *values, unsigned count) {
    __shared__ int tile[THREADS];
    // [divergent-barrier] Portable
    if (threadIdx.x < count) tile[threadIdx.x] = values[threadIdx.x];
    __syncthreads();
    // [end]
    if (threadIdx.x < count) values[threadIdx.x] = tile[count - 1 - threadIdx.x];
}

__global__ void addParts(unsigned *done, int *total, int *parts) {
    const int part = blockIdx.x + 1;
    // [missing-fence] Portable
    parts[blockIdx.x] = part;
    __threadfence();
    if (atomicAdd(done, 1) == gridDim.x - 1) {
        __threadfence();
        for (unsigned i = 0; i < gridDim.x; i++) *total += parts[i];
    }
    // [end]
}

static void checkWaves() {
    int *values = managed<int>(9);
    addOnes<<<1, THREADS>>>(values);
    takeTurns<<<2, THREADS>>>(values + 3, values + 1);
    addParts<<<4, 1>>>((unsigned *)values + 4, values + 2, values + 5);
    reverse<<<1, THREADS>>>(values, 3);
    SYNC();
    EXPECT(values[0], 1 + 2 + 3 + 4);
    EXPECT(values[1], 2 * THREADS);
    EXPECT(values[2], THREADS);
    runRequirements(useLanes, THREADS);
}
