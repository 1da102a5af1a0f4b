/* Handles, their settings, and the copies. */
#include "context.h"

#define STATUS_NAME(name) [AMBI_BLAS_STATUS_##name] = {"HIPBLAS_STATUS_" #name, "CUBLAS_STATUS_" #name}

const char *ambiNameBlasStatus(ambiBlasStatus_t status, int asCublas) {
    static const char *const names[][2] = {
        STATUS_NAME(SUCCESS),          STATUS_NAME(NOT_INITIALIZED),   STATUS_NAME(ALLOC_FAILED),
        STATUS_NAME(INVALID_VALUE),    STATUS_NAME(ARCH_MISMATCH),     STATUS_NAME(MAPPING_ERROR),
        STATUS_NAME(EXECUTION_FAILED), STATUS_NAME(INTERNAL_ERROR),    STATUS_NAME(NOT_SUPPORTED),
        STATUS_NAME(LICENSE_ERROR),    STATUS_NAME(HANDLE_IS_NULLPTR), STATUS_NAME(INVALID_ENUM),
        STATUS_NAME(UNKNOWN)};
    return names[status <= AMBI_BLAS_STATUS_UNKNOWN ? status : AMBI_BLAS_STATUS_UNKNOWN][asCublas != 0];
}

ambiBlasStatus_t ambiBlasCreate(ambiBlasHandle_t *handle) {
    if (!handle) return AMBI_BLAS_STATUS_INVALID_VALUE;
    ambiBlasHandle_t created = calloc(1, sizeof *created);
    if (!created) return AMBI_BLAS_STATUS_ALLOC_FAILED;
    const ambiBlasStatus_t status = ambiBackendBlasOpen(created);
    if (status == AMBI_BLAS_STATUS_SUCCESS) *handle = created;
    else free(created);
    return status;
}

ambiBlasStatus_t ambiBlasDestroy(ambiBlasHandle_t handle) {
    AMBI_BLAS_REQUIRE_HANDLE();
    const ambiBlasStatus_t status = ambiBackendBlasClose(handle);
    free(handle);
    return status;
}

#define SETTING(name, Type, field, parameter, isValid)                                                                 \
    ambiBlasStatus_t ambiBlasSet##name(ambiBlasHandle_t handle, Type parameter) {                                      \
        AMBI_BLAS_REQUIRE_HANDLE();                                                                                    \
        if (!(isValid)) return AMBI_BLAS_STATUS_INVALID_VALUE;                                                         \
        handle->field = parameter;                                                                                     \
        return ambiBackendBlasConfigure(handle);                                                                       \
    }                                                                                                                  \
    ambiBlasStatus_t ambiBlasGet##name(ambiBlasHandle_t handle, Type *parameter) {                                     \
        AMBI_BLAS_REQUIRE_HANDLE();                                                                                    \
        if (!parameter) return AMBI_BLAS_STATUS_INVALID_VALUE;                                                         \
        *parameter = handle->field;                                                                                    \
        return AMBI_BLAS_STATUS_SUCCESS;                                                                               \
    }

SETTING(Stream, ambiStream_t, stream, stream, true)
SETTING(PointerMode, ambiBlasPointerMode_t, pointerMode, mode, mode <= AMBI_BLAS_POINTER_MODE_DEVICE)
SETTING(MathMode, ambiBlasMath_t, mathMode, mode,
        (mode & ~AMBI_BLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION) <= AMBI_BLAS_XF32_XDL_MATH)

/* A vector is a matrix of one row. `stream` is NULL for a copy that waits. */
static ambiBlasStatus_t copy(int rows, int columns, int elementBytes, const void *from, int fromPitch, void *to,
                             int toPitch, ambiMemcpyKind kind, const ambiStream_t *stream) {
    if (rows < 0 || columns < 0 || elementBytes <= 0 || fromPitch < rows || toPitch < rows)
        return AMBI_BLAS_STATUS_INVALID_VALUE;
    const bool packed = fromPitch == rows && toPitch == rows;
    const size_t unit = (size_t)elementBytes * (size_t)(packed ? columns : 1), width = unit * (size_t)rows,
                 height = packed ? 1 : (size_t)columns;
    const size_t toBytes = unit * (size_t)toPitch, fromBytes = unit * (size_t)fromPitch;
    const ambiError_t status = stream ? ambiMemcpy2DAsync(to, toBytes, from, fromBytes, width, height, kind, *stream)
                                      : ambiMemcpy2D(to, toBytes, from, fromBytes, width, height, kind);
    return status == ambiSuccess ? AMBI_BLAS_STATUS_SUCCESS : AMBI_BLAS_STATUS_MAPPING_ERROR;
}

#define COPIES(verb, kind)                                                                                             \
    ambiBlasStatus_t ambiBlas##verb##Vector(int n, int elementBytes, const void *from, int fromStep, void *to,         \
                                            int toStep) {                                                              \
        return copy(1, n, elementBytes, from, fromStep, to, toStep, kind, NULL);                                       \
    }                                                                                                                  \
    ambiBlasStatus_t ambiBlas##verb##Matrix(int rows, int columns, int elementBytes, const void *from, int fromPitch,  \
                                            void *to, int toPitch) {                                                   \
        return copy(rows, columns, elementBytes, from, fromPitch, to, toPitch, kind, NULL);                            \
    }                                                                                                                  \
    ambiBlasStatus_t ambiBlas##verb##VectorAsync(int n, int elementBytes, const void *from, int fromStep, void *to,    \
                                                 int toStep, ambiStream_t stream) {                                    \
        return copy(1, n, elementBytes, from, fromStep, to, toStep, kind, &stream);                                    \
    }                                                                                                                  \
    ambiBlasStatus_t ambiBlas##verb##MatrixAsync(int rows, int columns, int elementBytes, const void *from,            \
                                                 int fromPitch, void *to, int toPitch, ambiStream_t stream) {          \
        return copy(rows, columns, elementBytes, from, fromPitch, to, toPitch, kind, &stream);                         \
    }

COPIES(Set, ambiMemcpyHostToDevice)
COPIES(Get, ambiMemcpyDeviceToHost)
