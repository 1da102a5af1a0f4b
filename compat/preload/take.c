/* Decides whether ambi runs a described call, finds it a workspace, and runs it. */
#include <stdio.h>

#include "borrowing.h"
#include "check.h"
#include "summary.h"

enum { WORKSPACE_ALIGNMENT = 16 };

/* How many times faster than ambi's plain kernels the split must be estimated to be. Those stand for cuBLAS's, and the
 * margin covers the gap between the two and the estimates' errors. FP64 splits only very large products, where both are
 * small. */
static const double leastGainInSingle = 1.3, leastGainInDouble = 1.1;

static _Thread_local bool forwarding;

static bool isRefusal(ambiError_t error) { return error == ambiErrorInvalidValue || error == ambiErrorNotSupported; }

/* Plans `desc` as a split product, and says whether that is known to pay. */
static Outcome planSplit(ambiGemmPlan *split, const Call *call, ambiGemmDesc desc) {
    desc.precision = ambiPrecisionSplit;
    const ambiError_t error = ambiGemmGetPlan(split, &desc, call->a, call->b, call->c);
    if (error != ambiSuccess) return isRefusal(error) ? NOT_UNDERSTOOD : NO_DEVICE;
    if (!split->variant || split->variant->precision != ambiPrecisionSplit) return NOT_FASTER;
    if (!split->measured) return NOT_MEASURED;

    ambiGemmPlan plain;
    desc.precision = ambiPrecisionDefault;
    desc.workspace = NULL;
    desc.workspaceBytes = 0;
    if (ambiGemmGetPlan(&plain, &desc, call->a, call->b, call->c) != ambiSuccess) return NOT_UNDERSTOOD;
    const double leastGain = desc.input == ambiF32 ? leastGainInSingle : leastGainInDouble;
    return split->cost * leastGain <= plain.cost ? TAKEN : NOT_FASTER;
}

/* The program's own workspace serves if the best plan fits it. A graph gets no memory of its own, since that would
 * limit what the program may do with the graph, and could fail at its launch, when it is too late to forward. */
static Outcome findWorkspace(Call *call, const ambiGemmPlan *best, bool isCaptured, void **borrowed) {
    ambiGemmDesc *desc = &call->desc;
    if (!desc->workspace || (uintptr_t)desc->workspace % WORKSPACE_ALIGNMENT) desc->workspaceBytes = 0;
    if (!hasRoomToRun()) return NO_MEMORY;
    if (best->workspaceBytes <= desc->workspaceBytes) return TAKEN;
    if (!isCaptured && borrow(borrowed, best->workspaceBytes, call->stream)) {
        desc->workspace = *borrowed;
        desc->workspaceBytes = best->workspaceBytes;
        return TAKEN;
    }
    ambiGemmPlan leaner;
    if (desc->workspaceBytes && planSplit(&leaner, call, *desc) == TAKEN) return TAKEN;
    return isCaptured ? CAPTURED : NO_MEMORY;
}

/* After a failed launch cuBLAS can still do the product, unless it needs a C that may have been overwritten. */
static Outcome run(Call *call) {
    call->desc.precision = ambiPrecisionSplit;
    const ambiError_t error = ambiGemm(&call->desc, call->a, call->b, call->c, call->stream);
    if (error == ambiSuccess) return TAKEN;
    if (isRefusal(error)) return NOT_UNDERSTOOD;
    if (error == ambiErrorNoKernelImageForDevice) return NO_DEVICE; /* so nothing ran */
    if (!overwritesInput(call)) return error == ambiErrorMemoryAllocation ? NO_MEMORY : NO_DEVICE;
    fprintf(stderr, "ambi preload: a matmul failed: %s\n", ambiGetErrorDetail());
    call->status = ABI_CUBLAS_STATUS_EXECUTION_FAILED;
    return TAKEN;
}

static Outcome planAndRun(Call *call) {
    ambiGemmDesc unlimited = call->desc;
    unlimited.workspace = NULL;
    unlimited.workspaceBytes = 0;
    ambiGemmPlan best;
    TRY_STEP(planSplit(&best, call, unlimited));

    ambiStreamCaptureStatus capture = ambiStreamCaptureStatusNone;
    if (ambiStreamIsCapturing(call->stream, &capture) != ambiSuccess) return NOT_UNDERSTOOD;
    const bool isCaptured = capture != ambiStreamCaptureStatusNone;
    void *borrowed = NULL;
    TRY_STEP(findWorkspace(call, &best, isCaptured, &borrowed));

    if (!isCaptured) call->sample = beginCheck(call);
    const Outcome outcome = run(call);
    if (borrowed) (void)ambiFreeAsync(borrowed, call->stream);
    if (call->sample) sampleOwnResult(call, outcome == TAKEN && call->status == ABI_CUBLAS_STATUS_SUCCESS);
    return outcome;
}

/* In the default mode, allocating or waiting would end a capture that is under way on another stream. */
static ambiStreamCaptureMode exchangeCaptureMode(ambiStreamCaptureMode mode) {
    (void)ambiThreadExchangeStreamCaptureMode(&mode);
    return mode;
}

bool take(Call *call, Outcome described) {
    Outcome outcome = described;
    if (outcome == TAKEN) {
        const ambiStreamCaptureMode mode = exchangeCaptureMode(ambiStreamCaptureModeRelaxed);
        outcome = planAndRun(call);
        exchangeCaptureMode(mode);
        (void)ambiGetLastError(); /* of the preload's own copy of the runtime */
    }
    countCall(outcome, &call->desc);
    forwarding = outcome != TAKEN || call->sample;
    return !forwarding;
}

Status finishForwarding(Call *call, Status status) {
    forwarding = false;
    if (call->sample) {
        const ambiStreamCaptureMode mode = exchangeCaptureMode(ambiStreamCaptureModeRelaxed);
        finishCheck(call, status == ABI_CUBLAS_STATUS_SUCCESS);
        exchangeCaptureMode(mode);
    }
    return status;
}

bool isForwarding(void) { return forwarding; }
