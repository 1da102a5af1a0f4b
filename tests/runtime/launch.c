#include "kernels.h"
#include "support/support.h"

TestSuite(launch, .init = requireDevice);

Test(launch, runs_each_thread_of_a_3d_grid_once) {
    const dim3 grid = ambiDim3(3, 4, 2), block = ambiDim3(7, 5, 3);
    enum { THREADS = 24 * 105 };
    int *visits = managedMemory((THREADS + 1) * sizeof *visits);
    runChecksOn(&countVisits_kernel, grid, block, 0, visits);
    for (int i = 0; i <= THREADS; i++) cr_assert_eq(visits[i], i < THREADS, "thread %d ran %d times", i, visits[i]);
}

Test(launch, runs_each_of_many_blocks_once) {
    enum { BLOCKS = 300007 };
    int *values = managedMemory((BLOCKS + 1) * sizeof *values), ones = 0;
    ASSERT_OK(update_launch(ambiDim3(BLOCKS, 1, 1), ambiDim3(1, 1, 1), 0, NULL, (Update){values, 1, 1}));
    ASSERT_OK(ambiDeviceSynchronize());
    for (int i = 0; i < BLOCKS; i++) ones += values[i] == 1;
    cr_assert(ones == BLOCKS && values[BLOCKS] == 0);
}

Test(launch, converts_variadic_arguments) {
    for (int byTemplate = 0; byTemplate < 2; byTemplate++) {
        double *results = managedMemory(4 * sizeof *results);
        ASSERT_OK(launchVariadic(results, byTemplate));
        ASSERT_OK(ambiDeviceSynchronize());
        cr_assert(results[0] == 1 && results[1] == -2 && results[2] == 3 && results[3] == 4.5);
    }
}

Test(launch_shape, past_a_limit_is_refused_by_name) {
    const struct {
        dim3 grid, block;
        const char *words;
    } cases[] = {
        {{0, 1, 1}, {1, 1, 1}, "the grid is 0 x 1 x 1"},
        {{1, 1, 1}, {1, 0, 1}, "the block is 1 x 0 x 1"},
        {{1, 1, 1}, {1025, 1, 1}, "at most 1024"},
        {{1, 1, 1}, {33, 32, 1}, "at most 1024"},
        {{1, 1, 1}, {65536, 65536, 1}, "at most 1024"},
        {{1u << 31, 1, 1}, {1, 1, 1}, "x may be at most 2147483647"},
        {{1, 1u << 31, 1}, {1, 1, 1}, "y and z may be at most"},
    };
    for (int i = 0; i < LENGTH(cases); i++) {
        ASSERT_STATUS(ambiErrorInvalidConfiguration,
                      update_launch(cases[i].grid, cases[i].block, 0, NULL, (Update){0}));
        ASSERT_DETAIL("launch of update");
        ASSERT_DETAIL(cases[i].words);
    }
    ASSERT_STATUS(ambiErrorInvalidConfiguration,
                  updateInSmallBlocks_launch(ambiDim3(1, 1, 1), ambiDim3(65, 1, 1), 0, NULL, (Update){0}));
    ASSERT_DETAIL("at most 64");
}

Test(launch_shape, past_32_bits_of_threads_is_refused_on_amd) {
    if (!onBackend("hip") && strcmp(ambiGetBuildInfo()->archs, "wave64") != 0) cr_skip_test("only AMD has this limit");
    ASSERT_STATUS(ambiErrorInvalidConfiguration,
                  update_launch(ambiDim3(1 << 22, 1, 1), ambiDim3(1024, 1, 1), 0, NULL, (Update){0}));
    ASSERT_DETAIL("on AMD");
}

Test(launch, gets_the_most_shared_memory_without_asking) {
    const int most = deviceAttribute(ambiDevAttrMaxSharedMemoryPerBlockOptin) - 1024;
    const int sizes[] = {4, 48 << 10, most};
    int *count = managedMemory(sizeof *count);
    for (int i = 0; i < LENGTH(sizes); i++) {
        *count = sizes[i] / 4;
        runChecksOn(&reverseInShared_kernel, ambiDim3(5, 1, 1), ambiDim3(64, 1, 1), (size_t)sizes[i], count);
    }
    ASSERT_OK(ambiGetLastError());
}

Test(launch, with_too_much_shared_memory_is_refused_and_runs_nothing) {
    int *value = managedMemory(sizeof *value);
    const size_t sizes[] = {(size_t)deviceAttribute(ambiDevAttrMaxSharedMemoryPerBlockOptin) + 1, (size_t)1 << 32};
    for (int i = 0; i < LENGTH(sizes); i++) {
        ASSERT_STATUS(ambiErrorInvalidConfiguration,
                      update_launch(ambiDim3(1, 1, 1), ambiDim3(1, 1, 1), sizes[i], NULL, (Update){value, 1, 1}));
        ASSERT_DETAIL("dynamic shared memory");
    }
    ASSERT_OK(ambiDeviceSynchronize());
    cr_assert_eq(*value, 0);
}

Test(launch, gives_each_thread_a_stack_of_its_own) { runChecks(&useLargeStack_kernel, 96); }

Test(launch, occupancy_suggests_a_block_that_runs) {
    int gridSize = 0, blockSize = 0, blocks = 0;
    ambiFuncAttributes attributes;
    ASSERT_OK(ambiFuncGetAttributes(&attributes, update_kernel.entry));
    ASSERT_OK(ambiFuncSetCacheConfig(update_kernel.entry, ambiFuncCachePreferL1));
    ASSERT_OK(ambiOccupancyMaxPotentialBlockSize(&gridSize, &blockSize, update_kernel.entry, 0, 300));
    ASSERT_OK(ambiOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, update_kernel.entry, blockSize, 0));
    cr_assert(blockSize > 0 && blockSize <= 300 && attributes.maxThreadsPerBlock == 1024);
    cr_assert_eq(gridSize, blocks * deviceAttribute(ambiDevAttrMultiProcessorCount));
    ASSERT_OK(useTypedOverloads(&blockSize));
    cr_assert(blockSize > 300 && blockSize <= 1024);
}
