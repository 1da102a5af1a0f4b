#include "pretence.h"

/* The preload judges a size as if the batch were this many times as long. */
enum { MAGNIFICATION = 1000000 };

const struct TrialSizes trialSizes = {.m = 24, .n = 20, .k = 16, .splitsDouble = true};

struct Pretence pretence = {
    .gain = 2, .splits = true, .measured = true, .bestBytes = 4096, .leastBytes = 2048, .freeBytes = SIZE_MAX};
_Thread_local struct Seen seen;

Outcome __real_judgeSize(const Call *call);
Outcome __wrap_judgeSize(const Call *call) {
    Call magnified = *call;
    magnified.desc.batchCount *= MAGNIFICATION;
    return __real_judgeSize(&magnified);
}

static ambiGemmDesc plain(ambiGemmDesc desc) {
    desc.precision = ambiPrecisionDefault;
    return desc;
}

ambiError_t __real_ambiGemmGetPlan(ambiGemmPlan *, const ambiGemmDesc *, const void *, const void *, const void *);
ambiError_t __wrap_ambiGemmGetPlan(ambiGemmPlan *plan, const ambiGemmDesc *desc, const void *a, const void *b,
                                   const void *c) {
    static const ambiGemmVariant split = {.name = "pretended", .precision = ambiPrecisionSplit};
    const ambiGemmDesc inPlain = plain(*desc);
    AMBI_TRY(__real_ambiGemmGetPlan(plan, &inPlain, a, b, c));
    const size_t room = desc->workspace ? desc->workspaceBytes : SIZE_MAX;
    if (!plan->variant || desc->precision != ambiPrecisionSplit || !pretence.splits || room < pretence.leastBytes)
        return ambiSuccess;
    plan->variant = &split;
    plan->workspaceBytes = room < pretence.bestBytes ? pretence.leastBytes : pretence.bestBytes;
    plan->cost /= pretence.gain;
    plan->measured = pretence.measured;
    return ambiSuccess;
}

ambiError_t __real_ambiGemm(const ambiGemmDesc *, const void *, const void *, void *, ambiStream_t);
ambiError_t __wrap_ambiGemm(const ambiGemmDesc *desc, const void *a, const void *b, void *c, ambiStream_t stream) {
    const ambiGemmDesc inPlain = plain(*desc);
    seen.desc = *desc;
    seen.stream = stream;
    return pretence.failure ? pretence.failure : __real_ambiGemm(&inPlain, a, b, c, stream);
}

ambiError_t __real_ambiMallocWorkspace(void **, size_t, ambiStream_t);
ambiError_t __wrap_ambiMallocWorkspace(void **pointer, size_t bytes, ambiStream_t stream) {
    seen.allocations++;
    return pretence.refusesMemory ? ambiErrorMemoryAllocation : __real_ambiMallocWorkspace(pointer, bytes, stream);
}

ambiError_t __wrap_ambiMemGetInfo(size_t *freeBytes, size_t *totalBytes) {
    *freeBytes = *totalBytes = pretence.freeBytes;
    return ambiSuccess;
}

void __real_countCheck(double difference);
void __wrap_countCheck(double difference) {
    seen.checks++;
    seen.difference = difference;
    __real_countCheck(difference);
}
