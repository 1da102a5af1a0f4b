/* CUDA's warp functions and cooperative groups, where each half of a 64-lane wave must act alone. */
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

#include "check.h"

namespace cg = cooperative_groups;

__global__ void warpFunctions(int *failed) {
    const unsigned all = ~0u;
    const int t = (int)threadIdx.x, lane = t % 32, first = t - lane;
    int alike = 0;
    REQUIRE(warpSize == 32);
    REQUIRE(__shfl_sync(all, t, 37) == first + 5);
    REQUIRE(__shfl_sync(all, t, 11, 8) == t / 8 * 8 + 3);
    REQUIRE(__shfl_xor_sync(all, (double)t, 16) == (t ^ 16));
    REQUIRE(__shfl_down(t, 4) == (lane < 28 ? t + 4 : t));
    REQUIRE(__ballot(t >= 40) == (first == 0 ? 0 : first == 32 ? all << 8 : all));
    REQUIRE(__any_sync(all, t == 33) == (first == 32));
    REQUIRE(__match_any_sync(all, lane / 8) == 0xffu << lane / 8 * 8);
    REQUIRE(__match_all_sync(all, first, &alike) == all && alike);
#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 800
    REQUIRE(__reduce_add_sync(all, t) == 32 * first + 496);
    REQUIRE(__reduce_max_sync(all, -t) == -first);
#endif
    if (first == 32 && lane < 4) { /* the other half of the wave is elsewhere */
        __syncwarp(0xf);
        REQUIRE(__ballot_sync(0xf, lane != 1) == 0xd);
    }
}

static __device__ int sumThrough(const cg::thread_group &group, int *scratch, int value) {
    scratch[group.thread_rank()] = value;
    group.sync();
    int sum = 0;
    for (unsigned i = 0; i < group.size(); i++) sum += scratch[i];
    group.sync();
    return sum;
}

__global__ void groups(int *failed) {
    __shared__ int scratch[128];
    __shared__ cg::block_tile_memory<128> memory;
    const cg::thread_block block = cg::this_thread_block(memory);
    const int t = (int)block.thread_rank();
    REQUIRE(sumThrough(block, scratch, 1) == 128);

    const cg::thread_block_tile<32> warp = cg::tiled_partition<32>(block);
    const auto eight = cg::tiled_partition<8>(warp);
    REQUIRE(warp.meta_group_rank() == (unsigned)t / 32 && warp.meta_group_size() == 4);
    REQUIRE(eight.meta_group_rank() == (unsigned)t % 32 / 8 && eight.thread_rank() == (unsigned)t % 8);
    REQUIRE(eight.ballot(t % 2) == 0xaa && eight.shfl(t, 7) == (t | 7));
    REQUIRE(cg::reduce(warp, t, cg::greater<int>()) == (t | 31));
    REQUIRE(cg::exclusive_scan(eight, 2) == t % 8 * 2);
    REQUIRE(sumThrough(cg::tiled_partition(block, 4), scratch + t / 4 * 4, t) == t / 4 * 16 + 6);

    const auto wide = cg::tiled_partition<64>(block);
    REQUIRE(cg::reduce(wide, t, cg::plus<int>()) == t / 64 * 4096 + 2016);
    REQUIRE(wide.shfl(t, 40) == t / 64 * 64 + 40);

    const auto thirds = cg::labeled_partition(warp, t % 32 % 3);
    REQUIRE(thirds.size() == (t % 32 % 3 == 2 ? 10u : 11u) && thirds.thread_rank() == (unsigned)t % 32 / 3);
    REQUIRE(cg::reduce(cg::binary_partition(warp, t % 32 < 5), 1, cg::plus<int>()) == (t % 32 < 5 ? 5 : 27));
    if (t % 4 == 1) {
        const cg::coalesced_group active = cg::coalesced_threads();
        REQUIRE(active.size() <= 8 && active.shfl(t, 0) % 4 == 1);
        REQUIRE(cg::inclusive_scan(active, 1) == (int)active.thread_rank() + 1);
    }
}

/* Each round reads what another block wrote in the last. */
__global__ void rotate(int *values, int rounds) {
    const cg::grid_group grid = cg::this_grid();
    for (int round = 0; round < rounds; round++) {
        const int next = values[(grid.thread_rank() + blockDim.x) % grid.size()];
        grid.sync();
        values[grid.thread_rank()] = next + grid.is_valid();
        cg::sync(grid);
    }
}

int main() {
    runRequirements(warpFunctions, 96);
    runRequirements(groups, 128);

    int *values = managed<int>(5 * 64), rounds = 7;
    for (int i = 0; i < 5 * 64; i++) values[i] = i;
    void *arguments[] = {&values, &rounds};
    CHECK(cudaLaunchCooperativeKernel((void *)rotate, 5, 64, arguments));
    SYNC();
    for (int i = 0; i < 5 * 64; i++) EXPECT(values[i], (i + 7 * 64) % (5 * 64) + 7);
    EXPECT(cudaLaunchCooperativeKernel((void *)rotate, 1 << 20, 64, arguments), cudaErrorCooperativeLaunchTooLarge);
    puts("ok");
}
