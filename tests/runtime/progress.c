/* What makes progress on a GPU makes progress on the CPU, in kernels that ambicc has not compiled too. */
#include <sys/wait.h>
#include <unistd.h>

#include "kernels.h"
#include "support/support.h"

TestSuite(progress, .init = requireDevice, .timeout = 60);

static const dim3 one = {1, 1, 1};

static int *pinnedFlag(void) {
    int *flag = NULL;
    ASSERT_OK(ambiHostAlloc((void **)&flag, sizeof *flag, ambiHostAllocMapped));
    *flag = 0;
    return flag;
}

static int download(const int *value) {
    int copy = -1;
    ASSERT_OK(ambiMemcpy(&copy, value, sizeof copy, ambiMemcpyDeviceToHost));
    return copy;
}

Test(progress, threads_spin_on_a_volatile_that_their_own_block_sets) {
    int *flag = deviceMemory(sizeof(int));
    ASSERT_OK(spinOnVolatile_launch(one, ambiDim3(256, 1, 1), 0, NULL, (Gate){flag}));
    cr_assert_eq(download(flag), 1);
}

static void meetOverResidentBlocks(const ambiKernel *kernel) {
    enum { THREADS = 64 };
    int perUnit = 0;
    ASSERT_OK(ambiOccupancyMaxActiveBlocksPerMultiprocessor(&perUnit, kernel->entry, THREADS, 0));
    const int blocks = perUnit * deviceAttribute(ambiDevAttrMultiProcessorCount);
    cr_assert_geq(blocks, 32);
    int *arrived = deviceMemory(sizeof(int));
    void *argument = &(Gate){arrived};
    ASSERT_OK(ambiLaunchDescribed(kernel, ambiDim3(blocks, 1, 1), ambiDim3(THREADS, 1, 1), 0, NULL, &argument));
    cr_assert_eq(download(arrived), blocks);
}

Test(progress, all_resident_blocks_meet_by_atomics) { meetOverResidentBlocks(&meetByAtomics_kernel); }
Test(progress, all_resident_blocks_meet_by_a_volatile) { meetOverResidentBlocks(&meetByVolatile_kernel); }

Test(progress, fills_and_small_pageable_copies_do_not_wait_for_their_stream) {
    if (onBackend("hip")) cr_skip_test("HIP does not promise it");
    int *flag = pinnedFlag(), *values = deviceMemory(2 * sizeof(int)), source = 3;
    ASSERT_OK(ambiMemset(values, 2, sizeof(int))); /* a card loads its own kernel at the first */
    ASSERT_OK(waitAtGate_launch(one, one, 0, NULL, (Gate){flag}));
    ASSERT_OK(ambiMemset(values, 1, sizeof(int)));
    ASSERT_OK(ambiMemcpyAsync(values + 1, &source, sizeof source, ambiMemcpyHostToDevice, NULL));
    *(volatile int *)&source = 4;
    *(volatile int *)flag = 1;
    cr_assert_eq(download(values), 0x01010101);
    cr_assert_eq(download(values + 1), 3);
}

static void openLater(void *flag) {
    usleep(200 * 1000);
    *(volatile int *)flag = 1;
}

Test(progress, a_launch_waits_while_its_stream_is_full) {
    if (onBackend("hip")) cr_skip_test("HIP does not promise it");
    enum { LAUNCHES = 10000 };
    int *flag = pinnedFlag(), *value = deviceMemory(sizeof(int));
    ASSERT_OK(ambiLaunchHostFunc(NULL, openLater, flag));
    for (int i = 0; i < LAUNCHES; i++) ASSERT_OK(update_launch(one, one, 0, NULL, (Update){value, 1, 1}));
    cr_assert_eq(*(volatile int *)flag, 1, "all the launches were queued behind work that had not ended");
    cr_assert_eq(download(value), LAUNCHES);
}

Test(progress, a_forked_child_gets_an_error) {
    if (!onBackend("cpu")) cr_skip_test("undefined on a GPU");
    int *flag = pinnedFlag(), status = -1;
    ASSERT_OK(waitAtGate_launch(one, one, 0, NULL, (Gate){flag}));
    const pid_t child = fork();
    if (child == 0)
        _exit(ambiDeviceSynchronize() != ambiErrorInitializationError || ambiDeviceReset() == ambiSuccess ||
              openGate_launch(one, one, 0, NULL, (Gate){flag}) != ambiErrorInitializationError);
    cr_assert_eq(waitpid(child, &status, 0), child);
    cr_assert_eq(status, 0);
    *(volatile int *)flag = 1;
    ASSERT_OK(ambiDeviceSynchronize());
}
