/* The choices that the BLAS and the dense solvers share. */
#pragma once

typedef enum {
    AMBI_BLAS_OP_N,
    AMBI_BLAS_OP_T,
    AMBI_BLAS_OP_C,
} ambiBlasOperation_t;

typedef enum { AMBI_BLAS_FILL_MODE_LOWER, AMBI_BLAS_FILL_MODE_UPPER, AMBI_BLAS_FILL_MODE_FULL } ambiBlasFillMode_t;
typedef enum { AMBI_BLAS_DIAG_NON_UNIT, AMBI_BLAS_DIAG_UNIT } ambiBlasDiagType_t;
typedef enum { AMBI_BLAS_SIDE_LEFT, AMBI_BLAS_SIDE_RIGHT } ambiBlasSideMode_t;
