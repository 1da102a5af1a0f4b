/* The descriptors of sparse matrices, and of dense vectors and matrices. */
#include <stdlib.h>

#include "products.h"

#define REQUIRE(condition)                                                                                             \
    if (!(condition)) return AMBI_SPARSE_STATUS_INVALID_VALUE

static bool isElementType(ambiLibraryType type) { return (unsigned)type <= AMBI_R_16BF; }

static bool isIndexType(ambiSparseIndexType_t type) {
    return type == AMBI_SPARSE_INDEX_32I || type == AMBI_SPARSE_INDEX_64I;
}

static ambiSparseStatus_t createCompressed(Compressed **made, Compressed matrix) {
    REQUIRE(made && matrix.rows >= 0 && matrix.columns >= 0 && matrix.entries >= 0);
    REQUIRE(isElementType(matrix.type) && (unsigned)matrix.base <= AMBI_SPARSE_INDEX_BASE_ONE);
    if (!isIndexType(matrix.rowType) || !isIndexType(matrix.columnType)) return AMBI_SPARSE_STATUS_NOT_SUPPORTED;
    Compressed *created = malloc(sizeof *created);
    if (!created) return AMBI_SPARSE_STATUS_ALLOC_FAILED;
    *created = matrix;
    const ambiSparseStatus_t status = ambiBackendSparseDescribe(created);
    if (status == AMBI_SPARSE_STATUS_SUCCESS) *made = created;
    else free(created);
    return status;
}

static ambiSparseStatus_t createDense(Dense **made, Dense matrix) {
    REQUIRE(made && matrix.rows >= 0 && matrix.columns >= 0 && isElementType(matrix.type));
    REQUIRE(matrix.order == AMBI_SPARSE_ORDER_COL || matrix.order == AMBI_SPARSE_ORDER_ROW);
    REQUIRE(matrix.pitch >= (matrix.order == AMBI_SPARSE_ORDER_COL ? matrix.rows : matrix.columns));
    *made = malloc(sizeof **made);
    if (!*made) return AMBI_SPARSE_STATUS_ALLOC_FAILED;
    **made = matrix;
    return AMBI_SPARSE_STATUS_SUCCESS;
}

/* A vector's descriptor is that of a matrix of one column. */
#define MAKERS(Const, Array)                                                                                           \
    ambiSparseStatus_t ambiSparseCreate##Const##Csr(                                                                   \
        ambiSparse##Const##SpMatDescr_t *matrix, int64_t rows, int64_t columns, int64_t entries, Array rowOffsets,     \
        Array columnIndices, Array values, ambiSparseIndexType_t offsetType, ambiSparseIndexType_t indexType,          \
        ambiSparseIndexBase_t base, ambiLibraryType type) {                                                            \
        return createCompressed((Compressed **)matrix,                                                                 \
                                (Compressed){AMBI_SPARSE_FORMAT_CSR, rows, columns, entries, (void *)rowOffsets,       \
                                             (void *)columnIndices, (void *)values, offsetType, indexType, base, type, \
                                             NULL});                                                                   \
    }                                                                                                                  \
    ambiSparseStatus_t ambiSparseCreate##Const##Coo(                                                                   \
        ambiSparse##Const##SpMatDescr_t *matrix, int64_t rows, int64_t columns, int64_t entries, Array rowIndices,     \
        Array columnIndices, Array values, ambiSparseIndexType_t indexType, ambiSparseIndexBase_t base,                \
        ambiLibraryType type) {                                                                                        \
        return createCompressed((Compressed **)matrix,                                                                 \
                                (Compressed){AMBI_SPARSE_FORMAT_COO, rows, columns, entries, (void *)rowIndices,       \
                                             (void *)columnIndices, (void *)values, indexType, indexType, base, type,  \
                                             NULL});                                                                   \
    }                                                                                                                  \
    ambiSparseStatus_t ambiSparseCreate##Const##DnMat(ambiSparse##Const##DnMatDescr_t *matrix, int64_t rows,           \
                                                      int64_t columns, int64_t pitch, Array values,                    \
                                                      ambiLibraryType type, ambiSparseOrder_t order) {                 \
        return createDense((Dense **)matrix, (Dense){rows, columns, pitch, (void *)values, type, order});              \
    }                                                                                                                  \
    ambiSparseStatus_t ambiSparseCreate##Const##DnVec(ambiSparse##Const##DnVecDescr_t *vector, int64_t length,         \
                                                      Array values, ambiLibraryType type) {                            \
        REQUIRE(vector);                                                                                               \
        Dense *column = NULL;                                                                                          \
        const ambiSparseStatus_t status =                                                                              \
            createDense(&column, (Dense){length, 1, length, (void *)values, type, AMBI_SPARSE_ORDER_COL});             \
        *vector = (struct ambiDenseVector *)column;                                                                    \
        return status;                                                                                                 \
    }

MAKERS(, void *)
MAKERS(Const, const void *)

#define GET_VALUES(Name, field)                                                                                        \
    ambiSparseStatus_t ambiSparse##Name##GetValues(ambiSparse##Name##Descr_t descriptor, void **values) {              \
        REQUIRE(descriptor &&values);                                                                                  \
        *values = descriptor->field;                                                                                   \
        return AMBI_SPARSE_STATUS_SUCCESS;                                                                             \
    }

#define DENSE_CALLS(Name, field)                                                                                       \
    GET_VALUES(Name, field)                                                                                            \
    ambiSparseStatus_t ambiSparse##Name##SetValues(ambiSparse##Name##Descr_t descriptor, void *values) {               \
        REQUIRE(descriptor &&values);                                                                                  \
        descriptor->field = values;                                                                                    \
        return AMBI_SPARSE_STATUS_SUCCESS;                                                                             \
    }                                                                                                                  \
    ambiSparseStatus_t ambiSparseDestroy##Name(ambiSparseConst##Name##Descr_t descriptor) {                            \
        free((void *)descriptor);                                                                                      \
        return AMBI_SPARSE_STATUS_SUCCESS;                                                                             \
    }

DENSE_CALLS(DnVec, column.values)
DENSE_CALLS(DnMat, values)
GET_VALUES(SpMat, values)

ambiSparseStatus_t ambiSparseDestroySpMat(ambiSparseConstSpMatDescr_t descriptor) {
    if (!descriptor) return AMBI_SPARSE_STATUS_SUCCESS;
    const ambiSparseStatus_t status = ambiBackendSparseForget(descriptor);
    free((void *)descriptor);
    return status;
}

static ambiSparseStatus_t setPointers(Compressed *matrix, ambiSparseFormat_t format, void *rowArray,
                                      void *columnIndices, void *values) {
    REQUIRE(matrix && matrix->format == format);
    matrix->rowArray = rowArray;
    matrix->columnIndices = columnIndices;
    matrix->values = values;
    return ambiBackendSparseDescribe(matrix);
}

ambiSparseStatus_t ambiSparseCsrSetPointers(ambiSparseSpMatDescr_t matrix, void *rowOffsets, void *columnIndices,
                                            void *values) {
    return setPointers(matrix, AMBI_SPARSE_FORMAT_CSR, rowOffsets, columnIndices, values);
}

ambiSparseStatus_t ambiSparseCooSetPointers(ambiSparseSpMatDescr_t matrix, void *rowIndices, void *columnIndices,
                                            void *values) {
    return setPointers(matrix, AMBI_SPARSE_FORMAT_COO, rowIndices, columnIndices, values);
}

ambiSparseStatus_t ambiSparseSpMatSetValues(ambiSparseSpMatDescr_t descriptor, void *values) {
    REQUIRE(descriptor && values);
    return setPointers(descriptor, descriptor->format, descriptor->rowArray, descriptor->columnIndices, values);
}

ambiSparseStatus_t ambiSparseSpMatGetSize(ambiSparseConstSpMatDescr_t matrix, int64_t *rows, int64_t *columns,
                                          int64_t *entries) {
    REQUIRE(matrix && rows && columns && entries);
    *rows = matrix->rows;
    *columns = matrix->columns;
    *entries = matrix->entries;
    return AMBI_SPARSE_STATUS_SUCCESS;
}

ambiSparseStatus_t ambiSparseSpMatGetFormat(ambiSparseConstSpMatDescr_t matrix, ambiSparseFormat_t *format) {
    REQUIRE(matrix && format);
    *format = matrix->format;
    return AMBI_SPARSE_STATUS_SUCCESS;
}

ambiSparseStatus_t ambiSparseSpMatGetIndexBase(ambiSparseConstSpMatDescr_t matrix, ambiSparseIndexBase_t *base) {
    REQUIRE(matrix && base);
    *base = matrix->base;
    return AMBI_SPARSE_STATUS_SUCCESS;
}
