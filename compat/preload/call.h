/* A call of cuBLAS or cuBLASLt in ambi's terms, and what becomes of it. */
#pragma once

#include <stdbool.h>

#include <ambi/gemm.h>

#include "abi.h"

/* Each but the first is a reason to forward, with the summary's words for it. */
#define OUTCOMES(X)                                                                                                    \
    X(TAKEN, "taken")                                                                                                  \
    X(OTHER_TYPE, "not FP32 or FP64 throughout")                                                                       \
    X(SMALL, "too small")                                                                                              \
    X(PEDANTIC, "a pedantic math mode")                                                                                \
    X(OTHER_MATH, "TF32, cuBLAS's own emulation, or another math mode")                                                \
    X(DEVICE_SCALARS, "alpha and beta are on the device")                                                              \
    X(INTERNAL, "a step of another cuBLAS routine")                                                                    \
    X(NOT_UNDERSTOOD, "an argument, setting or epilogue that ambi does not take")                                      \
    X(NO_DEVICE, "ambi cannot run on this device or driver")                                                           \
    X(NOT_FASTER, "split precision would not be faster")                                                               \
    X(NOT_MEASURED, "no figures for this card; run ambi-bench tune")                                                   \
    X(CAPTURED, "captured in a graph, with too small a workspace")                                                     \
    X(NO_MEMORY, "short of device memory")

#define OUTCOME_NAME(name, words) name,
typedef enum { OUTCOMES(OUTCOME_NAME) OUTCOME_COUNT } Outcome;

typedef struct {
    ambiGemmDesc desc; /* its workspace is the one that the program gave cuBLAS */
    const void *a, *b;
    void *c;
    ambiStream_t stream;
    Status status;         /* of a call that was taken */
    struct Sample *sample; /* of ambi's result, where the call is being checked */
} Call;

/* A product is described in steps, from the cheapest, and each step returns TAKEN or a reason to stop. */
#define TRY_STEP(step)                                                                                                 \
    do {                                                                                                               \
        const Outcome outcomeOfStep = (step);                                                                          \
        if (outcomeOfStep != TAKEN) return outcomeOfStep;                                                              \
    } while (0)

/* These set the call's types from a cudaDataType, and judge a cublasComputeType_t, the sizes, and the scalars. */
Outcome describeType(Call *call, int type);
Outcome judgeCompute(const Call *call, int compute);
Outcome judgeSize(const Call *call);
Outcome describeScalars(Call *call, int pointerMode, const void *alpha, const void *beta);

static inline int plainComputeType(int type) {
    return type == ABI_CUDA_R_64F ? ABI_CUBLAS_COMPUTE_64F : ABI_CUBLAS_COMPUTE_32F;
}

static inline bool isOperation(int operation) { return operation >= ABI_CUBLAS_OP_N && operation <= ABI_CUBLAS_OP_C; }

static inline double operationsOf(const ambiGemmDesc *desc) {
    return 2 * (double)desc->m * (double)desc->n * (double)desc->k * (double)desc->batchCount;
}

/* Runs the call on ambi if its description ended in TAKEN and ambi is faster. If this returns false, the caller must
 * forward the call, and pass cuBLAS's status through finishForwarding. */
bool take(Call *call, Outcome described);
Status finishForwarding(Call *call, Status status);

/* Whether this thread is between those two, so that a call comes from cuBLAS's own work. */
bool isForwarding(void);
