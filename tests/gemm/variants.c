/* Walks the registry, and forces each variant. */
#include <math.h>

#include "trial.h"

TestSuite(each_variant, .init = requireDevice);

static bool isSplitFp64(const ambiGemmVariant *variant) {
    return variant->precision == ambiPrecisionSplit && variant->input == ambiF64;
}

/* The models of mma, mfma and wmma are slow, so an emulated device takes a sample of a GPU's cases. So are the many
 * products of split FP64, which has tests of its own. */
static bool skips(const ambiGemmVariant *variant) {
    return isSlowDevice() && (isSplitFp64(variant) || (strstr(variant->name, "ma") && pick(5) != 0));
}

/* FP8's kernels have INT8's loop and edges, so an emulated device leaves them out of the longer tests. */
static bool isTwin(const ambiGemmVariant *variant) {
    return isSlowDevice() && (variant->input == ambiF8E4M3 || variant->input == ambiF8E5M2);
}

static void multiplyAroundEdges(Trial trial, const ambiGemmVariant *variant) {
    if (isTwin(variant)) return;
    static const int edges[] = {-8, -1, 0, 1, 8};
    for (int i = 0; i < 8 * LENGTH(edges); i++) {
        if (i > 0 && (skips(variant) || (isSlowDevice() && i / 8 % 2 != i % 8 / 4))) continue;
        const int edge = edges[i / 8];
        setLayout(&trial, i % 8);
        varyOutput(&trial);
        trial.desc.alpha = 2;
        trial.desc.beta = -pick(2);
        trial.integers = true;
        trial.padding = 8 * pick(2);
        setShape(&trial, variant, variant->tileM + edge, variant->tileN + edge,
                 (int64_t)(2 + pick(2)) * variant->tileK + edge);
        runTrial(trial);
    }
}

Test(each_variant, is_exact_around_its_tiles_edges_in_each_layout) { forEachVariant(multiplyAroundEdges); }

static void multiplyAtRandom(Trial trial, const ambiGemmVariant *variant) {
    const int most = !isSlowDevice() ? 330 : isSplitFp64(variant) ? 40 : 140;
    for (int i = 0; i < (isSlowDevice() ? 8 : 16); i++) {
        if (i > 1 && skips(variant)) continue;
        const int64_t unit = i % 2 ? 1 : 8;
        setLayout(&trial, pick(8));
        varyOutput(&trial);
        trial.desc.splitK = 1 + pick(4);
        trial.desc.batchCount = pick(3);
        trial.sharesB = pick(2);
        trial.desc.alpha = 0.7;
        trial.desc.beta = 1.3 * pick(2);
        trial.offset = i % 4 ? pick(4) : 0;
        trial.padding = i % 4 ? pick(9) : 0;
        const int64_t depth = pick(most) + variant->tileK;
        setShape(&trial, variant, unit * (1 + pick(most) / unit), unit * (1 + pick(most) / unit),
                 unit * (1 + depth / unit));
        runTrial(trial);
    }
}

Test(each_variant, takes_any_shape_alignment_batch_and_split) { forEachVariant(multiplyAtRandom); }

/* On a card, there are also more tiles than units, and more k-tiles than stages. */
static void multiplyManyTiles(Trial trial, const ambiGemmVariant *variant) {
    if (isTwin(variant)) return;
    trial.integers = true;
    const bool isModelled = strstr(variant->name, "ma") || isSplitFp64(variant);
    if (isSlowDevice())
        setShape(&trial, variant, (isModelled ? 1 : 9) * (int64_t)variant->tileM + 3, variant->tileN + 1, 3);
    else setShape(&trial, variant, 17 * (int64_t)variant->tileM + 8, 8 * (int64_t)variant->tileN + 8, 8);
    runTrial(trial);
    setShape(&trial, variant, 24, 40, (isSlowDevice() ? 5 : 30) * (int64_t)variant->tileK);
    trial.desc.splitK = 1;
    runTrial(trial);
}

Test(each_variant, covers_many_tiles_and_many_k_tiles) { forEachVariant(multiplyManyTiles); }

static void multiplyInfinities(Trial trial, const ambiGemmVariant *variant) {
    const double special = variant->input == ambiF8E4M3 ? NAN : INFINITY; /* it has no infinity */
    for (int i = 0; i < 8 && variant->input != ambiI8; i++) {
        if (i > 0 && skips(variant)) continue;
        setLayout(&trial, pick(8));
        setShape(&trial, variant, 24 + i % 2, 16, 72);
        trial.desc.splitK = 1 + i / 4;
        trial.desc.beta = i / 2 % 2;
        openTrial(&trial);
        *elementOf(&trial.a, trial.desc.m - 1, 71) = special;
        *elementOf(&trial.b, 0, trial.desc.n - 1) = -special;
        for (size_t j = 0; j < trial.c.count && trial.desc.beta == 0; j++) trial.c.host[j] = NAN;
        finishTrial(&trial);
    }
}

Test(each_variant, keeps_an_infinity_to_its_own_row_or_column_and_ignores_nan_in_c_at_beta_zero) {
    forEachVariant(multiplyInfinities);
}

static void multiplyRepeatedly(Trial trial, const ambiGemmVariant *variant) {
    if (isTwin(variant)) return;
    setShape(&trial, variant, 40, 24, 4 * (int64_t)variant->tileK);
    trial.desc.splitK = 4;
    openTrial(&trial);
    uploadTrial(&trial);
    enqueueTrial(&trial, NULL);
    const Matrix first = downloadResult(&trial);
    for (int i = 0; i < (isSlowDevice() ? 1 : 20); i++) enqueueTrial(&trial, NULL);
    const Matrix last = downloadResult(&trial);
    cr_assert_arr_eq(first.host, last.host, first.count * sizeof(double), "%s", variant->name);
    free(first.host);
    free(last.host);
    closeTrial(&trial);
}

Test(each_variant, gives_the_same_bits_every_time) { forEachVariant(multiplyRepeatedly); }

Test(each_variant, that_cannot_serve_says_why) {
    const ambiGemmDesc desc = {
        .m = 2, .n = 2, .k = 2, .lda = 2, .ldb = 2, .ldc = 2, .alpha = 1, .variant = "fused_f64"};
    float *values = deviceMemory(64);
    ASSERT_STATUS(ambiErrorNotSupported, ambiGemm(&desc, values, values, values + 8, NULL));
    ASSERT_DETAIL("fused_f64 takes another input type");
}

/* As attention's heads lie: the batch's matrices side by side in the rows of one. */
static void multiplyInterleaved(Trial trial, const ambiGemmVariant *variant) {
    enum { BATCHES = 3, SIZE = 16, WIDTH = BATCHES * SIZE };
    trial.integers = true;
    trial.desc.m = variant->tileM == 1 ? 1 : SIZE;
    trial.desc.n = trial.desc.k = WIDTH;
    openTrial(&trial);
    /* With B zero off its diagonal blocks, the whole product is the batch's, which is what closeTrial checks. */
    for (int i = 0; i < WIDTH * WIDTH; i++)
        if (i / WIDTH / SIZE != i % WIDTH / SIZE) *elementOf(&trial.b, i / WIDTH, i % WIDTH) = 0;
    uploadTrial(&trial);
    Trial batch = trial;
    batch.desc.n = batch.desc.k = batch.desc.strideA = batch.desc.strideC = SIZE;
    batch.desc.strideB = (int64_t)SIZE * WIDTH + SIZE;
    batch.desc.batchCount = BATCHES;
    enqueueTrial(&batch, NULL);
    closeTrial(&trial);
}

Test(each_variant, takes_an_interleaved_batch) { forEachVariant(multiplyInterleaved); }
