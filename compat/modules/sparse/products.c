/* SpMV and SpMM in their three stages, and the checks of their arguments, which are the same on every back end. */
#include "products.h"

static bool hasSupportedTypes(const Product *p) {
    /* A, B, C and the type of the sums. */
    static const ambiLibraryType supported[][4] = {
        {AMBI_R_32F, AMBI_R_32F, AMBI_R_32F, AMBI_R_32F},   {AMBI_R_64F, AMBI_R_64F, AMBI_R_64F, AMBI_R_64F},
        {AMBI_C_32F, AMBI_C_32F, AMBI_C_32F, AMBI_C_32F},   {AMBI_C_64F, AMBI_C_64F, AMBI_C_64F, AMBI_C_64F},
        {AMBI_R_16F, AMBI_R_16F, AMBI_R_32F, AMBI_R_32F},   {AMBI_R_16F, AMBI_R_16F, AMBI_R_16F, AMBI_R_32F},
        {AMBI_R_16BF, AMBI_R_16BF, AMBI_R_32F, AMBI_R_32F}, {AMBI_R_16BF, AMBI_R_16BF, AMBI_R_16BF, AMBI_R_32F},
        {AMBI_R_8I, AMBI_R_8I, AMBI_R_32I, AMBI_R_32I},     {AMBI_R_8I, AMBI_R_8I, AMBI_R_32F, AMBI_R_32F},
        {AMBI_R_32F, AMBI_C_32F, AMBI_C_32F, AMBI_C_32F},   {AMBI_R_64F, AMBI_C_64F, AMBI_C_64F, AMBI_C_64F},
        {AMBI_R_32F, AMBI_R_64F, AMBI_R_64F, AMBI_R_64F},
    };
    for (size_t i = 0; i < sizeof supported / sizeof *supported; i++) {
        const ambiLibraryType *types = supported[i];
        if (types[0] == p->a.type && types[1] == p->b.type && types[2] == p->c.type && types[3] == p->compute)
            return p->isSpmv || p->a.type == p->b.type;
    }
    return false;
}

static bool shapesAgree(const Product *p) {
    const int64_t m = p->opA ? p->a.columns : p->a.rows, k = p->opA ? p->a.rows : p->a.columns;
    return m == p->c.rows && k == (p->opB ? p->b.columns : p->b.rows) &&
           p->c.columns == (p->opB ? p->b.rows : p->b.columns);
}

static bool hasValues(const Dense *matrix) { return matrix->values || !matrix->rows || !matrix->columns; }

static bool hasArrays(const Product *p) {
    const bool hasEntries = !p->a.entries || (p->a.rowArray && p->a.columnIndices && p->a.values);
    return hasEntries && hasValues(&p->b) && hasValues(&p->c);
}

static ambiSparseStatus_t submit(ambiSparseHandle_t handle, Product p, const Compressed *a, const Dense *b,
                                 const Dense *c) {
    if (!handle || !a || !b || !c || !p.alpha || !p.beta) return AMBI_SPARSE_STATUS_INVALID_VALUE;
    p.a = *a;
    p.b = *b;
    p.c = *c;
    const bool hasOperations = (unsigned)p.opA <= AMBI_SPARSE_OPERATION_CONJUGATE_TRANSPOSE &&
                               (unsigned)p.opB <= AMBI_SPARSE_OPERATION_CONJUGATE_TRANSPOSE;
    if (!hasOperations || !shapesAgree(&p) || (p.stage == SIZE_BUFFER ? !p.buffer : !hasArrays(&p)))
        return AMBI_SPARSE_STATUS_INVALID_VALUE;
    return hasSupportedTypes(&p) ? ambiBackendSparseMultiply(handle, &p) : AMBI_SPARSE_STATUS_NOT_SUPPORTED;
}

#define STAGE(suffix, which, Type, last)                                                                               \
    ambiSparseStatus_t ambiSparseSpMV##suffix(AMBI_SPMV_PARAMETERS, Type last) {                                       \
        const Product product = {                                                                                      \
            which,         true, opA, .alpha = alpha, .beta = beta, .compute = compute, .algorithm = (int)algorithm,   \
            .buffer = last};                                                                                           \
        return submit(handle, product, a, (const Dense *)x, (const Dense *)y);                                         \
    }                                                                                                                  \
    ambiSparseStatus_t ambiSparseSpMM##suffix(AMBI_SPMM_PARAMETERS, Type last) {                                       \
        const Product product = {which,                                                                                \
                                 false,                                                                                \
                                 opA,                                                                                  \
                                 opB,                                                                                  \
                                 .alpha = alpha,                                                                       \
                                 .beta = beta,                                                                         \
                                 .compute = compute,                                                                   \
                                 .algorithm = (int)algorithm,                                                          \
                                 .buffer = last};                                                                      \
        return submit(handle, product, a, b, c);                                                                       \
    }

STAGE(_bufferSize, SIZE_BUFFER, size_t *, bytes)
STAGE(_preprocess, PREPROCESS, void *, buffer)
STAGE(, MULTIPLY, void *, buffer)
