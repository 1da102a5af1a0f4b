/* A plan, and what it needs from a back end's library. */
#pragma once

#include <stdbool.h>

#include <ambi/dialect/fft.h>

enum { MAX_RANK = 3 };

/* Element (x, y, z) of transform b lies at b * distance + ((x * embed[1] + y) * embed[2] + z) * stride. */
typedef struct {
    long long embed[MAX_RANK], stride, distance;
} Layout;

typedef struct {
    ambiFftType type;
    int rank;
    long long n[MAX_RANK], batch;
    bool hasLayouts; /* without them the arrays are packed, but for the padding of a real transform in place */
    Layout in, out;
} Shape;

typedef struct {
    Shape shape; /* of rank 0 until the plan is made */
    ambiStream_t stream;
    bool allocatesWorkArea;
    size_t workBytes;
    void *workArea;
    void *vendor;
} Plan;

static inline bool hasRealInput(ambiFftType type) { return type == AMBI_FFT_R2C || type == AMBI_FFT_D2Z; }
static inline bool hasRealOutput(ambiFftType type) { return type == AMBI_FFT_C2R || type == AMBI_FFT_Z2D; }
static inline bool isDouble(ambiFftType type) { return type >= AMBI_FFT_Z2Z; }

/* These three check the shape. */
ambiFftResult ambiMakePlan(ambiFftHandle plan, Shape shape, size_t *bytes);
ambiFftResult ambiCreateMadePlan(ambiFftHandle *plan, Shape shape);
ambiFftResult ambiEstimatePlan(Shape shape, size_t *bytes);
bool ambiIsPlan(ambiFftHandle plan);

/* Sets workBytes, and `vendor` if it needs it. After a failure there is nothing to free. */
ambiFftResult ambiBackendFftMake(Plan *plan);
ambiFftResult ambiBackendFftFree(Plan *plan);
ambiFftResult ambiBackendFftExecute(const Plan *plan, void *in, void *out, int direction);
