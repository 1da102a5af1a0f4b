/* Handles, and the settings of the Jacobi methods. */
#include <stdlib.h>

#include "calls.h"

ambiSolverStatus_t ambiSolverAnyCreate(ambiSolverAnyHandle_t *handle) {
    if (!handle) return AMBI_SOLVER_STATUS_INVALID_VALUE;
    ambiSolverAnyHandle_t created = calloc(1, sizeof *created);
    if (!created) return AMBI_SOLVER_STATUS_ALLOC_FAILED;
    const ambiSolverStatus_t status = ambiBackendSolverOpen(created);
    if (status == AMBI_SOLVER_STATUS_SUCCESS) *handle = created;
    else free(created);
    return status;
}

ambiSolverStatus_t ambiSolverAnyDestroy(ambiSolverAnyHandle_t handle) {
    if (!handle) return AMBI_SOLVER_STATUS_NOT_INITIALIZED;
    const ambiSolverStatus_t status = ambiBackendSolverClose(handle);
    free(handle);
    return status;
}

ambiSolverStatus_t ambiSolverAnySetStream(ambiSolverAnyHandle_t handle, ambiStream_t stream) {
    if (!handle) return AMBI_SOLVER_STATUS_NOT_INITIALIZED;
    handle->stream = stream;
    return AMBI_SOLVER_STATUS_SUCCESS;
}

ambiSolverStatus_t ambiSolverAnyGetStream(ambiSolverAnyHandle_t handle, ambiStream_t *stream) {
    if (!handle) return AMBI_SOLVER_STATUS_NOT_INITIALIZED;
    if (!stream) return AMBI_SOLVER_STATUS_INVALID_VALUE;
    *stream = handle->stream;
    return AMBI_SOLVER_STATUS_SUCCESS;
}

/* The vendors' defaults. A tolerance of 0 stands for the machine's precision. */
static ambiSolverStatus_t createJacobi(struct ambiJacobi **jacobi) {
    if (!jacobi) return AMBI_SOLVER_STATUS_INVALID_VALUE;
    *jacobi = malloc(sizeof **jacobi);
    if (!*jacobi) return AMBI_SOLVER_STATUS_ALLOC_FAILED;
    **jacobi = (struct ambiJacobi){.tolerance = 0, .mostSweeps = 100, .sorts = true};
    return AMBI_SOLVER_STATUS_SUCCESS;
}

#define SETTER(name, Type, field)                                                                                      \
    ambiSolverStatus_t ambiSolverAnyX##name(struct ambiJacobi *jacobi, Type field) {                                   \
        if (!jacobi) return AMBI_SOLVER_STATUS_INVALID_VALUE;                                                          \
        jacobi->field = field;                                                                                         \
        return AMBI_SOLVER_STATUS_SUCCESS;                                                                             \
    }

#define GETTER(name, Type, field)                                                                                      \
    ambiSolverStatus_t ambiSolverAnyX##name(ambiSolverAnyHandle_t handle, struct ambiJacobi *jacobi, Type *field) {    \
        if (!handle) return AMBI_SOLVER_STATUS_NOT_INITIALIZED;                                                        \
        if (!jacobi || !field) return AMBI_SOLVER_STATUS_INVALID_VALUE;                                                \
        *field = jacobi->field;                                                                                        \
        return AMBI_SOLVER_STATUS_SUCCESS;                                                                             \
    }

#define JACOBI(Name, name)                                                                                             \
    ambiSolverStatus_t ambiSolverAnyCreate##Name##Info(struct ambiJacobi **jacobi) { return createJacobi(jacobi); }    \
    ambiSolverStatus_t ambiSolverAnyDestroy##Name##Info(struct ambiJacobi *jacobi) {                                   \
        free(jacobi);                                                                                                  \
        return AMBI_SOLVER_STATUS_SUCCESS;                                                                             \
    }                                                                                                                  \
    SETTER(name##SetTolerance, double, tolerance)                                                                      \
    SETTER(name##SetMaxSweeps, int, mostSweeps)                                                                        \
    SETTER(name##SetSortEig, int, sorts)                                                                               \
    GETTER(name##GetResidual, double, residual)                                                                        \
    GETTER(name##GetSweeps, int, sweeps)

JACOBI(Syevj, syevj)
JACOBI(Gesvdj, gesvdj)
