/* A BLAS call on the CPU is one task in its handle's stream. */
#pragma once

#include "context.h"

/* A scalar argument, which is read at the call if it is the host's, and in the stream's order if the device's. */
typedef struct {
    const void *onDevice;
    _Alignas(double) char copy[2 * sizeof(double)];
} ambiScalar;

/* `value` may be NULL, for a routine that has no such scalar. */
ambiScalar ambiKeepScalar(ambiBlasHandle_t handle, const void *value, ambiLibraryType type);

static inline const void *ambiScalarAt(const ambiScalar *scalar) {
    return scalar->onDevice ? scalar->onDevice : scalar->copy;
}

/* Enqueues `run` with a copy of the task. `name` must last, as a literal does. */
ambiBlasStatus_t ambiEnqueueBlas(ambiBlasHandle_t handle, const char *name, void (*run)(const void *, size_t, void *),
                                 const void *task, size_t taskBytes);
