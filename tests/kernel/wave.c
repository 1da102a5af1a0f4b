#include "checks.h"
#include "support/support.h"

TestSuite(wave, .init = requireDevice);

/* Whole and partly filled waves at both sizes, and blocks of two and three dimensions. */
static void runInEveryBlock(const ambiKernel *kernel, void *data) {
    static const dim3 blocks[] = {{1, 1, 1},  {2, 1, 1},  {31, 1, 1},  {32, 1, 1}, {33, 1, 1}, {63, 1, 1},
                                  {64, 1, 1}, {65, 1, 1}, {100, 1, 1}, {7, 5, 3},  {32, 32, 1}};
    for (int i = 0; i < LENGTH(blocks); i++) runChecksOn(kernel, ambiDim3(3, 1, 1), blocks[i], 0, data);
}

Test(wave, lanes_follow_the_size_that_the_host_is_told) {
    int *size = managedMemory(sizeof *size);
    *size = deviceAttribute(ambiDevAttrWarpSize);
    runInEveryBlock(&checkLanes_kernel, size);
}

Test(wave, votes_cover_every_lane_present) { runInEveryBlock(&checkVotes_kernel, NULL); }
Test(wave, shuffles_keep_to_their_segments) { runInEveryBlock(&checkShuffles_kernel, NULL); }
Test(wave, branches_meet_apart) { runInEveryBlock(&checkDivergence_kernel, NULL); }
Test(wave, lanes_that_returned_are_not_awaited) { runInEveryBlock(&checkEarlyReturn_kernel, NULL); }
Test(wave, barriers_count_votes) { runInEveryBlock(&checkBarrierVotes_kernel, NULL); }
Test(wave, a_wave_that_polls_lets_the_others_run) { runInEveryBlock(&checkWaveAwaitsWave_kernel, NULL); }
Test(wave, reductions_and_scans_keep_lane_order) { runInEveryBlock(&checkWaveCollectives_kernel, NULL); }
Test(wave, block_reductions_and_scans_keep_thread_order) { runInEveryBlock(&checkBlockCollectives_kernel, NULL); }

Test(wave, reductions_and_scans_take_any_mask) {
    unsigned long long *mask = managedMemory(sizeof *mask);
    for (int i = 0; i < 50; i++) {
        *mask = randomBits() | 1;
        runChecksOn(&checkMaskedCollectives_kernel, ambiDim3(1, 1, 1), ambiDim3(107, 1, 1), 0, mask);
    }
}

Test(wave, any_thread_may_be_the_first_to_wait) {
    for (unsigned height = 1; height < 20; height += 3)
        runChecksOn(&checkLateWaiters_kernel, ambiDim3(200, 1, 1), ambiDim3(16, height, 1), 0, NULL);
}
