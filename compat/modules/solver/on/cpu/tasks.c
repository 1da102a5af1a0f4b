/* A solver's call on the CPU is one task in its handle's stream. It has one item, since LAPACK has threads of its own.
 */
#include <limits.h>

#include "elements.h"
#include "footprints.h"
#include "routines.h"

static void *advanced(void *start, size_t elements, size_t bytes) {
    return start ? (char *)start + elements * bytes : NULL;
}

/* potrsBatched has one `info` for the whole batch. */
static Call memberOf(const Call *whole, size_t index) {
    const size_t bytes = bytesOf(whole->type), m = (size_t)whole->m, n = (size_t)whole->n;
    const size_t values = whole->routine == GESVDJ_BATCHED && m < n ? m : n;
    Call member = *whole;
    if (whole->routine != POTRS_BATCHED) member.info = (int *)whole->info + index;
    if (hasListedBatch(whole)) {
        member.a = whole->a ? ((void **)whole->a)[index] : NULL;
        member.b = whole->b ? ((void **)whole->b)[index] : NULL;
        return member;
    }
    member.a = advanced(whole->a, index * (size_t)whole->lda * n, bytes);
    member.u = advanced(whole->u, index * (size_t)whole->ldu * m, bytes);
    member.v = advanced(whole->v, index * (size_t)whole->ldv * n, bytes);
    member.values = advanced(whole->values, index * values, bytes / componentsOf(whole->type));
    return member;
}

static void runTask(const void *arguments, size_t item, void *scratch) {
    (void)item, (void)scratch;
    const Call *whole = arguments;
    for (int i = 0; i < whole->batches; i++) {
        const Call member = memberOf(whole, (size_t)i);
        *(int *)member.info = ambiSolveWithLapack(&member);
    }
}

static void visitPart(ambiFootprintVisitor *visit, ambiFootprintUse use, const Call *call, const Array *array) {
    const Part part = use == ambiFootprintRead ? array->read : array->written;
    const int columns = part == REFLECTORS ? call->k : array->columns;
    const Block block = {array->start, array->rows, columns, array->pitch, bytesOf(array->type)};
    if (part == WHOLE) visitBlock(visit, use, block);
    if (part == TRIANGLE) visitTriangle(visit, use, block, call->uplo == AMBI_BLAS_FILL_MODE_UPPER, true);
    if (part == REFLECTORS) visitTriangle(visit, use, block, false, false);
}

static void listFootprints(const void *arguments, ambiFootprintVisitor *visit) {
    const Call *whole = arguments;
    if (hasListedBatch(whole)) {
        visitArray(visit, ambiFootprintRead, whole->a, whole->batches, sizeof(void *));
        visitArray(visit, ambiFootprintRead, whole->b, whole->batches, sizeof(void *));
    }
    if (whole->routine == GETRF)
        visitArray(visit, ambiFootprintWritten, whole->pivots, least(whole->m, whole->n), sizeof(int));
    else visitArray(visit, ambiFootprintRead, whole->pivots, whole->n, sizeof(int));
    for (int i = 0; i < whole->batches; i++) {
        const Call member = memberOf(whole, (size_t)i);
        Array arrays[MAX_ARRAYS];
        const int count = ambiListSolverArrays(&member, arrays);
        for (int j = 0; j < count; j++) visitPart(visit, ambiFootprintRead, &member, &arrays[j]);
        for (int j = 0; j < count; j++) visitPart(visit, ambiFootprintWritten, &member, &arrays[j]);
        visitArray(visit, ambiFootprintWritten, member.info, 1, sizeof(int));
    }
}

ambiSolverStatus_t ambiBackendSolve(ambiSolverAnyHandle_t handle, const Call *call) {
    Array arrays[MAX_ARRAYS];
    const int count = ambiListSolverArrays(call, arrays);
    for (int i = 0; i < count; i++) /* LAPACK's offsets have 32 bits */
        if ((long long)arrays[i].pitch * arrays[i].columns > INT_MAX) return AMBI_SOLVER_STATUS_NOT_SUPPORTED;
    const ambiCoreWork work = {.name = call->name,
                               .run = runTask,
                               .arguments = call,
                               .argumentBytes = sizeof *call,
                               .items = 1,
                               .listFootprints = listFootprints};
    if (ambiRunOnCores(&work, handle->stream) != ambiSuccess) return AMBI_SOLVER_STATUS_EXECUTION_FAILED;
    return AMBI_SOLVER_STATUS_SUCCESS;
}

/* LAPACK keeps no state. */
ambiSolverStatus_t ambiBackendSolverOpen(ambiSolverAnyHandle_t handle) { return ambiBackendSolverClose(handle); }

ambiSolverStatus_t ambiBackendSolverClose(ambiSolverAnyHandle_t handle) {
    (void)handle;
    return AMBI_SOLVER_STATUS_SUCCESS;
}
