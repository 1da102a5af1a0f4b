/* A scalar argument, which is read at the call if it is the host's, and in the stream's order if the device's. */
#pragma once

#include <string.h>

#include "context.h"

typedef struct {
    const void *onDevice;
    _Alignas(double) char copy[2 * sizeof(double)];
} ambiScalar;

static inline ambiScalar ambiKeepScalar(ambiBlasHandle_t handle, const void *value, size_t bytes) {
    ambiScalar kept = {0};
    if (handle->pointerMode == AMBI_BLAS_POINTER_MODE_DEVICE) kept.onDevice = value;
    else if (value) memcpy(kept.copy, value, bytes);
    return kept;
}

static inline const void *ambiScalarAt(const ambiScalar *scalar) {
    return scalar->onDevice ? scalar->onDevice : scalar->copy;
}
