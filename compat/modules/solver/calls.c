/* The functions of solver.def, and the checks of their arguments, which are the same on every back end. */
#include "calls.h"

#include <string.h>

#include "elements.h"

static bool isJob(signed char job) { return job && strchr("ASON", job); }

static bool hasValidChoices(const Call *call) {
    return (unsigned)call->trans <= AMBI_BLAS_OP_C && (unsigned)call->uplo <= AMBI_BLAS_FILL_MODE_UPPER &&
           (unsigned)call->side <= AMBI_BLAS_SIDE_RIGHT && (unsigned)call->jobz <= AMBI_SOLVER_EIG_MODE_VECTOR;
}

/* What a routine asks beyond arrays that hold their rows. Where only cuSOLVER has a limit, so does ambi. */
static bool suitsRoutine(const Call *call) {
    enum { MAX_BATCHED_SVD = 32 };
    switch (call->routine) {
    case POTRS_BATCHED: return call->nrhs == 1;
    case ORGQR: return call->m >= call->n && call->n >= call->k;
    case ORMQR:
        return call->k <= (call->side == AMBI_BLAS_SIDE_LEFT ? call->m : call->n) &&
               (!isComplex(call->type) || call->trans != AMBI_BLAS_OP_T);
    case SYGVD: return call->itype >= AMBI_SOLVER_EIG_TYPE_1 && call->itype <= AMBI_SOLVER_EIG_TYPE_3;
    case GESVD:
        return call->m >= call->n && isJob(call->jobu) && isJob(call->jobv) && (call->jobu != 'O' || call->jobv != 'O');
    case GESVDJ_BATCHED: return call->jacobi && call->m <= MAX_BATCHED_SVD && call->n <= MAX_BATCHED_SVD;
    case SYEVJ:
    case SYEVJ_BATCHED:
    case GESVDJ: return call->jacobi;
    default: return true;
    }
}

static bool hasValidArrays(const Call *call) {
    Array arrays[MAX_ARRAYS];
    const int count = ambiListSolverArrays(call, arrays);
    for (const Array *array = arrays; array < arrays + count; array++) {
        if (array->rows < 0 || array->columns < 0 || array->pitch < array->rows || array->pitch < 1) return false;
        if (!array->start && array->rows && array->columns && call->batches) return false;
    }
    return call->info != NULL;
}

static ambiSolverStatus_t submit(ambiSolverAnyHandle_t handle, Kind kind, const Call *call) {
    if (!handle) return AMBI_SOLVER_STATUS_NOT_INITIALIZED;
    if (call->m < 0 || call->n < 0 || call->batches < 0 || !hasValidChoices(call))
        return AMBI_SOLVER_STATUS_INVALID_VALUE;
    if (kind == RUNS)
        return suitsRoutine(call) && hasValidArrays(call) ? ambiBackendSolve(handle, call)
                                                          : AMBI_SOLVER_STATUS_INVALID_VALUE;
    if (!call->workSize) return AMBI_SOLVER_STATUS_INVALID_VALUE;
    *(int *)call->workSize = 1;
    return AMBI_SOLVER_STATUS_SUCCESS;
}

/* A Call's pointers are not const, since one routine writes what another only reads. */
#define KEEP(type, name) memcpy(&call.name, &name, sizeof call.name);

#define DEFINE(kind, interface, which, parameters, function, element, T, R)                                            \
    AMBI_SOLVER_SIGNATURE(interface, function, parameters, T, R) {                                                     \
        Call call = {.name = #function, .routine = which, .type = element, .batches = 1};                              \
        AMBI_SOLVER_##parameters(KEEP, KEEP, , );                                                                      \
        return submit(handle, kind, &call);                                                                            \
    }

#define AMBI_SOLVER(kind, interface, routine, parameters, realName, complexName)                                       \
    DEFINE(kind, interface, routine, parameters, S##realName, AMBI_R_32F, float, float)                                \
    DEFINE(kind, interface, routine, parameters, D##realName, AMBI_R_64F, double, double)                              \
    DEFINE(kind, interface, routine, parameters, C##complexName, AMBI_C_32F, void, float)                              \
    DEFINE(kind, interface, routine, parameters, Z##complexName, AMBI_C_64F, void, double)
#include <ambi/dialect/solver.def>
