/* The BLAS's choices as a vendor numbers them. The includer defines BLAS_TYPE and BLAS_CONSTANT, which add that
 * vendor's prefixes. */
#pragma once

#include <ambi/dialect/blas_choices.h>

static inline BLAS_TYPE(Operation_t) vendorOperation(ambiBlasOperation_t operation) {
    return operation == AMBI_BLAS_OP_N   ? BLAS_CONSTANT(OP_N)
           : operation == AMBI_BLAS_OP_T ? BLAS_CONSTANT(OP_T)
                                         : BLAS_CONSTANT(OP_C);
}

static inline BLAS_TYPE(FillMode_t) vendorFillMode(ambiBlasFillMode_t mode) {
    return mode == AMBI_BLAS_FILL_MODE_LOWER ? BLAS_CONSTANT(FILL_MODE_LOWER) : BLAS_CONSTANT(FILL_MODE_UPPER);
}

static inline BLAS_TYPE(DiagType_t) vendorDiagType(ambiBlasDiagType_t type) {
    return type == AMBI_BLAS_DIAG_UNIT ? BLAS_CONSTANT(DIAG_UNIT) : BLAS_CONSTANT(DIAG_NON_UNIT);
}

static inline BLAS_TYPE(SideMode_t) vendorSideMode(ambiBlasSideMode_t mode) {
    return mode == AMBI_BLAS_SIDE_LEFT ? BLAS_CONSTANT(SIDE_LEFT) : BLAS_CONSTANT(SIDE_RIGHT);
}
