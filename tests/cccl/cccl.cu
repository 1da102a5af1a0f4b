/* CUB, Thrust and libcu++ in CUDA source. */
#include <cooperative_groups.h>
#include <cub/cub.cuh>
#include <cuda/atomic>
#include <cuda/barrier>
#include <cuda/pipeline>
#include <cuda/std/limits>
#include <cuda_bf16.h>

#define CUB cub
#define THRUST_POLICY thrust::cuda::par
#include "algorithms.h"
#include "collectives.h"

__global__ void standardLibrary(int *failed) {
    REQUIRE((float)cuda::std::numeric_limits<__half>::max() == 65504);
    REQUIRE((float)cuda::std::numeric_limits<__nv_bfloat16>::epsilon() == 0x1p-7f);

    /* CCCL's own choice of an older architecture is not the program's. */
    bool seesAmpere = false;
    NV_IF_TARGET(NV_PROVIDES_SM_80, (seesAmpere = true;))
#ifdef __CUDA_ARCH__
    REQUIRE(seesAmpere == (__CUDA_ARCH__ >= 800));
#else
    REQUIRE(!seesAmpere);
#endif
}

/* Each thread reads what another has copied, and adds it to the total. */
__global__ void stagedSum(const int *items, int *total) {
    using Barrier = cuda::barrier<cuda::thread_scope_block>;
    __shared__ int first[blockThreads], second[blockThreads];
    __shared__ alignas(Barrier) char room[sizeof(Barrier)];
    Barrier &barrier = *reinterpret_cast<Barrier *>(room);
    const auto block = cooperative_groups::this_thread_block();
    const int rank = threadIdx.x, mirrored = blockThreads - 1 - rank;
    if (rank == 0) init(&barrier, blockThreads);
    block.sync();

    cuda::memcpy_async(block, first, items, sizeof first, barrier);
    barrier.arrive_and_wait();

    auto pipeline = cuda::make_pipeline();
    pipeline.producer_acquire();
    cuda::memcpy_async(&second[rank], &items[rank], sizeof(int), pipeline);
    pipeline.producer_commit();
    pipeline.consumer_wait();
    cuda::atomic_ref<int, cuda::thread_scope_device>(*total) += first[mirrored] * second[rank];
    pipeline.consumer_release();
}

static void checkStagedSum() {
    int *items = managed<int>(blockThreads), *total = managed<int>(1), wanted = 0;
    for (int i = 0; i < blockThreads; i++) {
        items[i] = i;
        wanted += i * (blockThreads - 1 - i);
    }
    stagedSum<<<2, blockThreads>>>(items, total);
    SYNC();
    EXPECT(*total, 2 * wanted);
}

/* A program that sees CUDA 12 takes the names that CCCL 3 has dropped. */
#if CUDART_VERSION < 13000 && CUB_MAJOR_VERSION >= 3
static_assert(cub::Max()(1, 2) == 2 && cub::Sum()(1, 2) == 3);
static_assert(thrust::identity<int>()(3) == 3 && sizeof(thrust::unary_function<int, char>::result_type) == 1);
#endif

int main() {
    checkCollectives();
    checkAlgorithms();
    runRequirements(standardLibrary, 1);
    checkStagedSum();
    puts("ok");
}
