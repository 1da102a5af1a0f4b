#include "calls.h"

#include <string.h>

static const void *memberOf(const Call *call, const void *arrays, long long stride) {
    if (!arrays) return NULL;
    if (call->strideA == LISTED) return ((const void *const *)arrays)[call->member];
    return (const char *)arrays + (long long)call->member * stride * (long long)bytesOf(call->element);
}

Call ambiMemberOfBatch(const Call *whole, size_t member) {
    Call call = *whole;
    call.alpha = ambiScalarAt(&whole->keptAlpha);
    call.beta = ambiScalarAt(&whole->keptBeta);
    if (call.batches == UNBATCHED) return call;
    call.member = member;
    call.a = memberOf(&call, whole->a, call.strideA);
    call.b = memberOf(&call, whole->b, 0);
    call.c = memberOf(&call, whole->c, 0);
    call.x = memberOf(&call, whole->x, call.strideX);
    call.y = memberOf(&call, whole->y, call.strideY);
    if (call.pivots) call.pivots += member * (size_t)call.n;
    if (call.infos) call.infos += member;
    return call;
}

static void runTask(const void *whole, size_t item, void *scratch) {
    (void)item, (void)scratch;
    for (size_t member = 0; member < countOfMembers(whole); member++) {
        const Call call = ambiMemberOfBatch(whole, member);
        call.run(&call);
    }
}

static bool hasValidChoices(const Call *call) {
    return AMBI_BLAS_IS_Operation(call->transA) && AMBI_BLAS_IS_Operation(call->transB) &&
           AMBI_BLAS_IS_FillMode(call->uplo) && AMBI_BLAS_IS_DiagType(call->diag) && AMBI_BLAS_IS_SideMode(call->side);
}

ambiBlasStatus_t ambiSubmitBlas(ambiBlasHandle_t handle, const char *name, Call call, bool isValid,
                                const Extent *arrays, size_t count) {
    AMBI_BLAS_REQUIRE_HANDLE();
    if (!isValid || !hasValidChoices(&call) || (call.batches < 0 && call.batches != UNBATCHED))
        return AMBI_BLAS_STATUS_INVALID_VALUE;
    if (call.takesAnyVector && call.n < 0) call.n = 0;
    for (const Extent *array = arrays; !call.takesAnyVector && array < arrays + count; array++)
        if (array->rows < 0 || array->columns < 0 || array->pitch < array->rows || array->pitch < 1)
            return AMBI_BLAS_STATUS_INVALID_VALUE;
    /* These routines cannot be cut into blocks as gemm is; blocks.h says why CBLAS must not get such offsets. */
    for (const Extent *array = arrays; call.needsShortOffsets && array < arrays + count; array++)
        if ((array->columns - 1) * array->pitch + array->rows > INT_MAX) return AMBI_BLAS_STATUS_NOT_SUPPORTED;

    memcpy(call.extents, arrays, count * sizeof *arrays);
    call.hasResultOnHost = handle->pointerMode == AMBI_BLAS_POINTER_MODE_HOST;
    call.keptAlpha = ambiKeepScalar(handle, call.alpha, typeOfAlpha(&call));
    call.keptBeta = ambiKeepScalar(handle, call.beta, call.scalar);
    AMBI_BLAS_TRY(
        ambiEnqueueBlas(handle, (ambiCoreWork){.name = name,
                                               .run = runTask,
                                               .arguments = &call,
                                               .argumentBytes = sizeof call,
                                               .listFootprints = arrays[0].field ? ambiListBlasFootprints : NULL}));
    return ambiAwaitResult(handle, call.result);
}
