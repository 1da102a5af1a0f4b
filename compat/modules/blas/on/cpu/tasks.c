#include "tasks.h"

#include <string.h>

#include <ambi/cores.h>

#include "elements.h"

/* CBLAS keeps no state. */
ambiBlasStatus_t ambiBackendBlasOpen(ambiBlasHandle_t handle) { return ambiBackendBlasConfigure(handle); }
ambiBlasStatus_t ambiBackendBlasClose(ambiBlasHandle_t handle) { return ambiBackendBlasConfigure(handle); }

ambiBlasStatus_t ambiBackendBlasConfigure(ambiBlasHandle_t handle) {
    (void)handle;
    return AMBI_BLAS_STATUS_SUCCESS;
}

ambiScalar ambiKeepScalar(ambiBlasHandle_t handle, const void *value, ambiLibraryType type) {
    ambiScalar kept = {0};
    if (handle->pointerMode == AMBI_BLAS_POINTER_MODE_DEVICE) kept.onDevice = value;
    else if (value) memcpy(kept.copy, value, bytesOf(type));
    return kept;
}

ambiBlasStatus_t ambiEnqueueBlas(ambiBlasHandle_t handle, const char *name, void (*run)(const void *, size_t, void *),
                                 const void *task, size_t taskBytes) {
    /* One item, since CBLAS has threads of its own. */
    const ambiCoreWork work = {.name = name, .run = run, .arguments = task, .argumentBytes = taskBytes, .items = 1};
    const bool isEnqueued = ambiRunOnCores(&work, handle->stream) == ambiSuccess;
    return isEnqueued ? AMBI_BLAS_STATUS_SUCCESS : AMBI_BLAS_STATUS_EXECUTION_FAILED;
}

ambiBlasStatus_t ambiAwaitResult(ambiBlasHandle_t handle, const void *result) {
    if (!result || handle->pointerMode == AMBI_BLAS_POINTER_MODE_DEVICE) return AMBI_BLAS_STATUS_SUCCESS;
    const bool hasFinished = ambiStreamSynchronize(handle->stream) == ambiSuccess;
    return hasFinished ? AMBI_BLAS_STATUS_SUCCESS : AMBI_BLAS_STATUS_EXECUTION_FAILED;
}
