#include "trial.h"

static void *makeLayout(const Trial *trial, const TrialMatrix *matrix, bool inRowOrder) {
    void *layout = NULL;
    const int rows = inRowOrder ? matrix->columns : matrix->rows, columns = inRowOrder ? matrix->rows : matrix->columns;
    cr_assert_eq(cublasLtMatrixLayoutCreate(&layout, trial->arguments.typeC, rows, columns, matrix->pitch), 0);
    SET_ATTRIBUTE(MatrixLayout, layout, ABI_CUBLASLT_MATRIX_LAYOUT_ORDER, int32_t, inRowOrder);
    SET_ATTRIBUTE(MatrixLayout, layout, ABI_CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT, int32_t, trial->arguments.batches);
    SET_ATTRIBUTE(MatrixLayout, layout, ABI_CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET, int64_t, matrix->stride);
    return layout;
}

LtTrial beginLt(const Trial *trial, unsigned rowOrders) {
    const GemmArguments *given = &trial->arguments;
    const TrialMatrix *matrices[] = {&trial->a, &trial->b, &trial->c, &trial->c};
    LtTrial lt = {.d = trial->c.values};
    for (int i = 0; i < LT_MATRICES; i++) lt.layouts[i] = makeLayout(trial, matrices[i], rowOrders >> i & 1);
    cr_assert_eq(cublasLtMatmulDescCreate(&lt.matmul, given->compute, given->typeC), 0);
    const bool flipsA = rowOrders >> LT_A & 1, flipsB = rowOrders >> LT_B & 1;
    SET_ATTRIBUTE(MatmulDesc, lt.matmul, ABI_CUBLASLT_MATMUL_DESC_TRANSA, int32_t, given->transA != flipsA);
    SET_ATTRIBUTE(MatmulDesc, lt.matmul, ABI_CUBLASLT_MATMUL_DESC_TRANSB, int32_t, given->transB != flipsB);
    return lt;
}

void endLt(const LtTrial *lt) {
    for (int i = 0; i < LT_MATRICES; i++) cublasLtMatrixLayoutDestroy(lt->layouts[i]);
    cublasLtMatmulDescDestroy(lt->matmul);
}

/* A cuBLAS handle serves as one of cuBLASLt's. */
Status callLt(const Trial *trial, const LtTrial *lt) {
    const GemmArguments *given = &trial->arguments;
    return cublasLtMatmul(given->handle, lt->matmul, given->alpha, given->a, lt->layouts[LT_A], given->b,
                          lt->layouts[LT_B], given->beta, given->c, lt->layouts[LT_C], lt->d, lt->layouts[LT_D], NULL,
                          lt->workspace, lt->workspaceBytes, lt->stream);
}
