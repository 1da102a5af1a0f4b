/* The calls passed on to cuSOLVER or hipSOLVER, each with a workspace from its stream's pool. */
#include "vendor.h"

#include "calls.h"
#include "elements.h"
#include "vendor_choices.h"

#define SAME_STATUS(name)                                                                                              \
    case CONSTANT(STATUS_##name): return AMBI_SOLVER_STATUS_##name

static ambiSolverStatus_t fromVendor(TYPE(Status_t) status) {
    switch (status) {
        SAME_STATUS(SUCCESS);
        SAME_STATUS(NOT_INITIALIZED);
        SAME_STATUS(ALLOC_FAILED);
        SAME_STATUS(INVALID_VALUE);
        SAME_STATUS(ARCH_MISMATCH);
        SAME_STATUS(MAPPING_ERROR);
        SAME_STATUS(EXECUTION_FAILED);
        SAME_STATUS(NOT_SUPPORTED);
        SAME_STATUS(ZERO_PIVOT);
    default: return AMBI_SOLVER_STATUS_INTERNAL_ERROR;
    }
}

ambiSolverStatus_t ambiBackendSolverOpen(ambiSolverAnyHandle_t handle) {
    VENDOR(Handle_t) own = NULL;
    const ambiSolverStatus_t status = fromVendor(VENDOR(Create)(&own));
    handle->vendor = own;
    return status;
}

ambiSolverStatus_t ambiBackendSolverClose(ambiSolverAnyHandle_t handle) {
    return fromVendor(VENDOR(Destroy)(handle->vendor));
}

/* `jacobi` has been replaced with the vendor's own by then. */
#define VENDOR_trans vendorOperation(call->trans)
#define VENDOR_uplo vendorFillMode(call->uplo)
#define VENDOR_side vendorSideMode(call->side)
#define VENDOR_jobz (call->jobz ? CONSTANT(EIG_MODE_VECTOR) : CONSTANT(EIG_MODE_NOVECTOR))
#define VENDOR_itype (TYPE(EigType_t))(CONSTANT(EIG_TYPE_1) + (call->itype - AMBI_SOLVER_EIG_TYPE_1))
#define VENDOR_jacobi call->jacobi

#define PASS(type, name) , call->name
#define CONVERT(type, name) , VENDOR_##name
#define CALL(name, parameters) VENDOR(name)(handle AMBI_SOLVER_##parameters(PASS, CONVERT, , ))

#define KEY(kind, routine) (2 * (routine) + (kind))
#define CASE_Hip(...)
#define CASE_Any CASE_Dn
#define CASE_Dn(key, parameters, realName, complexName)                                                                \
    case key:                                                                                                          \
        return call->type == AMBI_R_32F   ? CALL(S##realName, parameters)                                              \
               : call->type == AMBI_R_64F ? CALL(D##realName, parameters)                                              \
               : call->type == AMBI_C_32F ? CALL(C##complexName, parameters)                                           \
                                          : CALL(Z##complexName, parameters);
#define AMBI_SOLVER(kind, interface, routine, ...) CASE_##interface(KEY(kind, routine), __VA_ARGS__)

static TYPE(Status_t) callVendor(VENDOR(Handle_t) handle, Kind kind, const Call *call) {
    switch (KEY(kind, call->routine)) {
#include <ambi/dialect/solver.def>
    default: return CONSTANT(STATUS_SUCCESS); /* the size of a workspace that the routine does not have */
    }
}

/* cuSOLVER counts a workspace in elements and hipSOLVER in bytes, so this one is large enough for either. */
static TYPE(Status_t) runWithWorkspace(ambiSolverAnyHandle_t handle, Call call) {
    call.lwork = 0;
    call.work = NULL;
    call.workSize = &call.lwork;
    TYPE(Status_t) status = callVendor(handle->vendor, SIZES, &call);
    if (status) return status;
    const size_t bytes = (size_t)call.lwork * bytesOf(call.type);
    if (bytes && ambiMallocAsync(&call.work, bytes, handle->stream) != ambiSuccess)
        return CONSTANT(STATUS_ALLOC_FAILED);
    status = callVendor(handle->vendor, RUNS, &call);
    if (bytes && ambiFreeAsync(call.work, handle->stream) != ambiSuccess) return CONSTANT(STATUS_EXECUTION_FAILED);
    return status;
}

/* A batch has no residual or count of sweeps. */
#define RUN_JACOBI(Name, name, single)                                                                                 \
    static TYPE(Status_t) run##Name(ambiSolverAnyHandle_t handle, Call call) {                                         \
        struct ambiJacobi *jacobi = call.jacobi;                                                                       \
        Name##Info own = NULL;                                                                                         \
        TYPE(Status_t) status = VENDOR(Create##Name##Info)(&own);                                                      \
        if (status) return status;                                                                                     \
        call.jacobi = own;                                                                                             \
        status = VENDOR(X##name##SetMaxSweeps)(own, jacobi->mostSweeps);                                               \
        if (!status && jacobi->tolerance > 0) status = VENDOR(X##name##SetTolerance)(own, jacobi->tolerance);          \
        if (!status) status = VENDOR(X##name##SetSortEig)(own, jacobi->sorts);                                         \
        if (!status) status = runWithWorkspace(handle, call);                                                          \
        const bool hasFindings = call.routine == single && call.n > 0;                                                 \
        if (!status && hasFindings) status = VENDOR(X##name##GetResidual)(handle->vendor, own, &jacobi->residual);     \
        if (!status && hasFindings) status = VENDOR(X##name##GetSweeps)(handle->vendor, own, &jacobi->sweeps);         \
        VENDOR(Destroy##Name##Info)(own);                                                                              \
        return status;                                                                                                 \
    }

RUN_JACOBI(Syevj, syevj, SYEVJ)
RUN_JACOBI(Gesvdj, gesvdj, GESVDJ)

ambiSolverStatus_t ambiBackendSolve(ambiSolverAnyHandle_t handle, const Call *call) {
    const TYPE(Status_t) status = VENDOR(SetStream)(handle->vendor, handle->stream);
    if (status) return fromVendor(status);
    switch (call->routine) {
    case SYEVJ:
    case SYEVJ_BATCHED: return fromVendor(runSyevj(handle, *call));
    case GESVDJ:
    case GESVDJ_BATCHED: return fromVendor(runGesvdj(handle, *call));
    default: return fromVendor(runWithWorkspace(handle, *call));
    }
}
