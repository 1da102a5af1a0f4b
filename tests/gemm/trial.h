/* One product on the host and the device, with gaps and guards around each matrix. */
#pragma once

#include <ambi/gemm.h>

#include "support/support.h"

typedef struct {
    int64_t rows, columns, rowStride, columnStride; /* of op(X) */
    size_t first, count;                            /* its place in the buffer, and the buffer's size */
    float *host, *device;
} Matrix;

typedef struct {
    ambiGemmDesc desc; /* openTrial fills in the leading dimensions */
    int padding;       /* added to each leading dimension */
    int offset;        /* elements by which each matrix misses 16-byte alignment */
    bool integers;     /* small whole values, whose products are compared exactly */
    Matrix a, b, c;
} Trial;

static inline float *elementOf(const Matrix *matrix, int64_t row, int64_t column) {
    return matrix->host + matrix->first + row * matrix->rowStride + column * matrix->columnStride;
}

static inline float *onDevice(const Matrix *matrix) { return matrix->device + matrix->first; }

/* Row-major NN, with alpha 1 and beta 0. */
Trial plainTrial(int64_t m, int64_t n, int64_t k);
/* Bit 0 transposes A, bit 1 transposes B, and bit 2 makes it column-major. */
void setLayout(Trial *trial, int bits);

/* Fills the host's matrices with random values, and everything between their lines with NaN. */
void openTrial(Trial *trial);
void uploadTrial(const Trial *trial);
void enqueueTrial(const Trial *trial, ambiStream_t stream);
/* The whole of C's buffer; the caller frees it. */
float *downloadResult(const Trial *trial);
/* Checks each element against FP64 within Netlib's bound and each gap for being untouched, then frees all. */
void closeTrial(Trial *trial);

/* Upload, enqueue and close; and the same after openTrial. */
void finishTrial(Trial *trial);
void runTrial(Trial trial);
