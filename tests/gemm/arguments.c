/* Arguments are checked before the device is touched, so these run with no card too. */
#include "trial.h"

static const ambiGemmDesc valid = {.m = 2, .n = 3, .k = 4, .lda = 4, .ldb = 3, .ldc = 3, .alpha = 1};
static float operand[12];

static void assertRefused(const ambiGemmDesc *desc, const void *a, const void *b, const char *words) {
    float c[6] = {7, 7, 7, 7, 7, 7};
    ASSERT_STATUS(ambiErrorInvalidValue, ambiGemm(desc, a, b, c, NULL));
    ASSERT_DETAIL(words);
    for (int i = 0; i < LENGTH(c); i++) cr_assert_eq(c[i], 7);
}

#define ASSERT_REFUSED(field, value, words)                                                                            \
    do {                                                                                                               \
        ambiGemmDesc desc = valid;                                                                                     \
        desc.field = value;                                                                                            \
        assertRefused(&desc, operand, operand, words);                                                                 \
    } while (0)

Test(gemm_arguments, each_bad_field_is_named) {
    ASSERT_REFUSED(layout, (ambiLayout)101, "layout is 101");
    ASSERT_REFUSED(transA, (ambiTranspose)-1, "transA is -1");
    ASSERT_REFUSED(transB, (ambiTranspose)2, "transB is 2");
    ASSERT_REFUSED(input, (ambiDataType)9, "input is 9");
    ASSERT_REFUSED(output, (ambiDataType)9, "output is 9");
    ASSERT_REFUSED(precision, (ambiPrecision)9, "precision is 9");
    ASSERT_REFUSED(m, -1, "m is -1");
    ASSERT_REFUSED(n, -2, "n is -2");
    ASSERT_REFUSED(k, -3, "k is -3");
    ASSERT_REFUSED(k, INT64_MAX, "may be at most");
    ASSERT_REFUSED(m, INT64_MAX, "larger than any memory");
    ASSERT_REFUSED(lda, 3, "lda is 3, but must be at least 4");
    ASSERT_REFUSED(ldb, 0, "ldb is 0, but must be at least 3");
    ASSERT_REFUSED(ldc, -3, "ldc is -3, but must be at least 3");
    ASSERT_REFUSED(transB, ambiTrans, "ldb is 3, but must be at least 4");
    ASSERT_REFUSED(layout, ambiColMajor, "ldb is 3, but must be at least 4");
    ASSERT_REFUSED(splitK, -1, "splitK is -1");
    ASSERT_REFUSED(variant, "fastest", "'fastest' is not built in");
    ASSERT_REFUSED(batchCount, -1, "batchCount is -1");
    ASSERT_REFUSED(batchCount, 2, "would overlap");
    ASSERT_REFUSED(strideB, -1, "strideB is -1");
    ASSERT_REFUSED(activation, (ambiActivation)9, "activation is 9");
    ASSERT_REFUSED(activation, ambiActivationGeluGradient, "aux is NULL");
    ASSERT_REFUSED(aux, operand, "no activation");
    ASSERT_REFUSED(d, operand, "ldd is 0, but must be at least 3");
    ASSERT_REFUSED(bias, (char *)operand + 1, "bias, ");
    ASSERT_REFUSED(biasGradient, operand, "biasGradient overlaps a");
    ASSERT_REFUSED(workspaceBytes, 64, "workspace is NULL");
    ASSERT_REFUSED(workspace, (char *)operand + 1, "not aligned to 16");
}

Test(gemm_arguments, each_bad_pointer_is_named) {
    assertRefused(NULL, operand, operand, "desc is NULL");
    assertRefused(&valid, NULL, operand, "a is NULL");
    assertRefused(&valid, operand, NULL, "b is NULL");
    assertRefused(&valid, operand, (char *)operand + 1, "not aligned");
    ASSERT_STATUS(ambiErrorInvalidValue, ambiGemm(&valid, operand, operand, NULL, NULL));
    ASSERT_DETAIL("c is NULL");
}

Test(gemm_arguments, an_unsupported_combination_is_named) {
    ambiGemmDesc desc = valid;
    desc.output = ambiF64;
    ASSERT_STATUS(ambiErrorNotSupported, ambiGemm(&desc, operand, operand, operand, NULL));
    ASSERT_DETAIL("input ambiF32 with output ambiF64");
    desc.input = desc.output = ambiBF16;
    desc.precision = ambiPrecisionReproducible;
    ASSERT_STATUS(ambiErrorNotSupported, ambiGemm(&desc, operand, operand, operand, NULL));
    ASSERT_DETAIL("input ambiBF16 with output ambiBF16 at ambiPrecisionReproducible");
    desc.input = desc.output = ambiF64;
    desc.activation = ambiActivationRelu;
    ASSERT_STATUS(ambiErrorNotSupported, ambiGemm(&desc, operand, operand, operand, NULL));
    ASSERT_DETAIL("ambiF64 takes no bias, activation");
}

Test(gemm_arguments, eight_bit_types_name_what_they_do_not_take) {
    const struct {
        ambiGemmDesc desc;
        ambiError_t status;
        const char *words;
    } cases[] = {
        {{.input = ambiI8, .output = ambiI8}, ambiErrorNotSupported, "input ambiI8 with output ambiI8"},
        {{.input = ambiI32, .output = ambiI32}, ambiErrorNotSupported, "input ambiI32 with output ambiI32"},
        {{.input = ambiF8E5M2, .output = ambiI32}, ambiErrorNotSupported, "input ambiF8E5M2 with output ambiI32"},
        {{.input = ambiI8, .output = ambiI32, .bias = operand}, ambiErrorNotSupported, "ambiI32 takes no bias"},
        {{.input = ambiI8, .output = ambiI32, .scaleB.values = operand}, ambiErrorNotSupported, "takes no scaleA"},
        {{.input = ambiF16, .scaleA.values = operand}, ambiErrorNotSupported, "takes no scaleA"},
        {{.input = ambiI8, .output = ambiI32, .beta = 0.5}, ambiErrorInvalidValue, "must be a 32-bit integer"},
        {{.input = ambiI8, .output = ambiI32, .beta = 0x1p31}, ambiErrorInvalidValue, "must be a 32-bit integer"},
        {{.input = ambiI8, .scaleA.kind = (ambiScaleKind)4}, ambiErrorInvalidValue, "scaleA.kind is 4"},
        {{.input = ambiI8, .scaleB.kStride = -1}, ambiErrorInvalidValue, "scaleB.kStride is -1"},
        {{.input = ambiI8, .scaleB = {operand, ambiScalePerRow, .rowStride = INT64_MAX}},
         ambiErrorInvalidValue,
         "scaleB, with its"},
        {{.input = ambiI8, .scaleA = {operand + 5, .kind = ambiScalePerRow}},
         ambiErrorInvalidValue,
         "c overlaps scaleA"},
    };
    for (int i = 0; i < LENGTH(cases); i++) {
        ambiGemmDesc desc = cases[i].desc;
        desc.m = desc.n = desc.k = desc.lda = desc.ldb = desc.ldc = 2;
        desc.alpha = 1;
        ASSERT_STATUS(cases[i].status, ambiGemm(&desc, operand, operand, operand + 6, NULL));
        ASSERT_DETAIL(cases[i].words);
    }
}

Test(gemm_arguments, matrices_that_are_not_used_may_be_null) {
    ASSERT_OK(ambiSgemm(ambiRowMajor, ambiNoTrans, ambiNoTrans, 0, 3, 4, 1, NULL, 4, NULL, 3, 0, NULL, 3, NULL));
    ASSERT_OK(ambiSgemm(ambiRowMajor, ambiNoTrans, ambiNoTrans, 2, 3, 4, 0, NULL, 4, NULL, 3, 1, operand, 3, NULL));
}
