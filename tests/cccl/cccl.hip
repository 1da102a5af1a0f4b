/* hipCUB and rocThrust in HIP source. */
#include <hip/hip_runtime.h>

#ifdef __CUDACC__
#define WAS_FOR_NVCC
#endif

#include <hipcub/block/block_reduce.hpp>
#include <hipcub/hipcub.hpp>
#include <thrust/system/hip/execution_policy.h>

#define CUB hipcub
#define THRUST_POLICY thrust::hip::par
#include "algorithms.h"
#include "collectives.h"

#if (defined(__CUDACC__) || defined(__CUDA_ARCH__)) && !defined(WAS_FOR_NVCC)
#error "CCCL has left its macros to the program"
#endif

/* The program's own warp functions keep the width that they had before the libraries came in. */
__global__ void ownWarp(int *failed) {
    const int lane = threadIdx.x % warpSize;
    REQUIRE(__popcll(__ballot(1)) == warpSize);
    REQUIRE(hipcub::ShuffleIndex<8>(lane, 3, ~0u) == lane / 8 * 8 + 3);
}

/* A warp's stripes are as wide as its wave. */
__global__ void warpStripes(int *failed) {
    constexpr int count = 3;
    using Exchange = hipcub::BlockExchange<int, blockThreads, count>;
    __shared__ Exchange::TempStorage storage;
    const int rank = threadIdx.x, first = rank / warpSize * warpSize * count + rank % warpSize;
    int items[count];
    hipcub::LoadDirectWarpStriped(rank, hipcub::CountingInputIterator<int>(0), items);
    REQUIRE(items[0] == first && items[2] == first + 2 * warpSize);
    Exchange(storage).WarpStripedToBlocked(items, items);
    REQUIRE(items[0] == rank * count && items[2] == rank * count + 2);
    __syncthreads();
    Exchange(storage).BlockedToWarpStriped(items, items);
    REQUIRE(items[0] == first && items[1] == first + warpSize);
}

struct Square {
    __host__ __device__ int operator()(int x) const { return x * x; }
};

static void checkIterators() {
    using Counter = hipcub::CountingInputIterator<int>;
    const hipcub::TransformInputIterator<int, Square, Counter> squares(Counter(3), Square());
    EXPECT(hipcub::Max()(squares[0], squares[2]), 25);
}

int main() {
    checkIterators();
    checkCollectives();
    checkAlgorithms();
    runRequirements(ownWarp, blockThreads);
    runRequirements(warpStripes, blockThreads);
    puts("ok");
}
