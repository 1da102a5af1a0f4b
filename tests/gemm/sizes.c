/* Products at the edge of what an index can hold. */
#include <math.h>

#include "trial.h"

TestSuite(gemm_sizes, .init = requireDevice);

Test(gemm_sizes, has_more_tiles_than_a_grids_y_allows) {
    if (isSlowDevice()) cr_skip_test("too slow without a card");
    runTrial(plainTrial(INT64_C(65537) * 128, 1, 1));
    runTrial(plainTrial(1, INT64_C(65537) * 128, 1));
}

/* The three 4 by 4 matrices interleave in one allocation, of which only a few pages are ever touched. */
Test(gemm_sizes, reaches_past_32_bit_offsets) {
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

Test(gemm_sizes, has_more_batches_than_a_grids_z_allows) {
    if (isSlowDevice()) cr_skip_test("too slow without a card");
    for (int mode = 0; mode < MODES; mode++) {
        Trial trial = plainTrial(2, 3, 4);
        setMode(&trial, mode);
        trial.desc.batchCount = 70000;
        trial.desc.beta = 1.3;
        runTrial(trial);
    }
}

/* Every byte of A is 0x3C, and so is every byte of B. */
static void multiplyHuge(ambiGemmDesc desc) {
    const size_t bytes = bytesOf(desc.input), last = (size_t)(desc.m * desc.n - 1);
    char *a = NULL, *b = NULL, *c = NULL;
    if (ambiMalloc((void **)&a, bytes * desc.m * desc.k) || ambiMalloc((void **)&b, bytes * desc.n * desc.k) ||
        ambiMalloc((void **)&c, bytes * (last + 1)))
        cr_skip_test("needs 20 GiB of memory");
    ASSERT_OK(ambiMemset(a, 0x3C, bytes * desc.m * desc.k));
    ASSERT_OK(ambiMemset(b, 0x3C, bytes * desc.n * desc.k));
    ASSERT_OK(ambiMemset(a + bytes * (desc.m - 1) * desc.k, 0, bytes * 8)); /* so that a wrapped index shows */
    ASSERT_OK(ambiMemset(c, 0xFF, bytes * (last + 1)));
    ASSERT_OK(ambiGemm(&desc, a, b, c, NULL));
    const uint64_t pattern = 0x3C3C3C3C3C3C3C3C;
    for (int atEnd = 0; atEnd < 2; atEnd++) {
        double got = 0;
        ASSERT_OK(ambiMemcpy(&got, c + atEnd * last * bytes, bytes, ambiMemcpyDeviceToHost));
        const double wanted = pow(loadElement(&pattern, desc.input, 0), 2) * (double)(desc.k - 8 * atEnd);
        cr_assert(fabs(loadElement(&got, desc.output, 0) / wanted - 1) < 0.01, "type %d, precision %d", desc.input,
                  desc.precision);
    }
    ASSERT_OK(ambiFree(a));
    ASSERT_OK(ambiFree(b));
    ASSERT_OK(ambiFree(c));
}

Test(gemm_sizes, takes_matrices_past_2_to_the_31_elements) {
    if (isSlowDevice()) cr_skip_test("too slow without a card");
    static const int modes[] = {0, 2, 3, 6, 8};
    for (int i = 0; i < 2 * LENGTH(modes); i++) {
        Trial trial = i % 2 ? plainTrial(47000, 47000, 256) : plainTrial(7200000, 8, 301);
        setMode(&trial, modes[i / 2]);
        trial.desc.lda = trial.desc.k;
        trial.desc.ldb = trial.desc.ldc = trial.desc.n;
        multiplyHuge(trial.desc);
    }
}
