/* Plans passed on to cuFFT or hipFFT. Both number their results, types and directions as ambi does. */
#include "vendor.h"

#include <stdint.h>

#include "plans.h"

#define SAME(name) ((int)CONSTANT(name) == (int)AMBI_FFT_##name)
_Static_assert(SAME(INVALID_SIZE) && SAME(NO_WORKSPACE) && SAME(NOT_SUPPORTED), "results pass unchanged");
_Static_assert(SAME(C2C) && SAME(R2C) && SAME(C2R) && SAME(Z2Z) && SAME(D2Z) && SAME(Z2D), "types pass unchanged");
_Static_assert(CONSTANT(FORWARD) == ambiForwardTransform, "directions pass unchanged");

/* NOLINTBEGIN(performance-no-int-to-ptr): one vendor's handle is a number, and the other's a pointer */
static VENDOR(Handle) handleOf(const Plan *plan) { return (VENDOR(Handle))(intptr_t)plan->vendor; }
static void keepHandle(Plan *plan, VENDOR(Handle) handle) { plan->vendor = (void *)(intptr_t)handle; }
/* NOLINTEND(performance-no-int-to-ptr) */

ambiFftResult ambiBackendFftMake(Plan *plan) {
    Shape s = plan->shape;
    VENDOR(Handle) own = 0;
    VENDOR(Result) result = VENDOR(Create)(&own);
    if (result) return (ambiFftResult)result;
    result = VENDOR(SetAutoAllocation)(own, plan->allocatesWorkArea);
    if (!result && s.hasLayouts)
        result = VENDOR(MakePlanMany64)(own, s.rank, s.n, s.in.embed, s.in.stride, s.in.distance, s.out.embed,
                                        s.out.stride, s.out.distance, (VENDOR(Type))s.type, s.batch, &plan->workBytes);
    else if (!result)
        result = VENDOR(MakePlanMany64)(own, s.rank, s.n, NULL, 1, 0, NULL, 1, 0, (VENDOR(Type))s.type, s.batch,
                                        &plan->workBytes);
    if (result) VENDOR(Destroy)(own);
    else keepHandle(plan, own);
    return (ambiFftResult)result;
}

ambiFftResult ambiBackendFftFree(Plan *plan) { return (ambiFftResult)VENDOR(Destroy)(handleOf(plan)); }

static VENDOR(Result) execute(const Plan *plan, void *in, void *out, int direction) {
    switch (plan->shape.type) {
    case AMBI_FFT_C2C: return VENDOR(ExecC2C)(handleOf(plan), in, out, direction);
    case AMBI_FFT_Z2Z: return VENDOR(ExecZ2Z)(handleOf(plan), in, out, direction);
    case AMBI_FFT_R2C: return VENDOR(ExecR2C)(handleOf(plan), in, out);
    case AMBI_FFT_D2Z: return VENDOR(ExecD2Z)(handleOf(plan), in, out);
    case AMBI_FFT_C2R: return VENDOR(ExecC2R)(handleOf(plan), in, out);
    default: return VENDOR(ExecZ2D)(handleOf(plan), in, out);
    }
}

ambiFftResult ambiBackendFftExecute(const Plan *plan, void *in, void *out, int direction) {
    VENDOR(Result) result = VENDOR(SetStream)(handleOf(plan), plan->stream);
    if (!result && plan->workArea) result = VENDOR(SetWorkArea)(handleOf(plan), plan->workArea);
    return (ambiFftResult)(result ? result : execute(plan, in, out, direction));
}
