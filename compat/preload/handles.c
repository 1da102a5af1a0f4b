/* cuBLAS tells all of a handle's settings but its workspace, so the calls that change that are watched. */
#include "handles.h"

#include <pthread.h>
#include <search.h>
#include <stdlib.h>

typedef struct {
    void *handle, *memory;
    size_t bytes;
} Workspace;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *workspaces; /* a tree of Workspace, by handle */

static int compareHandles(const void *first, const void *second) {
    const uintptr_t a = (uintptr_t)((const Workspace *)first)->handle,
                    b = (uintptr_t)((const Workspace *)second)->handle;
    return (a > b) - (a < b);
}

/* The lock must be held. */
static Workspace *findWorkspace(void *handle) {
    Workspace **node = tfind(&(Workspace){.handle = handle}, &workspaces, compareHandles);
    return node ? *node : NULL;
}

static void forgetWorkspace(void *handle) {
    pthread_mutex_lock(&lock);
    Workspace *known = findWorkspace(handle);
    if (known) tdelete(known, &workspaces, compareHandles);
    pthread_mutex_unlock(&lock);
    free(known);
}

/* Without the memory to note it, the handle is taken to have none. */
static void noteWorkspace(Workspace workspace) {
    Workspace *copy = malloc(sizeof *copy);
    if (!copy) return;
    *copy = workspace;
    pthread_mutex_lock(&lock);
    Workspace **node = tsearch(copy, &workspaces, compareHandles);
    if (!node || *node != copy) free(copy);
    pthread_mutex_unlock(&lock);
}

INTERPOSE(libcublas, cublasSetWorkspace_v2, (void *handle, void *memory, size_t bytes), (handle, memory, bytes)) {
    forgetWorkspace(handle);
    const Status status = real_cublasSetWorkspace_v2(caller.version, handle, memory, bytes);
    if (status == ABI_CUBLAS_STATUS_SUCCESS) noteWorkspace((Workspace){handle, memory, bytes});
    return status;
}

/* Setting any stream puts cuBLAS back on its default workspace. */
INTERPOSE(libcublas, cublasSetStream_v2, (void *handle, ambiStream_t stream), (handle, stream)) {
    forgetWorkspace(handle);
    return real_cublasSetStream_v2(caller.version, handle, stream);
}

INTERPOSE(libcublas, cublasDestroy_v2, (void *handle), (handle)) {
    forgetWorkspace(handle);
    return real_cublasDestroy_v2(caller.version, handle);
}

DEFINE_REAL(libcublas, cublasGetMathMode, (void *handle, int *mode), (handle, mode))
DEFINE_REAL(libcublas, cublasGetPointerMode_v2, (void *handle, int *mode), (handle, mode))
DEFINE_REAL(libcublas, cublasGetSmCountTarget, (void *handle, int *count), (handle, count))
DEFINE_REAL(libcublas, cublasGetStream_v2, (void *handle, ambiStream_t *stream), (handle, stream))

static Outcome judgeMathMode(const Call *call, int mode) {
    mode &= ~ABI_CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION;
    if (mode == ABI_CUBLAS_PEDANTIC_MATH) return PEDANTIC;
    if (mode == ABI_CUBLAS_TF32_TENSOR_OP_MATH && call->desc.input == ambiF64) return TAKEN;
    return mode == ABI_CUBLAS_DEFAULT_MATH ? TAKEN : OTHER_MATH;
}

Outcome describeHandle(Call *call, Version version, void *handle, const void *alpha, const void *beta) {
    int mathMode = 0, pointerMode = 0, smCount = 0;
    if (real_cublasGetMathMode(version, handle, &mathMode) != ABI_CUBLAS_STATUS_SUCCESS ||
        real_cublasGetPointerMode_v2(version, handle, &pointerMode) != ABI_CUBLAS_STATUS_SUCCESS ||
        real_cublasGetSmCountTarget(version, handle, &smCount) != ABI_CUBLAS_STATUS_SUCCESS ||
        real_cublasGetStream_v2(version, handle, &call->stream) != ABI_CUBLAS_STATUS_SUCCESS)
        return NOT_UNDERSTOOD;
    TRY_STEP(judgeMathMode(call, mathMode));
    if (smCount != 0) return NOT_UNDERSTOOD; /* ambi would fill the card */

    pthread_mutex_lock(&lock);
    const Workspace *workspace = findWorkspace(handle);
    if (workspace) {
        call->desc.workspace = workspace->memory;
        call->desc.workspaceBytes = workspace->bytes;
    }
    pthread_mutex_unlock(&lock);
    return describeScalars(call, pointerMode, alpha, beta);
}
