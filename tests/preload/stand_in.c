/* The stand-in for libcublas. */
#include "stand_in.h"

#include <stdlib.h>

typedef struct {
    int version, mathMode, pointerMode, smCount;
    void *stream;
} Handle;

static bool isOurs(const void *handle) { return handle && ((const Handle *)handle)->version == STAND_IN_VERSION; }

Status cublasCreate_v2(void **handle) {
    Handle *made = calloc(1, sizeof *made);
    if (made) made->version = STAND_IN_VERSION;
    *handle = made;
    return made ? ABI_CUBLAS_STATUS_SUCCESS : ABI_CUBLAS_STATUS_NOT_INITIALIZED;
}

Status cublasDestroy_v2(void *handle) {
    if (!isOurs(handle)) return ABI_CUBLAS_STATUS_NOT_INITIALIZED;
    free(handle);
    return ABI_CUBLAS_STATUS_SUCCESS;
}

Status cublasSetWorkspace_v2(void *handle, void *memory, size_t bytes) {
    enum { ALIGNMENT = 256 };
    (void)bytes;
    if (!isOurs(handle)) return ABI_CUBLAS_STATUS_NOT_INITIALIZED;
    return (uintptr_t)memory % ALIGNMENT ? STATUS_INVALID_VALUE : ABI_CUBLAS_STATUS_SUCCESS;
}

#define SETTING(name, Type, field)                                                                                     \
    Status cublasSet##name(void *handle, Type value) {                                                                 \
        if (!isOurs(handle)) return ABI_CUBLAS_STATUS_NOT_INITIALIZED;                                                 \
        ((Handle *)handle)->field = value;                                                                             \
        return ABI_CUBLAS_STATUS_SUCCESS;                                                                              \
    }                                                                                                                  \
    Status cublasGet##name(void *handle, Type *value) {                                                                \
        if (!isOurs(handle)) return ABI_CUBLAS_STATUS_NOT_INITIALIZED;                                                 \
        *value = ((Handle *)handle)->field;                                                                            \
        return ABI_CUBLAS_STATUS_SUCCESS;                                                                              \
    }
SETTING(MathMode, int, mathMode)
SETTING(PointerMode_v2, int, pointerMode)
SETTING(SmCountTarget, int, smCount)
SETTING(Stream_v2, void *, stream)

static void multiply(const GemmArguments *given) {
    const float *a = given->a, *b = given->b, alpha = *(const float *)given->alpha, beta = *(const float *)given->beta;
    for (int64_t column = 0; column < given->n; column++) {
        for (int64_t row = 0; row < given->m; row++) {
            float sum = 0, *c = (float *)given->c + column * given->ldc + row;
            for (int64_t i = 0; i < given->k; i++)
                sum += a[given->transA ? row * given->lda + i : i * given->lda + row] *
                       b[given->transB ? i * given->ldb + column : column * given->ldb + i];
            *c = alpha * sum + beta * *c + standIn()->error;
        }
    }
}

static Status note(const char *name, GemmArguments given) {
    if (!isOurs(given.handle)) return ABI_CUBLAS_STATUS_NOT_INITIALIZED;
    StandIn *state = standIn();
    state->matmuls++;
    state->name = name;
    state->arguments = given;
    if (state->multiplies) multiply(&given);
    return state->status;
}

#define DEFINE_GEMM(name, FORM, Size, ...)                                                                             \
    Status name(FORM(AS_PARAMETER, Size)) { return note(#name, (GemmArguments){FORM(AS_FIELD, Size), __VA_ARGS__}); }
GEMM_FORMS(DEFINE_GEMM)

Status standInRoutine(void *handle, int size) {
    static float one = 1, a, b, c;
    void *matmul = NULL, *layout = NULL;
    cublasLtMatmulDescCreate(&matmul, ABI_CUBLAS_COMPUTE_32F, ABI_CUDA_R_32F);
    cublasLtMatrixLayoutCreate(&layout, ABI_CUDA_R_32F, (uint64_t)size, (uint64_t)size, size);
    const Status status =
        cublasLtMatmul(handle, matmul, &one, &a, layout, &b, layout, &one, &c, layout, &c, layout, NULL, NULL, 0, NULL);
    cublasLtMatrixLayoutDestroy(layout);
    cublasLtMatmulDescDestroy(matmul);
    return status;
}

Status standInAllocate(size_t bytes) {
    void *memory = NULL;
    const Status status = cudaMalloc(&memory, bytes), lastError = cudaGetLastError();
    return status == lastError ? status : -1;
}
