/* A call of a routine in blas_matrices.def or blas_extensions.def, from its checks to its task in the stream. */
#pragma once

#include <limits.h>
#include <stdlib.h>

#include "elements.h"
#include "tasks.h"

/* The parameters of every family, by their names in blas_families.h. */
typedef struct Call Call;
struct Call {
    void (*run)(const Call *call); /* once for each member of a batch, with the arrays its own */
    ambiLibraryType element, scalar;
    bool usesCblas;
    ambiBlasOperation_t transA, transB;
    ambiBlasFillMode_t uplo;
    ambiBlasDiagType_t diag;
    ambiBlasSideMode_t side;
    ambiLibraryType alphaType, xType, yType, resultType, executionType;
    int m, n, k, kl, ku, lda, ldb, ldc, incx, incy;
    long long batches;                   /* or UNBATCHED */
    long long strideA, strideX, strideY; /* the first is LISTED if a batch's arrays are lists of pointers */
    size_t member;
    const void *alpha, *beta, *a, *b, *c, *x, *y, *result;
    const int *pivots, *infos, *argumentInfo;
    ambiScalar keptAlpha, keptBeta;
};

#define UNBATCHED LLONG_MIN
#define LISTED LLONG_MIN

/* What a call holds before its parameters are filled in. */
#define CALL_DEFAULTS .batches = UNBATCHED, .strideA = LISTED

/* A family's parameters as statements that fill in `call`. */
#define KEEP(type, name) call.name = name;
#define KEEP_CHOICE(kind, name) call.name = name;

/* The shape of a column-major array. A vector is one row. */
typedef struct {
    long long rows, columns, pitch;
} Extent;

static inline Extent vectorOf(int length, int increment) { return (Extent){1, length, llabs(increment)}; }

/* Checks the choices and the arrays, and enqueues the call unless its routine has found it invalid. */
ambiBlasStatus_t ambiSubmitBlas(ambiBlasHandle_t handle, const char *name, Call call, bool isValid,
                                const Extent *arrays, size_t count);
