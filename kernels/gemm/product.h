/* A checked call as the kernels see it. A's rows and B's columns are both "lines" of k values. Strides are in
 * elements. */
#pragma once

#include <stdbool.h>

#include <ambi/gemm.h>

AMBI_BEGIN_C

/* What packing for ambiPrecisionSplit learns of a line. */
typedef struct {
    unsigned largest; /* the bits of the largest magnitude */
    unsigned strays;  /* values too small for two FP16 pieces to hold in full */
} ambiLineRange;

typedef struct {
    const void *values;
    int64_t lines;
    int64_t pitch;       /* between lines if k is contiguous, and between values of k if it is not */
    int64_t batchStride; /* 0 if the batch shares it */
    bool contiguousK;
    const ambiLineRange *ranges; /* for each line of each matrix, once it is split; else NULL */
} ambiOperand;

typedef struct {
    void *values;
    ambiDataType type;
    int64_t rowStride, columnStride, batchStride, partStride;
    double alpha, beta;
} ambiResult;

typedef struct {
    ambiOperand a, b;
    ambiResult c;
    ambiDataType input;
    int batches;
    int64_t k;
    int parts; /* of K, each partDepth long and each with a result of its own */
    int64_t partDepth;
    unsigned strayLimit; /* a line with more strays is left to the FMA kernel */
    unsigned *fallbackTiles;
} ambiProduct;

/* The grid's y and z hold the parts and the batch. */
enum { AMBI_MAX_BATCHES = 65535 };

/* C = alpha (the sum, in order, of `parts`' product->parts results) + beta C. */
ambiError_t ambiAddParts(const ambiProduct *product, const ambiResult *parts, ambiStream_t stream);

/* These write `from`'s lines to `to`, which has k contiguous and zeros up to its pitch. Splitting turns each 32
 * floats into their 32 high and 32 low FP16 pieces, and fills `to`'s ranges, which must start as zeros. */
ambiError_t ambiPackOperand(const ambiProduct *product, ambiOperand from, ambiOperand to, ambiStream_t stream);
ambiError_t ambiSplitOperand(const ambiProduct *product, ambiOperand from, ambiOperand to, ambiStream_t stream);

static inline int64_t ambiDivideUp(int64_t a, int64_t b) { return a / b + (a % b != 0); }
static inline int64_t ambiRoundUp(int64_t a, int64_t b) { return ambiDivideUp(a, b) * b; }
static inline int ambiBytesOf(ambiDataType type) { return type == ambiF64 ? 8 : type == ambiF32 ? 4 : 2; }
static inline int ambiCopiesOf(const ambiProduct *product, ambiOperand operand) {
    return operand.batchStride ? product->batches : 1;
}

/* Each run of adjacent values starts on a 16-byte boundary. */
static inline bool ambiStartsAligned(const void *values, int64_t pitch, int64_t batchStride, ambiDataType type) {
    return ((uintptr_t)values | (uint64_t)(pitch | batchStride) * (unsigned)ambiBytesOf(type)) % 16 == 0;
}

/* And ends on one. */
static inline bool ambiIsAligned(const ambiProduct *product, ambiOperand operand) {
    const int64_t length = operand.contiguousK ? product->k : operand.lines;
    return ambiStartsAligned(operand.values, operand.pitch | length, operand.batchStride, product->input);
}

/* Every other run starts in the middle of a 32-byte sector, which more than halves the rate of 16-byte fetches. */
static inline bool ambiSplitsSectors(const ambiProduct *product, ambiOperand operand) {
    return (uint64_t)operand.pitch * (unsigned)ambiBytesOf(product->input) % 32 == 16;
}

AMBI_END_C
