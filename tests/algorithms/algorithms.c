/* The values are small whole numbers, so every order of addition is exact. */
#include <math.h>

#include <ambi/algorithms.h>

#include "support/support.h"

TestSuite(algorithms, .init = requireDevice);

/* Around a vector, a wave, a block and a tile, and past a look-back of 64 tiles. */
static const int64_t counts[] = {0, 1, 2, 3, 4, 5, 63, 65, 1023, 4096, 8191, 8193, 16384, 16385, 49153, 1100003};
enum { LARGEST = 1100003, MARGIN = 8, UNTOUCHED = 12345 };

static float *randomFloats(int64_t count) {
    float *values = managedMemory(count * sizeof(float));
    for (int64_t i = 0; i < count; i++) values[i] = (float)(randomBits() % 15) - 7;
    return values;
}

static void fill(float *values, int64_t count, float value) {
    for (int64_t i = 0; i < count; i++) values[i] = value;
}

Test(algorithms, sum_is_exact_at_every_size_and_alignment) {
    float *values = randomFloats(LARGEST + MARGIN), *sum = managedMemory(sizeof *sum);
    for (int i = 0; i < LENGTH(counts); i++) {
        for (int offset = 0; offset < 4; offset++) {
            *sum = NAN;
            ASSERT_OK(ambiSumF32(values + offset, counts[i], sum, NULL));
            ASSERT_OK(ambiDeviceSynchronize());
            float expected = 0;
            for (int64_t j = 0; j < counts[i]; j++) expected += values[offset + j];
            cr_assert(*sum == expected, "%ld values at %d gave %g, not %g", counts[i], offset, *sum, expected);
        }
    }
}

static void checkScan(bool inclusive, const float *values, int64_t count, float *sums, bool inPlace) {
    fill(sums - 1, count + MARGIN, UNTOUCHED);
    if (inPlace) memcpy(sums, values, count * sizeof(float));
    ASSERT_OK((inclusive ? ambiInclusiveScanF32 : ambiExclusiveScanF32)(inPlace ? sums : values, count, sums, NULL));
    ASSERT_OK(ambiDeviceSynchronize());
    int64_t right = 0;
    for (float before = 0; right < count && sums[right] == before + (inclusive ? values[right] : 0); right++)
        before += values[right];
    cr_assert(right == count, "of %ld sums, number %ld is wrong", count, right);
    cr_assert(sums[-1] == UNTOUCHED && sums[count] == UNTOUCHED, "a scan of %ld wrote outside its array", count);
}

Test(algorithms, scans_are_exact_at_every_size_and_alignment) {
    float *values = randomFloats(LARGEST + MARGIN), *sums = managedMemory((LARGEST + 2 * MARGIN) * sizeof(float));
    for (int i = 0; i < LENGTH(counts); i++) {
        checkScan(true, values, counts[i], sums + 4, false);
        checkScan(false, values, counts[i], sums + 4, true);
        checkScan(i % 2, values + i % 3, counts[i], sums + 1 + i % 4, false);
    }
}

Test(algorithms, an_infinity_spoils_only_the_sums_after_it) {
    enum { COUNT = 40000, PLACE = 20002 };
    float *values = managedMemory(COUNT * sizeof(float));
    fill(values, COUNT, 1);
    values[PLACE] = INFINITY;
    ASSERT_OK(ambiExclusiveScanF32(values, COUNT, values, NULL));
    ASSERT_OK(ambiDeviceSynchronize());
    for (int i = 0; i < COUNT; i++)
        if (values[i] != (i <= PLACE ? (float)i : INFINITY)) cr_assert_fail("sum %d is %g", i, values[i]);
}

Test(algorithms, transpose_fills_its_matrix_and_not_the_padding) {
    /* The last is wider than one grid. */
    static const int64_t shapes[][2] = {{0, 5},    {5, 0},   {1, 1},     {64, 64},
                                        {63, 129}, {200, 3}, {257, 191}, {1, 4194305}};
    for (int i = 0; i < LENGTH(shapes) - isEmulated(); i++) {
        const int64_t rows = shapes[i][0], columns = shapes[i][1], fromPitch = columns + i % 3, toPitch = rows + i % 2;
        float *from = randomFloats(rows * fromPitch + 1), *to = managedMemory((columns * toPitch + 1) * sizeof(float));
        fill(to, columns * toPitch + 1, UNTOUCHED);
        ASSERT_OK(ambiTransposeF32(rows, columns, from, fromPitch, to, toPitch, NULL));
        ASSERT_OK(ambiDeviceSynchronize());
        for (int64_t j = 0; j <= columns * toPitch; j++) {
            const bool inside = j < columns * toPitch && j % toPitch < rows;
            if (to[j] != (inside ? from[j % toPitch * fromPitch + j / toPitch] : UNTOUCHED))
                cr_assert_fail("%ld by %ld: element %ld is %g", rows, columns, j, to[j]);
        }
    }
}

Test(algorithms, one_block_of_a_matrix_transposes_into_another) {
    float *matrix = randomFloats(64);
    ASSERT_OK(ambiTransposeF32(4, 4, matrix, 8, matrix + 4, 8, NULL));
    ASSERT_OK(ambiDeviceSynchronize());
    for (int i = 0; i < 16; i++) cr_assert(matrix[i / 4 * 8 + 4 + i % 4] == matrix[i % 4 * 8 + i / 4]);
    ASSERT_STATUS(ambiErrorInvalidValue, ambiTransposeF32(4, 4, matrix, 8, matrix + 5, 8, NULL));
    ASSERT_DETAIL("overlap");
}

Test(algorithms, counts_past_32_bits) {
    if (isEmulated()) cr_skip_test("too slow without a card");
    const int64_t count = (INT64_C(1) << 32) + 5;
    float *values = NULL, *sum = managedMemory(sizeof *sum), last = 3;
    if (ambiMalloc((void **)&values, count * sizeof(float)) != ambiSuccess) cr_skip_test("needs 17 GB on the device");
    ASSERT_OK(ambiMemset(values, 0, count * sizeof(float)));
    ASSERT_OK(ambiMemcpy(values + count - 2, &last, sizeof last, ambiMemcpyHostToDevice));
    ASSERT_OK(ambiInclusiveScanF32(values, count, values, NULL));
    ASSERT_OK(ambiSumF32(values, count, sum, NULL));
    ASSERT_OK(ambiDeviceSynchronize());
    cr_assert(*sum == 6, "the sum is %g", *sum);
}

#define ASSERT_REFUSED(words, call)                                                                                    \
    ASSERT_STATUS(ambiErrorInvalidValue, call);                                                                        \
    ASSERT_DETAIL(words)

Test(algorithm_arguments, each_refusal_names_its_cause) {
    static float a[8], b[8];
    ASSERT_REFUSED("ambiSumF32: 'values' has a negative size", ambiSumF32(a, -1, b, NULL));
    ASSERT_REFUSED("'sum' is NULL", ambiSumF32(a, 0, NULL, NULL));
    ASSERT_REFUSED("2^37", ambiSumF32(a, INT64_MAX, b, NULL));
    ASSERT_REFUSED("ambiInclusiveScanF32: 'values' is NULL", ambiInclusiveScanF32(NULL, 1, b, NULL));
    ASSERT_REFUSED("overlap", ambiExclusiveScanF32(a + 3, 4, a, NULL));
    ASSERT_REFUSED("the pitch of 'to' is 1", ambiTransposeF32(2, 3, a, 3, b, 1, NULL));
    ASSERT_REFUSED("overlap", ambiTransposeF32(2, 2, a, 2, a, 2, NULL));
    ASSERT_OK(ambiInclusiveScanF32(NULL, 0, NULL, NULL));
    ASSERT_OK(ambiTransposeF32(INT64_MAX, 0, NULL, 0, NULL, 0, NULL));
}
