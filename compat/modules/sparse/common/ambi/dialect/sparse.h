/* The sparse products behind cuSPARSE's and hipSPARSE's names where the back end has another library. A descriptor
 * points to the caller's arrays, and may be changed or destroyed as soon as a product has been enqueued. */
#pragma once

#include <stdint.h>

#include <ambi/runtime.h>

#include <ambi/dialect/library_types.h>

AMBI_BEGIN_C

typedef struct ambiContextOfSparse *ambiSparseHandle_t;
typedef struct ambiMatrixProperties *ambiSparseMatDescr_t;
typedef struct ambiCompressedMatrix *ambiSparseSpMatDescr_t;
typedef struct ambiDenseVector *ambiSparseDnVecDescr_t;
typedef struct ambiDenseMatrix *ambiSparseDnMatDescr_t;
typedef const struct ambiCompressedMatrix *ambiSparseConstSpMatDescr_t;
typedef const struct ambiDenseVector *ambiSparseConstDnVecDescr_t;
typedef const struct ambiDenseMatrix *ambiSparseConstDnMatDescr_t;

/* Statuses and algorithms have the values that both vendors give them. */
typedef enum {
    AMBI_SPARSE_STATUS_SUCCESS,
    AMBI_SPARSE_STATUS_NOT_INITIALIZED,
    AMBI_SPARSE_STATUS_ALLOC_FAILED,
    AMBI_SPARSE_STATUS_INVALID_VALUE,
    AMBI_SPARSE_STATUS_ARCH_MISMATCH,
    AMBI_SPARSE_STATUS_MAPPING_ERROR,
    AMBI_SPARSE_STATUS_EXECUTION_FAILED,
    AMBI_SPARSE_STATUS_INTERNAL_ERROR,
    AMBI_SPARSE_STATUS_MATRIX_TYPE_NOT_SUPPORTED,
    AMBI_SPARSE_STATUS_ZERO_PIVOT,
    AMBI_SPARSE_STATUS_NOT_SUPPORTED,
    AMBI_SPARSE_STATUS_INSUFFICIENT_RESOURCES,
} ambiSparseStatus_t;

typedef enum {
    AMBI_SPARSE_SPMV_ALG_DEFAULT,
    AMBI_SPARSE_SPMV_COO_ALG1,
    AMBI_SPARSE_SPMV_CSR_ALG1,
    AMBI_SPARSE_SPMV_CSR_ALG2,
    AMBI_SPARSE_SPMV_COO_ALG2,
} ambiSparseSpMVAlg_t;

typedef enum {
    AMBI_SPARSE_SPMM_ALG_DEFAULT,
    AMBI_SPARSE_SPMM_COO_ALG1,
    AMBI_SPARSE_SPMM_COO_ALG2,
    AMBI_SPARSE_SPMM_COO_ALG3,
    AMBI_SPARSE_SPMM_CSR_ALG1,
    AMBI_SPARSE_SPMM_COO_ALG4,
    AMBI_SPARSE_SPMM_CSR_ALG2,
    AMBI_SPARSE_SPMM_CSR_ALG3 = 12,
} ambiSparseSpMMAlg_t;

typedef enum {
    AMBI_SPARSE_OPERATION_NON_TRANSPOSE,
    AMBI_SPARSE_OPERATION_TRANSPOSE,
    AMBI_SPARSE_OPERATION_CONJUGATE_TRANSPOSE,
} ambiSparseOperation_t;

typedef enum {
    AMBI_SPARSE_MATRIX_TYPE_GENERAL,
    AMBI_SPARSE_MATRIX_TYPE_SYMMETRIC,
    AMBI_SPARSE_MATRIX_TYPE_HERMITIAN,
    AMBI_SPARSE_MATRIX_TYPE_TRIANGULAR,
} ambiSparseMatrixType_t;

typedef enum { AMBI_SPARSE_POINTER_MODE_HOST, AMBI_SPARSE_POINTER_MODE_DEVICE } ambiSparsePointerMode_t;
typedef enum { AMBI_SPARSE_INDEX_BASE_ZERO, AMBI_SPARSE_INDEX_BASE_ONE } ambiSparseIndexBase_t;
typedef enum { AMBI_SPARSE_INDEX_16U = 1, AMBI_SPARSE_INDEX_32I, AMBI_SPARSE_INDEX_64I } ambiSparseIndexType_t;
typedef enum { AMBI_SPARSE_FORMAT_CSR = 1, AMBI_SPARSE_FORMAT_COO = 3 } ambiSparseFormat_t;
typedef enum { AMBI_SPARSE_ORDER_COL = 1, AMBI_SPARSE_ORDER_ROW } ambiSparseOrder_t;
typedef enum { AMBI_SPARSE_FILL_MODE_LOWER, AMBI_SPARSE_FILL_MODE_UPPER } ambiSparseFillMode_t;
typedef enum { AMBI_SPARSE_DIAG_TYPE_NON_UNIT, AMBI_SPARSE_DIAG_TYPE_UNIT } ambiSparseDiagType_t;

const char *ambiNameSparseStatus(ambiSparseStatus_t status, int asCusparse);

ambiSparseStatus_t ambiSparseCreate(ambiSparseHandle_t *handle);
ambiSparseStatus_t ambiSparseDestroy(ambiSparseHandle_t handle);
ambiSparseStatus_t ambiSparseSetStream(ambiSparseHandle_t handle, ambiStream_t stream);
ambiSparseStatus_t ambiSparseGetStream(ambiSparseHandle_t handle, ambiStream_t *stream);
ambiSparseStatus_t ambiSparseSetPointerMode(ambiSparseHandle_t handle, ambiSparsePointerMode_t mode);
ambiSparseStatus_t ambiSparseGetPointerMode(ambiSparseHandle_t handle, ambiSparsePointerMode_t *mode);

/* The older interface's description of a matrix, which programs still fill in. No product here takes one. */
ambiSparseStatus_t ambiSparseCreateMatDescr(ambiSparseMatDescr_t *properties);
ambiSparseStatus_t ambiSparseDestroyMatDescr(ambiSparseMatDescr_t properties);
#define AMBI_MATRIX_PROPERTY(Name, Type)                                                                               \
    ambiSparseStatus_t ambiSparseSetMat##Name(ambiSparseMatDescr_t properties, Type value);                            \
    Type ambiSparseGetMat##Name(ambiSparseMatDescr_t properties);
AMBI_MATRIX_PROPERTY(Type, ambiSparseMatrixType_t)
AMBI_MATRIX_PROPERTY(IndexBase, ambiSparseIndexBase_t)
AMBI_MATRIX_PROPERTY(FillMode, ambiSparseFillMode_t)
AMBI_MATRIX_PROPERTY(DiagType, ambiSparseDiagType_t)
#undef AMBI_MATRIX_PROPERTY

/* Each Create call has a twin for arrays that are only read. */
#define AMBI_DESCRIPTOR_MAKERS(Const, Array)                                                                           \
    ambiSparseStatus_t ambiSparseCreate##Const##Csr(                                                                   \
        ambiSparse##Const##SpMatDescr_t *matrix, int64_t rows, int64_t columns, int64_t entries, Array rowOffsets,     \
        Array columnIndices, Array values, ambiSparseIndexType_t offsetType, ambiSparseIndexType_t indexType,          \
        ambiSparseIndexBase_t base, ambiLibraryType type);                                                             \
    ambiSparseStatus_t ambiSparseCreate##Const##Coo(                                                                   \
        ambiSparse##Const##SpMatDescr_t *matrix, int64_t rows, int64_t columns, int64_t entries, Array rowIndices,     \
        Array columnIndices, Array values, ambiSparseIndexType_t indexType, ambiSparseIndexBase_t base,                \
        ambiLibraryType type);                                                                                         \
    ambiSparseStatus_t ambiSparseCreate##Const##DnVec(ambiSparse##Const##DnVecDescr_t *vector, int64_t length,         \
                                                      Array values, ambiLibraryType type);                             \
    ambiSparseStatus_t ambiSparseCreate##Const##DnMat(ambiSparse##Const##DnMatDescr_t *matrix, int64_t rows,           \
                                                      int64_t columns, int64_t pitch, Array values,                    \
                                                      ambiLibraryType type, ambiSparseOrder_t order);
AMBI_DESCRIPTOR_MAKERS(, void *)
AMBI_DESCRIPTOR_MAKERS(Const, const void *)
#undef AMBI_DESCRIPTOR_MAKERS

#define AMBI_DESCRIPTOR_CALLS(Name)                                                                                    \
    ambiSparseStatus_t ambiSparseDestroy##Name(ambiSparseConst##Name##Descr_t descriptor);                             \
    ambiSparseStatus_t ambiSparse##Name##GetValues(ambiSparse##Name##Descr_t descriptor, void **values);               \
    ambiSparseStatus_t ambiSparse##Name##SetValues(ambiSparse##Name##Descr_t descriptor, void *values);
AMBI_DESCRIPTOR_CALLS(SpMat)
AMBI_DESCRIPTOR_CALLS(DnVec)
AMBI_DESCRIPTOR_CALLS(DnMat)
#undef AMBI_DESCRIPTOR_CALLS

ambiSparseStatus_t ambiSparseCsrSetPointers(ambiSparseSpMatDescr_t matrix, void *rowOffsets, void *columnIndices,
                                            void *values);
ambiSparseStatus_t ambiSparseCooSetPointers(ambiSparseSpMatDescr_t matrix, void *rowIndices, void *columnIndices,
                                            void *values);
ambiSparseStatus_t ambiSparseSpMatGetSize(ambiSparseConstSpMatDescr_t matrix, int64_t *rows, int64_t *columns,
                                          int64_t *entries);
ambiSparseStatus_t ambiSparseSpMatGetFormat(ambiSparseConstSpMatDescr_t matrix, ambiSparseFormat_t *format);
ambiSparseStatus_t ambiSparseSpMatGetIndexBase(ambiSparseConstSpMatDescr_t matrix, ambiSparseIndexBase_t *base);

/* y = α op(A) x + β y, and C = α op(A) op(B) + β C. α and β have the type `compute`. */
#define AMBI_SPMV_PARAMETERS                                                                                           \
    ambiSparseHandle_t handle, ambiSparseOperation_t opA, const void *alpha, ambiSparseConstSpMatDescr_t a,            \
        ambiSparseConstDnVecDescr_t x, const void *beta, ambiSparseDnVecDescr_t y, ambiLibraryType compute,            \
        ambiSparseSpMVAlg_t algorithm
#define AMBI_SPMM_PARAMETERS                                                                                           \
    ambiSparseHandle_t handle, ambiSparseOperation_t opA, ambiSparseOperation_t opB, const void *alpha,                \
        ambiSparseConstSpMatDescr_t a, ambiSparseConstDnMatDescr_t b, const void *beta, ambiSparseDnMatDescr_t c,      \
        ambiLibraryType compute, ambiSparseSpMMAlg_t algorithm
ambiSparseStatus_t ambiSparseSpMV_bufferSize(AMBI_SPMV_PARAMETERS, size_t *bytes);
ambiSparseStatus_t ambiSparseSpMV_preprocess(AMBI_SPMV_PARAMETERS, void *buffer);
ambiSparseStatus_t ambiSparseSpMV(AMBI_SPMV_PARAMETERS, void *buffer);
ambiSparseStatus_t ambiSparseSpMM_bufferSize(AMBI_SPMM_PARAMETERS, size_t *bytes);
ambiSparseStatus_t ambiSparseSpMM_preprocess(AMBI_SPMM_PARAMETERS, void *buffer);
ambiSparseStatus_t ambiSparseSpMM(AMBI_SPMM_PARAMETERS, void *buffer);

AMBI_END_C
