/* A checked call as the kernels see it: row-major, and with B taken as its transpose, so that both operands are
 * rows of k values. Pitches and strides are in elements. */
#pragma once

#include "guard.h"
#include "schedule.h"
#include "types.h"

AMBI_BEGIN_C

enum {
    AMBI_MAX_BATCHES = 65535, /* of one launch, since the grid's z holds them */
    AMBI_WIDE_ACCESS = 16,    /* the bytes of the widest load or store, and its alignment */
    AMBI_SECTOR_BYTES = 32,
    AMBI_CACHE_LINE_BYTES = 128,
    AMBI_SCALE_BLOCK_SHIFT = 7,
    AMBI_SCALE_BLOCK = 1 << AMBI_SCALE_BLOCK_SHIFT, /* values of k that share a scale, and an 8-bit type's k-tile */
};

/* The scale of an 8-bit operand's value is
 *     values[batch * batchStride + (row >> rowShift) * rowStride + k / AMBI_SCALE_BLOCK * kStride]. */
typedef struct {
    const float *values; /* NULL if there are none, and then the rest is 0 */
    int64_t rowStride, kStride, batchStride;
    int rowShift;
} ambiScales;

typedef struct {
    const void *values;
    int64_t rows;
    int64_t pitch;       /* between rows if k is contiguous, and between values of k if it is not */
    int64_t batchStride; /* 0 if the batch shares it */
    bool contiguousK;
    bool indirect; /* `values` is an array of pointers, and the stride is 1, so it never counts as aligned */
    ambiScales scales;
} ambiOperand;

typedef struct {
    void *values; /* NULL if there is none */
    int64_t pitch, batchStride;
    bool indirect;
} ambiMatrix;

/* d = activation(alpha sum + beta c + bias), all of one type. The bias is one row, with a pitch of 0. */
typedef struct {
    ambiMatrix d, c, bias, aux;
    ambiDataType type;
    ambiActivation activation;
    double alpha, beta;
    int64_t rows, columns;
    int64_t sliceStride; /* between the results of split-K's slices */
    int packWidth;       /* 1, 2 or 4: each row of each matrix starts aligned for this many elements */
    bool transposed;     /* A and B have changed places, so the product's rows are these matrices' columns */
    /* With the type ambiI8, d takes each INT32 sum modulo its product's entry here, from 2 to 256, as an unsigned byte.
     * A product whose entry is 0 is skipped. Nothing else is applied, k is not split, and d's rows are aligned and
     * padded to 16 bytes. */
    const int *moduli;
} ambiResult;

typedef struct {
    ambiOperand a, b;
    ambiResult result;
    ambiDataType input;
    int batches;
    int64_t k;
    ambiSchedule schedule;
    void *partialSums; /* stream-K's part of the workspace */
    ambiGuard guard;
} ambiProduct;

/* Gives product->result the sum, in order, of the results in `slices`. With no slices it applies the epilogue alone. */
ambiError_t ambiAddSlices(const ambiProduct *product, const ambiResult *slices, ambiStream_t stream);

/* Copies A and B to those of `packed` that have values. These have k contiguous, and zeros up to their pitch. */
ambiError_t ambiPackOperands(const ambiProduct *product, const ambiOperand packed[2], ambiStream_t stream);

/* Turns each 32 floats of both operands into their 32 high and 32 low FP16 pieces, and fills in the guard. */
ambiError_t ambiSplitOperands(const ambiProduct *product, const ambiOperand halves[2], ambiStream_t stream);

/* After the FP16 kernel: counts the tiles that leave its path, and then either works out its few doubts one by one,
 * or turns each 32 floats into three times 32 BF16 pieces for the wide kernel, if that has work. */
ambiError_t ambiSettleDoubts(const ambiProduct *product, const ambiOperand wide[2], int units, ambiStream_t stream);

/* Gives sums[row] the sum of each of an operand's rows over k, for each product of the batch. */
ambiError_t ambiSumRows(ambiOperand operand, int64_t k, ambiDataType type, ambiMatrix sums, ambiDataType sumsType,
                        int batches, ambiStream_t stream);

static inline int64_t ambiDivideUp(int64_t a, int64_t b) { return a / b + (a % b != 0); }
static inline int64_t ambiRoundUp(int64_t a, int64_t b) { return ambiDivideUp(a, b) * b; }

/* A packed row, in values. */
static inline int64_t ambiPackedLength(const ambiProduct *product) {
    return ambiRoundUp(product->k,
                       ambiBytesOf(product->input) == 1 ? (int)AMBI_SCALE_BLOCK : (int)AMBI_PACKED_K_MULTIPLE);
}

static inline int ambiCopiesOf(const ambiProduct *product, ambiOperand operand) {
    return operand.batchStride ? product->batches : 1;
}

/* Whether the address, and each whole number of `strides` past it, suits the widest access. */
static inline bool ambiSuitsWideAccess(const void *values, int64_t strides, ambiDataType type) {
    return ((uintptr_t)values | (uint64_t)strides * (unsigned)ambiBytesOf(type)) % AMBI_WIDE_ACCESS == 0;
}

/* Each run of adjacent values starts on a 16-byte boundary. */
static inline bool ambiStartsAligned(const ambiProduct *product, ambiOperand operand) {
    return ambiSuitsWideAccess(operand.values, operand.pitch | operand.batchStride, product->input);
}

/* And ends on one. */
static inline bool ambiIsAligned(const ambiProduct *product, ambiOperand operand) {
    const int64_t length = operand.contiguousK ? product->k : operand.rows;
    return ambiSuitsWideAccess(operand.values, operand.pitch | operand.batchStride | length, product->input);
}

AMBI_END_C
