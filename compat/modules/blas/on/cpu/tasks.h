/* A BLAS call on the CPU is one task in its handle's stream. */
#pragma once

#include "context.h"
#include "footprints.h"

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

/* Tells the checker of a scalar that is on the device. */
void ambiVisitScalar(ambiFootprintVisitor *visit, const ambiScalar *scalar, ambiLibraryType type);

/* As one item, since CBLAS has threads of its own. */
ambiBlasStatus_t ambiEnqueueBlas(ambiBlasHandle_t handle, ambiCoreWork work);

/* A result in the host's memory makes the call wait, as in the vendors' libraries. `result` is NULL if there is none.
 */
ambiBlasStatus_t ambiAwaitResult(ambiBlasHandle_t handle, const void *result);

#define TYPE_S AMBI_R_32F
#define TYPE_D AMBI_R_64F
#define TYPE_C AMBI_C_32F
#define TYPE_Z AMBI_C_64F

/* CBLAS takes a real scalar by value, and a complex one by address. */
#define VALUE_S(scalar) *(const float *)(scalar)
#define VALUE_D(scalar) *(const double *)(scalar)
#define VALUE_C(scalar) scalar
#define VALUE_Z(scalar) scalar
