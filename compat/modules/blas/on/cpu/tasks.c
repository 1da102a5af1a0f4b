#include "tasks.h"

#include <string.h>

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

void ambiVisitScalar(ambiFootprintVisitor *visit, const ambiScalar *scalar, ambiLibraryType type) {
    visitArray(visit, ambiFootprintRead, scalar->onDevice, 1, bytesOf(type));
}

ambiBlasStatus_t ambiEnqueueBlas(ambiBlasHandle_t handle, ambiCoreWork work) {
    work.items = 1;
    const bool isEnqueued = ambiRunOnCores(&work, handle->stream) == ambiSuccess;
    return isEnqueued ? AMBI_BLAS_STATUS_SUCCESS : AMBI_BLAS_STATUS_EXECUTION_FAILED;
}

ambiBlasStatus_t ambiAwaitResult(ambiBlasHandle_t handle, const void *result) {
    if (!result || handle->pointerMode == AMBI_BLAS_POINTER_MODE_DEVICE) return AMBI_BLAS_STATUS_SUCCESS;
    const bool hasFinished = ambiStreamSynchronize(handle->stream) == ambiSuccess;
    return hasFinished ? AMBI_BLAS_STATUS_SUCCESS : AMBI_BLAS_STATUS_EXECUTION_FAILED;
}
