/* The workspace, and calls from many streams and threads. */
#include <pthread.h>

#include "trial.h"

TestSuite(workspace, .init = requireDevice);

static ambiGemmPlan planOf(const ambiGemmDesc *desc) {
    static _Alignas(16) char unread[16];
    ambiGemmPlan plan;
    ASSERT_OK(ambiGemmGetPlan(&plan, desc, unread, unread, unread));
    return plan;
}

/* Needs a workspace in every family. */
static Trial splitTrial(int mode) {
    Trial trial = plainTrial(40, 36, 700);
    setMode(&trial, mode);
    trial.desc.splitK = 5;
    openTrial(&trial);
    uploadTrial(&trial);
    return trial;
}

Test(workspace, k_is_split_when_tiles_are_too_few) {
    if (deviceAttribute(ambiDevAttrMultiProcessorCount) < 2) cr_skip_test("nothing to spread the slices over");
    ambiGemmDesc desc = {
        .m = 16, .n = 16, .k = 1 << 20, .lda = 1 << 20, .ldb = 16, .ldc = 16, .alpha = 1, .input = ambiF16};
    desc.variant = "generic_f16";
    cr_assert(planOf(&desc).splitK > 1 &&
              planOf(&desc).workspaceBytes == sizeof(float) * 256 * (size_t)planOf(&desc).splitK);
    desc.splitK = 1;
    cr_assert(planOf(&desc).splitK == 1 && planOf(&desc).workspaceBytes == 0);
}

Test(workspace, never_exceeds_the_matrices_and_64_mb) {
    for (int i = 0; i < 3000; i++) {
        Trial trial = plainTrial(1 + pick(1 << pick(24)), 1 + pick(1 << pick(24)), 1 + pick(1 << pick(24)));
        ambiGemmDesc *desc = &trial.desc;
        setMode(&trial, pick(MODES));
        desc->lda = desc->k;
        desc->ldb = desc->ldc = desc->n;
        desc->splitK = pick(2) * pick(2000);
        const size_t matrices =
            (size_t)(desc->m + desc->n) * desc->k * bytesOf(desc->input) + desc->m * desc->n * bytesOf(desc->output);
        cr_assert_leq(planOf(desc).workspaceBytes, matrices + 64000000);
    }
}

Test(workspace, the_callers_is_used_within_its_size) {
    for (int i = 0; i < 2 * MODES; i++) {
        Trial trial = splitTrial(i / 2);
        const size_t wanted = planOf(&trial.desc).workspaceBytes, given = i % 2 ? wanted / 2 : wanted;
        char *memory = managedMemory(wanted + 32), written = 0;
        trial.desc.workspace = memory + 16;
        trial.desc.workspaceBytes = given;
        const size_t used = planOf(&trial.desc).workspaceBytes;
        cr_assert(i % 2 ? used <= given : used == wanted);
        finishTrial(&trial);
        for (size_t j = 0; j < wanted + 32; j++) {
            if (j >= 16 && j < 16 + given) written |= memory[j];
            else if (memory[j]) cr_assert_fail("mode %d wrote at %zu of %zu", i / 2, j - 16, given);
        }
        cr_assert_eq(written != 0, used > 0);
    }
}

Test(workspace, with_no_memory_left_a_call_takes_a_path_that_needs_none) {
    if (!onBackend("cpu")) cr_skip_test("it would starve the tests that share the card");
    Trial trial = splitTrial(5);
    cr_assert_gt(planOf(&trial.desc).workspaceBytes, 0);
    void *hoard[256];
    int held = 0;
    for (size_t bytes = (size_t)1 << 33; bytes >= 1024 && held < LENGTH(hoard);) { /* never touched, so never backed */
        if (ambiMalloc(&hoard[held], bytes) == ambiSuccess) held++;
        else bytes /= 2;
    }
    ASSERT_STATUS(ambiErrorMemoryAllocation, ambiGetLastError());
    enqueueTrial(&trial, NULL);
    ASSERT_OK(ambiGetLastError());
    closeTrial(&trial);
}

static void *multiplyInOwnStream(void *opened) {
    const Trial *trial = opened;
    ambiStream_t stream;
    AMBI_CHECK(ambiStreamCreateWithFlags(&stream, ambiStreamNonBlocking));
    for (int i = 0; i < 5; i++)
        AMBI_CHECK(ambiGemm(&trial->desc, onDevice(&trial->a), onDevice(&trial->b), onDevice(&trial->c), stream));
    AMBI_CHECK(ambiStreamDestroy(stream));
    return NULL;
}

Test(workspace, is_not_shared_between_threads_or_streams) {
    Trial trials[MODES];
    pthread_t threads[MODES];
    for (int i = 0; i < MODES; i++) trials[i] = splitTrial(i);
    for (int i = 0; i < MODES; i++) cr_assert_eq(pthread_create(&threads[i], NULL, multiplyInOwnStream, &trials[i]), 0);
    for (int i = 0; i < MODES; i++) pthread_join(threads[i], NULL);
    for (int i = 0; i < MODES; i++) closeTrial(&trials[i]);
}

/* Each product reads the one before it, which a kernel that started too early would get wrong. */
Test(workspace, back_to_back_calls_see_each_others_results) {
    Trial trial = plainTrial(64, 64, 64);
    setMode(&trial, 4);
    trial.integers = true;
    openTrial(&trial);
    for (int i = 0; i < 64 * 64; i++) *elementOf(&trial.b, i / 64, i % 64) = (i / 64 + 1) % 64 == i % 64; /* rotates */
    uploadTrial(&trial);
    for (int i = 0; i <= 64; i++) /* a whole turn, and one step more */
        ASSERT_OK(ambiGemm(&trial.desc, onDevice(i % 2 ? &trial.c : &trial.a), onDevice(&trial.b),
                           onDevice(i % 2 ? &trial.a : &trial.c), NULL));
    closeTrial(&trial);
}
