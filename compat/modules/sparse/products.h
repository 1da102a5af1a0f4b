/* The descriptors, a product of them, and what those need from a back end's library. */
#pragma once

#include <stdbool.h>

#include <ambi/dialect/sparse.h>

struct ambiContextOfSparse {
    ambiStream_t stream;
    ambiSparsePointerMode_t pointerMode;
    void *vendor;
};

typedef struct ambiCompressedMatrix {
    ambiSparseFormat_t format;
    int64_t rows, columns, entries;
    void *rowArray; /* where each row starts in CSR, and each entry's row in COO */
    void *columnIndices, *values;
    ambiSparseIndexType_t rowType, columnType;
    ambiSparseIndexBase_t base;
    ambiLibraryType type;
    void *vendor; /* its library's descriptor, which keeps what that has learnt of the matrix */
} Compressed;

typedef struct ambiDenseMatrix {
    int64_t rows, columns, pitch;
    void *values;
    ambiLibraryType type;
    ambiSparseOrder_t order;
} Dense;

struct ambiDenseVector {
    Dense column;
};

typedef enum { SIZE_BUFFER, PREPROCESS, MULTIPLY } Stage;

/* C = α op(A) op(B) + β C. In SpMV, B and C are columns. */
typedef struct {
    Stage stage;
    bool isSpmv;
    ambiSparseOperation_t opA, opB;
    const void *alpha, *beta;
    Compressed a;
    Dense b, c;
    ambiLibraryType compute;
    int algorithm;
    void *buffer; /* or, in the first stage, where its size goes */
} Product;

ambiSparseStatus_t ambiBackendSparseOpen(ambiSparseHandle_t handle);
ambiSparseStatus_t ambiBackendSparseClose(ambiSparseHandle_t handle);
/* Makes `vendor`, or gives it the matrix's arrays again. */
ambiSparseStatus_t ambiBackendSparseDescribe(Compressed *matrix);
ambiSparseStatus_t ambiBackendSparseForget(const Compressed *matrix);
/* The product has passed the checks. */
ambiSparseStatus_t ambiBackendSparseMultiply(ambiSparseHandle_t handle, const Product *product);
