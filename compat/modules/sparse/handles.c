/* Statuses, handles, and the older interface's description of a matrix. */
#include <stdlib.h>

#include "products.h"

#define STATUS_NAME(name) [AMBI_SPARSE_STATUS_##name] = {"HIPSPARSE_STATUS_" #name, "CUSPARSE_STATUS_" #name}

const char *ambiNameSparseStatus(ambiSparseStatus_t status, int asCusparse) {
    static const char *const names[][2] = {
        STATUS_NAME(SUCCESS),          STATUS_NAME(NOT_INITIALIZED), STATUS_NAME(ALLOC_FAILED),
        STATUS_NAME(INVALID_VALUE),    STATUS_NAME(ARCH_MISMATCH),   STATUS_NAME(MAPPING_ERROR),
        STATUS_NAME(EXECUTION_FAILED), STATUS_NAME(INTERNAL_ERROR),  STATUS_NAME(MATRIX_TYPE_NOT_SUPPORTED),
        STATUS_NAME(ZERO_PIVOT),       STATUS_NAME(NOT_SUPPORTED),   STATUS_NAME(INSUFFICIENT_RESOURCES)};
    return (size_t)status < sizeof names / sizeof *names ? names[status][asCusparse != 0] : "unrecognized error code";
}

ambiSparseStatus_t ambiSparseCreate(ambiSparseHandle_t *handle) {
    if (!handle) return AMBI_SPARSE_STATUS_INVALID_VALUE;
    ambiSparseHandle_t created = calloc(1, sizeof *created);
    if (!created) return AMBI_SPARSE_STATUS_ALLOC_FAILED;
    const ambiSparseStatus_t status = ambiBackendSparseOpen(created);
    if (status == AMBI_SPARSE_STATUS_SUCCESS) *handle = created;
    else free(created);
    return status;
}

ambiSparseStatus_t ambiSparseDestroy(ambiSparseHandle_t handle) {
    if (!handle) return AMBI_SPARSE_STATUS_INVALID_VALUE;
    const ambiSparseStatus_t status = ambiBackendSparseClose(handle);
    free(handle);
    return status;
}

#define SETTING(Name, Type, field, parameter, isValid)                                                                 \
    ambiSparseStatus_t ambiSparseSet##Name(ambiSparseHandle_t handle, Type parameter) {                                \
        if (!handle || !(isValid)) return AMBI_SPARSE_STATUS_INVALID_VALUE;                                            \
        handle->field = parameter;                                                                                     \
        return AMBI_SPARSE_STATUS_SUCCESS;                                                                             \
    }                                                                                                                  \
    ambiSparseStatus_t ambiSparseGet##Name(ambiSparseHandle_t handle, Type *parameter) {                               \
        if (!handle || !parameter) return AMBI_SPARSE_STATUS_INVALID_VALUE;                                            \
        *parameter = handle->field;                                                                                    \
        return AMBI_SPARSE_STATUS_SUCCESS;                                                                             \
    }

SETTING(Stream, ambiStream_t, stream, stream, true)
SETTING(PointerMode, ambiSparsePointerMode_t, pointerMode, mode, (unsigned)mode <= AMBI_SPARSE_POINTER_MODE_DEVICE)

/* Each starts as its enumeration's first value. */
struct ambiMatrixProperties {
    ambiSparseMatrixType_t type;
    ambiSparseIndexBase_t base;
    ambiSparseFillMode_t fillMode;
    ambiSparseDiagType_t diagonal;
};

ambiSparseStatus_t ambiSparseCreateMatDescr(ambiSparseMatDescr_t *properties) {
    if (!properties) return AMBI_SPARSE_STATUS_INVALID_VALUE;
    *properties = calloc(1, sizeof **properties);
    return *properties ? AMBI_SPARSE_STATUS_SUCCESS : AMBI_SPARSE_STATUS_ALLOC_FAILED;
}

ambiSparseStatus_t ambiSparseDestroyMatDescr(ambiSparseMatDescr_t properties) {
    free(properties);
    return AMBI_SPARSE_STATUS_SUCCESS;
}

#define PROPERTY(Name, Type, field, last)                                                                              \
    ambiSparseStatus_t ambiSparseSetMat##Name(ambiSparseMatDescr_t properties, Type value) {                           \
        if (!properties || (unsigned)value > last) return AMBI_SPARSE_STATUS_INVALID_VALUE;                            \
        properties->field = value;                                                                                     \
        return AMBI_SPARSE_STATUS_SUCCESS;                                                                             \
    }                                                                                                                  \
    Type ambiSparseGetMat##Name(ambiSparseMatDescr_t properties) { return properties ? properties->field : (Type)0; }

PROPERTY(Type, ambiSparseMatrixType_t, type, AMBI_SPARSE_MATRIX_TYPE_TRIANGULAR)
PROPERTY(IndexBase, ambiSparseIndexBase_t, base, AMBI_SPARSE_INDEX_BASE_ONE)
PROPERTY(FillMode, ambiSparseFillMode_t, fillMode, AMBI_SPARSE_FILL_MODE_UPPER)
PROPERTY(DiagType, ambiSparseDiagType_t, diagonal, AMBI_SPARSE_DIAG_TYPE_UNIT)
