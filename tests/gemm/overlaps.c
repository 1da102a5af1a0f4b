/* Matrices that share memory are refused, and ones that only interleave are not. The right answer comes from marking
 * each element. */
#include "trial.h"

TestSuite(gemm_overlaps, .init = requireDevice);

enum { ROOM = 512, CASES = 1500 };

/* Returns whether any of the block's elements was marked already. */
static bool mark(bool *marks, int64_t first, int64_t rows, int64_t columns, int64_t pitch) {
    bool clashes = false;
    for (int64_t i = 0; i < rows * columns; i++) {
        bool *element = &marks[first + i / columns * pitch + i % columns];
        clashes |= *element;
        *element = true;
    }
    return clashes;
}

static ambiGemmDesc smallProduct(void) {
    ambiGemmDesc desc = {.m = 1 + pick(4), .n = 1 + pick(4), .k = 1 + pick(4), .alpha = 1};
    desc.lda = desc.k + pick(8);
    desc.ldb = desc.n;
    desc.ldc = pick(2) && desc.lda >= desc.n ? desc.lda : desc.n + pick(12);
    return desc;
}

static void assertVerdict(const ambiGemmDesc *desc, ambiError_t status, bool overlaps, const char *words) {
    cr_assert_eq(status, overlaps ? ambiErrorInvalidValue : ambiSuccess, "%ld x %ld, ldc %ld, strideC %ld", desc->m,
                 desc->n, desc->ldc, desc->strideC);
    if (overlaps) ASSERT_DETAIL(words);
}

Test(gemm_overlaps, a_batch_is_refused_exactly_when_two_results_meet) {
    float *operands = deviceMemory(ROOM * sizeof(float)), *c = deviceMemory(ROOM * sizeof(float));
    for (int i = 0; i < CASES; i++) {
        ambiGemmDesc desc = smallProduct();
        desc.batchCount = 2 + pick(5);
        desc.strideC = pick(24);
        if (i == 0) desc.m = desc.n = desc.ldb = desc.ldc = desc.strideC = 4;
        bool marks[ROOM] = {0}, overlaps = false;
        for (int batch = 0; batch < desc.batchCount; batch++)
            overlaps |= mark(marks, batch * desc.strideC, desc.m, desc.n, desc.ldc);
        assertVerdict(&desc, ambiGemm(&desc, operands, operands, c, NULL), overlaps, "results would overlap");
    }
    ASSERT_OK(ambiDeviceSynchronize());
}

Test(gemm_overlaps, c_is_refused_exactly_when_it_meets_a) {
    float *both = deviceMemory(ROOM * sizeof(float)), *b = deviceMemory(ROOM * sizeof(float));
    for (int i = 0; i < CASES; i++) {
        const ambiGemmDesc desc = smallProduct();
        const int firstOfA = pick(24), firstOfC = pick(24);
        bool marks[ROOM] = {0};
        mark(marks, firstOfA, desc.m, desc.k, desc.lda);
        const bool overlaps = mark(marks, firstOfC, desc.m, desc.n, desc.ldc);
        assertVerdict(&desc, ambiGemm(&desc, both + firstOfA, b, both + firstOfC, NULL), overlaps, "c overlaps a");
    }
    ASSERT_OK(ambiDeviceSynchronize());
}

Test(gemm_overlaps, c_may_be_an_operand_that_is_not_read) {
    float *a = deviceMemory(ROOM), *b = deviceMemory(ROOM);
    ambiGemmDesc desc = {.m = 4, .n = 4, .k = 4, .lda = 4, .ldb = 4, .ldc = 4, .alpha = 1};
    ASSERT_STATUS(ambiErrorInvalidValue, ambiGemm(&desc, a, b, b, NULL));
    ASSERT_DETAIL("c overlaps b");
    desc.alpha = 0;
    ASSERT_OK(ambiGemm(&desc, a, b, b, NULL));
}
