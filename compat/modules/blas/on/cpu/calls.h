/* A call of a routine other than gemm, from its checks to its task in the stream. */
#pragma once

#include <limits.h>
#include <stdlib.h>

#include "elements.h"
#include "tasks.h"

/* The part of an array that a routine uses. A triangle is the one that `uplo` names, and has no diagonal if that is
 * taken as ones. A band's and a packed triangle's extents are those of their storage. */
typedef enum { WHOLE, TRIANGLE, GENERAL_BAND, TRIANGULAR_BAND, PACKED } Part;

/* What a scalar multiplies is not read if that is zero. */
typedef enum { READS, READS_BY_ALPHA, READS_BY_BETA, WRITES, UPDATES, UPDATES_BY_BETA } Use;

/* One of a call's arrays, which is column-major. A vector is one row. */
typedef struct {
    size_t field; /* where the Call has its pointer */
    Use use;
    Part part;
    long long rows, columns, pitch;
    size_t elementBytes; /* or 0 for the call's elements */
} Extent;

#define EXTENT(array, use, part, rows, columns, pitch)                                                                 \
    (Extent) { offsetof(Call, array), use, part, rows, columns, pitch, 0 }
#define VECTOR(array, use, length) EXTENT(array, use, WHOLE, 1, length, llabs(c->inc##array))

#define GEMV_VECTORS                                                                                                   \
    VECTOR(x, READS_BY_ALPHA, c->transA ? c->m : c->n), VECTOR(y, UPDATES_BY_BETA, c->transA ? c->n : c->m)

/* Elements of a size of their own, for each member of a batch. */
#define VALUES(array, use, count, bytes)                                                                               \
    (Extent) { offsetof(Call, array), use, WHOLE, 1, count, 1, bytes }

enum { MAX_EXTENTS = 4 };

/* The parameters of every family, by their names in blas_families.h. */
typedef struct Call Call;
struct Call {
    void (*run)(const Call *call);    /* once for each member of a batch, with the arrays its own */
    void (*cblas)(const Call *block); /* for a `run` that cuts the call into blocks */
    ambiLibraryType element, scalar;
    bool needsShortOffsets; /* since CBLAS gets its arrays' pitches and columns as they are */
    bool takesAnyVector;    /* as level 1 does, whatever its length and increment */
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
    bool hasResultOnHost;
    Extent extents[MAX_EXTENTS]; /* up to the first that is all zeros */
};

#define UNBATCHED LLONG_MIN
#define LISTED LLONG_MIN

/* What a call holds before its parameters are filled in. */
#define CALL_DEFAULTS .batches = UNBATCHED, .strideA = LISTED

/* A family's parameters as statements that fill in `call`. */
#define KEEP(type, name) call.name = name;
#define KEEP_CHOICE(kind, name) call.name = name;

/* These pick from what a family gives its DEFINE: something first, its arrays in parentheses, and its call of CBLAS. */
#define LIST(...) __VA_ARGS__
#define ARRAYS_OF(first, arrays, ...) LIST arrays
#define CALL_OF(first, arrays, ...) __VA_ARGS__

/* Checks the choices and the arrays, and enqueues the call unless its routine has found it invalid. */
ambiBlasStatus_t ambiSubmitBlas(ambiBlasHandle_t handle, const char *name, Call call, bool isValid,
                                const Extent *arrays, size_t count);

/* The call with the arrays of one member of its batch, and with its scalars where they now are. */
Call ambiMemberOfBatch(const Call *whole, size_t member);
void ambiListBlasFootprints(const void *whole, ambiFootprintVisitor *visit);

/* These two are `run`s that give `cblas` a few terms of each sum at a time. */
void ambiRunGemv(const Call *call);
void ambiRunGbmv(const Call *call);

static inline size_t countOfMembers(const Call *call) { return call->batches == UNBATCHED ? 1 : (size_t)call->batches; }

/* her2k has a real beta, but its alpha, like that of every routine with a B, has the elements' type. */
static inline ambiLibraryType typeOfAlpha(const Call *call) { return call->ldb ? call->element : call->scalar; }
