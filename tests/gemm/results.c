/* Right products, from every variant built in. */
#include <math.h>

#include "trial.h"

TestSuite(sgemm, .init = requireDevice);

#define EACH_VARIANT(variant)                                                                                          \
    for (const ambiGemmVariant *variant = ambiGemmGetVariant(0); variant; variant = after(variant))

static const ambiGemmVariant *after(const ambiGemmVariant *variant) {
    int index = 0;
    while (ambiGemmGetVariant(index) != variant) index++;
    return ambiGemmGetVariant(index + 1);
}

static int pick(int count) { return (int)(randomBits() % (unsigned)count); }

Test(sgemm, meets_netlibs_bound_at_its_sizes) {
    static const int sizes[] = {0, 1, 2, 3, 5, 9};
    static const double alphas[] = {0, 1, 0.7}, betas[] = {0, 1, 1.3};
    for (int shape = 0; shape < 6 * 6 * 6; shape++) {
        for (int scalars = 0; scalars < 9; scalars++) {
            Trial trial = plainTrial(sizes[shape % 6], sizes[shape / 6 % 6], sizes[shape / 36]);
            setLayout(&trial, pick(8));
            trial.desc.alpha = alphas[scalars % 3];
            trial.desc.beta = betas[scalars / 3];
            trial.padding = 1;
            runTrial(trial);
        }
    }
}

Test(sgemm, is_exact_around_each_tile_edge_in_each_layout) {
    EACH_VARIANT (variant) {
        for (int layout = 0; layout < 8; layout++) {
            for (int edge = -4; edge <= 4; edge += edge < -1 || edge >= 1 ? 3 : 1) { /* -4, -1, 0, 1, 4 */
                Trial trial = plainTrial((variant->tileM ? variant->tileM : 8) + edge,
                                         (variant->tileN ? variant->tileN : 8) + edge,
                                         (1 + pick(3)) * (variant->tileK ? variant->tileK : 8) + edge);
                setLayout(&trial, layout);
                trial.desc.variant = variant->name;
                trial.desc.alpha = 2;
                trial.desc.beta = -pick(2);
                trial.integers = true;
                trial.padding = 4 * pick(2);
                runTrial(trial);
            }
        }
    }
}

Test(sgemm, takes_any_shape_alignment_and_split) {
    EACH_VARIANT (variant) {
        for (int i = 0; i < 16; i++) {
            const int64_t unit = i % 2 ? 1 : 4;
            Trial trial = plainTrial(unit * (1 + pick(200 / (int)unit)), unit * (1 + pick(200 / (int)unit)),
                                     unit * (1 + pick(100 / (int)unit)));
            setLayout(&trial, pick(8));
            trial.desc.variant = variant->name;
            trial.desc.splitK = pick(6);
            trial.desc.alpha = 0.7;
            trial.desc.beta = 1.3 * pick(2);
            trial.offset = i % 4 ? pick(4) : 0;
            trial.padding = i % 4 ? pick(5) : 0;
            runTrial(trial);
        }
    }
}

Test(sgemm, covers_more_tile_rows_than_one_band) {
    EACH_VARIANT (variant) {
        Trial trial = plainTrial(11 * variant->tileM + 3, 2 * variant->tileN + 1, 3);
        trial.desc.variant = variant->name;
        runTrial(trial);
    }
}

Test(sgemm, stays_accurate_over_a_long_k) { runTrial(plainTrial(9, 20, 20000)); }

Test(sgemm, alpha_zero_ignores_nan_in_a_and_b) {
    Trial trial = plainTrial(33, 17, 9);
    trial.desc.alpha = 0;
    trial.desc.beta = 1.3;
    openTrial(&trial);
    *elementOf(&trial.a, 3, 3) = *elementOf(&trial.b, 3, 3) = NAN;
    finishTrial(&trial);
}

Test(sgemm, beta_zero_ignores_nan_in_c) {
    for (int i = 0; i < 8; i++) {
        Trial trial = plainTrial(132 + i % 2, 136 + i % 2, i < 2 ? 0 : 64);
        trial.desc.alpha = i < 6;
        trial.desc.splitK = i / 2;
        openTrial(&trial);
        for (size_t j = 0; j < trial.c.count; j++) trial.c.host[j] = NAN;
        finishTrial(&trial);
    }
}

Test(sgemm, an_infinity_reaches_only_its_own_row_or_column) {
    EACH_VARIANT (variant) {
        for (int layout = 0; layout < 8; layout++) {
            Trial trial = plainTrial(20 + layout / 4, 12, 36);
            setLayout(&trial, layout);
            trial.desc.variant = variant->name;
            openTrial(&trial);
            *elementOf(&trial.a, trial.desc.m - 1, 35) = INFINITY;
            *elementOf(&trial.b, 0, 11) = -INFINITY;
            finishTrial(&trial);
        }
    }
}

static Trial splitTrial(void) {
    Trial trial = plainTrial(40, 36, 700);
    trial.desc.splitK = 7;
    openTrial(&trial);
    uploadTrial(&trial);
    return trial;
}

Test(sgemm, a_split_gives_the_same_bits_every_time) {
    Trial trial = splitTrial();
    enqueueTrial(&trial, NULL);
    float *first = downloadResult(&trial);
    for (int i = 0; i < 5; i++) {
        enqueueTrial(&trial, NULL);
        float *again = downloadResult(&trial);
        cr_assert(memcmp(first, again, trial.c.count * sizeof(float)) == 0);
        free(again);
    }
    free(first);
    closeTrial(&trial);
}

Test(sgemm, streams_do_not_share_a_workspace) {
    enum { STREAMS = 4 };
    Trial trials[STREAMS];
    ambiStream_t streams[STREAMS];
    for (int i = 0; i < STREAMS; i++) {
        trials[i] = splitTrial();
        ASSERT_OK(ambiStreamCreateWithFlags(&streams[i], ambiStreamNonBlocking));
    }
    for (int i = 0; i < 5 * STREAMS; i++) enqueueTrial(&trials[i % STREAMS], streams[i % STREAMS]);
    for (int i = 0; i < STREAMS; i++) closeTrial(&trials[i]);
}

Test(sgemm, has_more_tiles_than_a_grids_y_allows) {
    if (onBackend("cpu")) cr_skip_test("too slow on the CPU");
    runTrial(plainTrial(INT64_C(65537) * 128, 1, 1));
    runTrial(plainTrial(1, INT64_C(65537) * 128, 1));
}

/* The three 4 by 4 matrices interleave in one allocation, of which only a few pages are ever touched. */
Test(sgemm, reaches_past_32_bit_offsets) {
    const int64_t leading = (INT64_C(1) << 31) / 3 / 4 * 4 + 4;
    const size_t pitch = (size_t)leading * sizeof(float);
    float *device = NULL, rows[4][12];
    if (ambiMalloc((void **)&device, 3 * pitch + sizeof *rows) != ambiSuccess) cr_skip_test("needs 8 GiB of memory");
    for (int i = 0; i < 48; i++) rows[i / 12][i % 12] = (float)pick(9);
    for (int layout = 0; layout < 8; layout++) {
        const int size = layout < 4 ? 4 : 3, transA = layout & 1, transB = layout >> 1 & 1;
        for (int i = 0; i < 4; i++)
            ASSERT_OK(ambiMemcpy(device + i * leading, rows[i], sizeof *rows, ambiMemcpyHostToDevice));
        ASSERT_OK(ambiSgemm(ambiRowMajor, (ambiTranspose)transA, (ambiTranspose)transB, 4, size, 4, 1, device, leading,
                            device + 4, leading, 0, device + 8, leading, NULL));
        for (int i = 0; i < 4 * size; i++) {
            const int row = i / size, column = i % size;
            float got = NAN, wanted = 0;
            for (int k = 0; k < 4; k++)
                wanted += (transA ? rows[k][row] : rows[row][k]) * (transB ? rows[column][4 + k] : rows[k][4 + column]);
            ASSERT_OK(ambiMemcpy(&got, device + row * leading + 8 + column, sizeof got, ambiMemcpyDeviceToHost));
            cr_assert_eq(got, wanted, "(%d, %d) in layout %d", row, column, layout);
        }
    }
}
