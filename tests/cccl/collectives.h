/* CUB's algorithms for a warp and for a block, in either dialect. */
#pragma once

#include "../dialect/programs/check.h"

constexpr int blockThreads = 128;

__device__ constexpr int sumBelow(int end) { return end * (end - 1) / 2; }

struct Larger {
    __device__ int operator()(int a, int b) const { return max(a, b); }
};

/* Without a width, they span the dialect's warp. */
__global__ void warpCollectives(int *failed) {
    using Reduce = CUB::WarpReduce<int>;
    using Scan = CUB::WarpScan<int>;
    using EighthScan = CUB::WarpScan<int, 8>;
    __shared__ Reduce::TempStorage forReduce[blockThreads / 32];
    __shared__ Scan::TempStorage forScan[blockThreads / 32];
    __shared__ EighthScan::TempStorage forEighths[blockThreads / 8];
    const int rank = threadIdx.x, warp = rank / warpSize, lane = rank % warpSize, first = rank - lane;

    const int sum = Reduce(forReduce[warp]).Sum(rank);
    REQUIRE(lane > 0 || sum == sumBelow(first + warpSize) - sumBelow(first));
    __syncthreads();
    const int someSum = Reduce(forReduce[warp]).Sum(lane, warpSize - 3);
    REQUIRE(lane > 0 || someSum == sumBelow(warpSize - 3));

    __syncthreads();
    constexpr int segment = 23; /* one of them crosses the middle of a wide warp */
    const int last = Reduce(forReduce[warp]).HeadSegmentedReduce(lane, lane % segment == 0, Larger());
    REQUIRE(lane % segment > 0 || last == min(lane + segment, (int)warpSize) - 1);

    int before = -1, total = -1;
    Scan(forScan[warp]).ExclusiveSum(lane, before, total);
    REQUIRE(before == sumBelow(lane) && total == sumBelow(warpSize));
    __syncthreads();
    Scan(forScan[warp]).ExclusiveScan(lane, before, 5, Larger());
    REQUIRE(before == max(5, lane - 1));
    EighthScan(forEighths[rank / 8]).InclusiveSum(1, before);
    REQUIRE(before == rank % 8 + 1);
}

__global__ void blockCollectives(int *failed) {
    using Reduce = CUB::BlockReduce<float, blockThreads>;
    __shared__ Reduce::TempStorage forReduce;
    const float sum = Reduce(forReduce).Sum((float)threadIdx.x);
    REQUIRE(threadIdx.x > 0 || sum == sumBelow(blockThreads));

    /* This reads a slot of its storage that nothing wrote, which the checker must not report. */
    using Sort = CUB::BlockMergeSort<int, blockThreads, 1>;
    __shared__ Sort::TempStorage forSort;
    int key[1] = {blockThreads - 1 - (int)threadIdx.x};
    Sort(forSort).Sort(key, [](int a, int b) { return a < b; });
    REQUIRE(key[0] == (int)threadIdx.x);
}

static void checkCollectives() {
    runRequirements(warpCollectives, blockThreads);
    runRequirements(blockCollectives, blockThreads);
}
