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

ambiBlasStatus_t ambiAllocateBlas(ambiBlasHandle_t *handle, ambiMultiplier *multiply) {
    if (!handle) return AMBI_BLAS_STATUS_INVALID_VALUE;
    ambiBlasHandle_t created = calloc(1, sizeof *created);
    if (!created) return AMBI_BLAS_STATUS_ALLOC_FAILED;
    created->multiply = multiply;
    *handle = created;
    return AMBI_BLAS_STATUS_SUCCESS;
}

ambiBlasStatus_t ambiBlasDestroy(ambiBlasHandle_t handle) {
    AMBI_BLAS_REQUIRE_HANDLE();
    const ambiBlasStatus_t status = handle->close ? handle->close(handle) : AMBI_BLAS_STATUS_SUCCESS;
    free(handle);
    return status;
}

static ambiBlasStatus_t configure(ambiBlasHandle_t handle) {
    return handle->configure ? handle->configure(handle) : AMBI_BLAS_STATUS_SUCCESS;
}

ambiBlasStatus_t ambiBlasSetStream(ambiBlasHandle_t handle, ambiStream_t stream) {
    AMBI_BLAS_REQUIRE_HANDLE();
    handle->stream = stream;
    return ambiBlasSetWorkspace(handle, NULL, 0);
}

ambiBlasStatus_t ambiBlasSetWorkspace(ambiBlasHandle_t handle, void *workspace, size_t bytes) {
    AMBI_BLAS_REQUIRE_HANDLE();
    handle->workspace = workspace;
    handle->workspaceBytes = bytes;
    return configure(handle);
}

ambiBlasStatus_t ambiBlasSetPointerMode(ambiBlasHandle_t handle, ambiBlasPointerMode_t mode) {
    AMBI_BLAS_REQUIRE_HANDLE();
    if (mode > AMBI_BLAS_POINTER_MODE_DEVICE) return AMBI_BLAS_STATUS_INVALID_VALUE;
    handle->pointerMode = mode;
    return configure(handle);
}

ambiBlasStatus_t ambiBlasSetMathMode(ambiBlasHandle_t handle, ambiBlasMath_t mode) {
    AMBI_BLAS_REQUIRE_HANDLE();
    if ((mode & ~AMBI_BLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION) > AMBI_BLAS_XF32_XDL_MATH)
        return AMBI_BLAS_STATUS_INVALID_VALUE;
    handle->mathMode = mode;
    return configure(handle);
}

#define GETTER(name, Type, field, parameter)                                                                           \
    ambiBlasStatus_t ambiBlasGet##name(ambiBlasHandle_t handle, Type *parameter) {                                     \
        AMBI_BLAS_REQUIRE_HANDLE();                                                                                    \
        if (!parameter) return AMBI_BLAS_STATUS_INVALID_VALUE;                                                         \
        *parameter = handle->field;                                                                                    \
        return AMBI_BLAS_STATUS_SUCCESS;                                                                               \
    }

GETTER(Stream, ambiStream_t, stream, stream)
GETTER(PointerMode, ambiBlasPointerMode_t, pointerMode, mode)
GETTER(MathMode, ambiBlasMath_t, mathMode, mode)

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
