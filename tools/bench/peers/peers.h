/* What ambi is measured against. These files alone in tools/ may use a vendor's headers. */
#pragma once

#include <stdbool.h>

#include <ambi/gemm.h>

/* NULL if no BLAS was found. */
extern const char *const blasName;

typedef struct {
    ambiGemmDesc desc; /* row-major */
    const void *a, *b;
    void *c;
    ambiStream_t stream; /* the same in every call */
} GemmCall;

/* Enqueues a product or a batch, accumulating in FP32 or wider. It can be captured after one plain call, and `call`
 * must last until it has run. False if the library cannot do this one. */
bool blasGemm(const GemmCall *call);

typedef struct {
    ambiStream_t stream;
    ambiEvent_t event;
    const void *kernel; /* takes one int */
    void *device, *pinned;
    size_t bytes;
} CallSetting;

typedef ambiError_t (*RuntimeCall)(const CallSetting *setting);

/* The name is NULL where no runtime lies beneath ambi's. */
typedef struct {
    const char *name;
    RuntimeCall launch, copy, recordEvent;
} Runtime;

extern const Runtime directRuntime;

/* The name is NULL where the toolkit has no such library. Counts are below 2^31. */
typedef struct {
    const char *name;
    ambiError_t (*sum)(const float *values, int64_t count, float *sum, ambiStream_t stream);
    ambiError_t (*inclusiveScan)(const float *values, int64_t count, float *sums, ambiStream_t stream);
} Algorithms;

extern const Algorithms vendorAlgorithms;
