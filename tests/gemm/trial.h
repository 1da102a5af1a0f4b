/* One call on the host and the device, with gaps and guards around each matrix. */
#pragma once

#include "elements.h"
#include "support/support.h"

typedef struct {
    ambiDataType type;
    int64_t rows, columns, rowStride, columnStride, batchStride; /* of op(X) */
    size_t first, count;                                         /* its place in the buffer, and the buffer's size */
    double *host;                                                /* values that the type holds */
    char *device;
} Matrix;

typedef struct {
    ambiGemmDesc desc; /* openTrial fills in the leading dimensions and the strides */
    int padding;       /* added to each leading dimension and stride */
    int offset;        /* elements by which each matrix misses 16-byte alignment */
    bool integers;     /* small whole values, whose products are compared exactly */
    bool isHard;       /* values on which a chain of FMAs may break the usual bound */
    bool sharesB;      /* among the batch */
    bool isScaled[2];  /* A and B, of the kinds in `desc` */
    Matrix a, b, c;
    Matrix scales[2]; /* a row for each of op(A)'s rows or op(B)'s columns that has scales of its own */
} Trial;

static inline double *elementIn(const Matrix *matrix, int64_t batch, int64_t row, int64_t column) {
    return matrix->host + matrix->first + batch * matrix->batchStride + row * matrix->rowStride +
           column * matrix->columnStride;
}

static inline double *elementOf(const Matrix *matrix, int64_t row, int64_t column) {
    return elementIn(matrix, 0, row, column);
}
static inline void *onDevice(const Matrix *matrix) { return matrix->device + matrix->first * bytesOf(matrix->type); }
static inline int pick(int count) { return (int)(randomBits() % (unsigned)count); }

/* Where kernels are emulated, tests take smaller and fewer cases. */
bool isSlowDevice(void);

/* Row-major NN in FP32, with alpha 1 and beta 0. */
Trial plainTrial(int64_t m, int64_t n, int64_t k);
/* Bit 0 transposes A, bit 1 transposes B, and bit 2 makes it column-major. */
void setLayout(Trial *trial, int bits);

/* Each pair of types at each precision, from 0 to MODES - 1. */
enum { MODES = 13 };
void setMode(Trial *trial, int mode);

/* Draws one of the outputs that the input gives, and for an 8-bit input its kinds of scales. */
void varyOutput(Trial *trial);

/* Whether the trial's 8-bit variant applies scales that change along k. Hopper's widest do not. */
bool takesBlockScales(const Trial *trial);

/* Calls `test` for each variant that this device runs, and counts them. The trial has the variant's types. */
void forEachVariant(void (*test)(Trial trial, const ambiGemmVariant *variant));
/* Gives it a shape. A vector variant's becomes one that it accepts, and so does its alignment. */
void setShape(Trial *trial, const ambiGemmVariant *variant, int64_t m, int64_t n, int64_t k);

/* One more matrix like the trial's others, and its copies to and from the device. The caller frees `host`. */
Matrix makeMatrix(const Trial *trial, ambiDataType type, int64_t rows, int64_t columns, ambiTranspose transpose,
                  bool shared);
void uploadMatrix(const Matrix *matrix);
Matrix downloadMatrix(const Matrix *matrix);
static inline int64_t leadingOf(const Matrix *matrix) { return matrix->rowStride * matrix->columnStride; }
static inline int64_t batchesOf(const Trial *trial) { return trial->desc.batchCount ? trial->desc.batchCount : 1; }

/* What the device takes element k of row `row` of op(A), or with `which` 1 of that column of op(B), to be. */
double scaledValue(const Trial *trial, int which, int64_t batch, int64_t row, int64_t k);

/* Fills the host's matrices with random values, and everything between their lines with NaN. For an integer output it
 * rounds alpha and beta. */
void openTrial(Trial *trial);
void uploadTrial(const Trial *trial);
void enqueueTrial(const Trial *trial, ambiStream_t stream);
/* C as it is on the device; the caller frees its `host`. */
Matrix downloadResult(const Trial *trial);
void freeTrial(Trial *trial);
/* One element of alpha op(A) op(B) + beta C from a wider sum, and Netlib's bound on its error before it is stored. */
typedef struct {
    double value, bound;
} Expected;
Expected expectedAt(const Trial *trial, int64_t batch, int64_t row, int64_t column);
/* The error that storing a value may add. */
double roundingOf(ambiDataType type, double value);
void failAt(const Trial *trial, const char *what, int64_t row, int64_t column, double got, double wanted);

/* Checks each element against a wider sum within Netlib's bound and each gap for being untouched, then frees. */
void closeTrial(Trial *trial);

/* Upload, enqueue and close; and the same after openTrial. */
void finishTrial(Trial *trial);
void runTrial(Trial trial);
