/* ambiPrecisionSplit keeps FP32's bound in every element on any data, and ordinary data stays on the FP16 path. */
#include <math.h>

#include "split_data.h"

TestSuite(split, .init = requireDevice);

static int splitVariantsRun;
static void (*splitTest)(Trial trial);

static void runIfSplit(Trial trial, const ambiGemmVariant *variant) {
    if (variant->precision != ambiPrecisionSplit || variant->input != ambiF32) return;
    splitVariantsRun++;
    trial.desc.fallbackTiles = managedMemory(sizeof(unsigned));
    splitTest(trial);
}

static void forEachSplitVariant(void (*test)(Trial trial)) {
    splitTest = test;
    forEachVariant(runIfSplit);
    if (!splitVariantsRun) cr_skip_test("this family has no split variant for this device");
}

/* Checks every element, and returns the tiles that left the FP16 path. */
static unsigned finishAndCount(Trial *trial) {
    *trial->desc.fallbackTiles = 0;
    finishTrial(trial);
    return *trial->desc.fallbackTiles;
}

static void openShape(Trial *trial, int64_t m, int64_t n, int64_t k) {
    trial->desc.m = m, trial->desc.n = n, trial->desc.k = k;
    setLayout(trial, pick(8));
    openTrial(trial);
}

/* Where one term makes nearly all of a sum and happens to be tiny, a doubt is right, so one tile is allowed. */
static void multiplyOrdinaryData(Trial trial) {
    unsigned redone = 0;
    for (int kind = 0; kind < ORDINARY_KINDS; kind++) {
        trial.desc.splitK = 1;
        if (isSlowDevice()) openShape(&trial, 16, 16, 256);
        else openShape(&trial, 64, 72, 256 << pick(6));
        fillOperands(&trial, (Kind)kind, kind == POSITIVE || kind == SCALED_ROWS ? (Kind)kind : NORMAL);
        redone += finishAndCount(&trial);
        cr_assert_leq(redone, kind < PEAKED_SOFTMAX ? 0 : 1, "%s, kind %d, k %ld", trial.desc.variant, kind,
                      trial.desc.k);
    }
}

Test(split, holds_ordinary_data_in_fp16_pieces) { forEachSplitVariant(multiplyOrdinaryData); }

static void multiplyAnyData(Trial trial) {
    const int most = isSlowDevice() ? 24 : 150;
    unsigned redone = 0;
    for (int i = 0; i < (isSlowDevice() ? KINDS - ORDINARY_KINDS : KINDS * KINDS); i++) {
        trial.desc.splitK = pick(3);
        trial.desc.alpha = pick(2) ? 1 : 0.7;
        trial.desc.beta = pick(2) ? 0 : 0x1p-80; /* small enough to hide no error, yet C must not be added twice */
        trial.desc.batchCount = isSlowDevice() ? 1 : pick(3);
        trial.padding = pick(2);
        openShape(&trial, 8 + pick(most), 8 + pick(most), 256 + 4 * pick(most));
        fillOperands(&trial, (Kind)(KINDS - 1 - i % KINDS), (Kind)(isSlowDevice() ? KINDS - 1 - pick(11) : i / KINDS));
        redone += finishAndCount(&trial);
    }
    cr_assert_gt(redone, 0);
}

Test(split, keeps_the_bound_in_every_element_on_any_data) { forEachSplitVariant(multiplyAnyData); }

/* B's last column picks out A's one tiny value, so that exactly one element is in doubt. */
static void multiplyWithOneDoubt(Trial trial) {
    enum { ROW = 3, COLUMNS = 70, K = 256, TINY_K = 7 };
    for (int i = 0; i < 2; i++) {
        trial.desc.splitK = 1 + i;
        trial.desc.beta = 1;
        openShape(&trial, 8, COLUMNS, K);
        *elementOf(&trial.a, ROW, TINY_K) = (float)(0x1p-40 / 3);
        *elementOf(&trial.c, ROW, COLUMNS - 1) = 0x1p-42;
        for (int k = 0; k < K; k++) *elementOf(&trial.b, k, COLUMNS - 1) = k == TINY_K;
        cr_assert_eq(finishAndCount(&trial), 1, "%s", trial.desc.variant);
    }
}

Test(split, redoes_only_the_tile_that_needs_it_and_reads_c_once) { forEachSplitVariant(multiplyWithOneDoubt); }

static void multiplyAtTheEndsOfTheRange(Trial trial) {
    enum { SIDE = 16, K = 256 };
    openShape(&trial, SIDE, SIDE, K);
    for (int n = 0; n < SIDE * K; n++) {
        *elementOf(&trial.a, n / K, n % K) *= n < K ? 0 : 0x1p127;
        *elementOf(&trial.b, n % K, n / K) *= n / K % 2 ? 0x1p-90 : 0x1p-7;
    }
    cr_assert_eq(finishAndCount(&trial), 0);
}

Test(split, scales_without_overflowing_early) { forEachSplitVariant(multiplyAtTheEndsOfTheRange); }

Test(split, uses_fmas_where_k_is_short) {
    ambiGemmDesc desc = {.m = 8192, .n = 8192, .k = 255, .lda = 255, .ldb = 8192, .ldc = 8192, .alpha = 1};
    desc.precision = ambiPrecisionSplit;
    ambiGemmPlan plan;
    void *unread = deviceMemory(16);
    ASSERT_OK(ambiGemmGetPlan(&plan, &desc, unread, unread, unread));
    cr_assert_neq(plan.variant->precision, ambiPrecisionSplit);
}
