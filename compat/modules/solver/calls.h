/* A call of a solver, from its checks to the back end's library. */
#pragma once

#include <stdbool.h>

#include <ambi/dialect/library_types.h>
#include <ambi/dialect/solver.h>

struct ambiSolverContext {
    ambiStream_t stream;
    void *vendor;
};

struct ambiJacobi {
    double tolerance, residual;
    int mostSweeps, sweeps, sorts;
};

typedef enum {
    GETRF,
    GETRS,
    POTRF,
    POTRI,
    POTRS,
    POTRF_BATCHED,
    POTRS_BATCHED,
    GEQRF,
    ORGQR,
    ORMQR,
    SYEVD,
    SYEVJ,
    SYEVJ_BATCHED,
    SYGVD,
    GESVD,
    GESVDJ,
    GESVDJ_BATCHED,
} Routine;

typedef enum { RUNS, SIZES } Kind;

/* The parameters of every function, by their names in solver_parameters.h. */
typedef struct {
    const char *name;
    Routine routine;
    ambiLibraryType type;
    ambiBlasOperation_t trans;
    ambiBlasFillMode_t uplo;
    ambiBlasSideMode_t side;
    ambiSolverEigMode_t jobz;
    ambiSolverEigType_t itype;
    signed char jobu, jobv;
    int m, n, k, nrhs, lda, ldb, ldu, ldv, lwork, isEconomic, batches;
    void *a, *b, *u, *v, *tau, *values, *pivots, *info, *work, *workSize, *unconverged, *jacobi;
} Call;

static inline int least(int a, int b) { return a < b ? a : b; }

static inline bool hasListedBatch(const Call *call) {
    return call->routine == POTRF_BATCHED || call->routine == POTRS_BATCHED;
}

/* The part of a matrix that a routine reads or writes. Reflectors lie below the diagonal of the first k columns. */
typedef enum { NO_PART, WHOLE, TRIANGLE, REFLECTORS } Part;

/* One of a call's matrices or vectors, but for its pivots and `info`. */
typedef struct {
    void *start;
    int rows, columns, pitch;
    ambiLibraryType type;
    Part read, written;
} Array;

enum { MAX_ARRAYS = 4 };

/* For a batch they are those of one member. Returns how many there are. */
int ambiListSolverArrays(const Call *call, Array arrays[MAX_ARRAYS]);

ambiSolverStatus_t ambiBackendSolverOpen(ambiSolverAnyHandle_t handle);
ambiSolverStatus_t ambiBackendSolverClose(ambiSolverAnyHandle_t handle);
/* The call has passed the checks. */
ambiSolverStatus_t ambiBackendSolve(ambiSolverAnyHandle_t handle, const Call *call);
