/* Each routine as a call of LAPACKE. LAPACK's direct methods stand in for the Jacobi ones. */
#include "routines.h"

#include <complex.h>
#include <lapacke.h>
#include <stdlib.h>
#include <string.h>

#include <ambi/cores.h>

#include "elements.h"

#define LAPACK(realName, complexName, ...)                                                                             \
    (c->type == AMBI_R_32F   ? LAPACKE_s##realName(LAPACK_COL_MAJOR, __VA_ARGS__)                                      \
     : c->type == AMBI_R_64F ? LAPACKE_d##realName(LAPACK_COL_MAJOR, __VA_ARGS__)                                      \
     : c->type == AMBI_C_32F ? LAPACKE_c##complexName(LAPACK_COL_MAJOR, __VA_ARGS__)                                   \
                             : LAPACKE_z##complexName(LAPACK_COL_MAJOR, __VA_ARGS__))

/* Element (i, j) of a column-major matrix. */
#define AT(matrix, i, j) ((size_t)(j) * (size_t)c->ld##matrix + (size_t)(i))

/* LAPACK always pivots. */
static int factorWithoutPivots(const Call *c) {
    int info = 0;
    for (int step = 0; step < least(c->m, c->n); step++) {
        const double complex pivot = loadElement(c->a, AT(a, step, step), c->type);
        if (pivot == 0 && !info) info = step + 1;
        for (int i = step + 1; i < c->m && pivot != 0; i++)
            storeElement(c->a, AT(a, i, step), c->type, loadElement(c->a, AT(a, i, step), c->type) / pivot);
        for (int j = step + 1; j < c->n; j++) {
            const double complex above = loadElement(c->a, AT(a, step, j), c->type);
            for (int i = step + 1; i < c->m; i++) {
                const double complex product = loadElement(c->a, AT(a, i, step), c->type) * above;
                storeElement(c->a, AT(a, i, j), c->type, loadElement(c->a, AT(a, i, j), c->type) - product);
            }
        }
    }
    return info;
}

static int solveFactored(const Call *c, char trans) {
    int *pivots = malloc(((size_t)c->n + 1) * sizeof *pivots);
    if (!pivots) return LAPACK_WORK_MEMORY_ERROR;
    bool areRows = true;
    for (int i = 0; i < c->n; i++) {
        pivots[i] = c->pivots ? ((const int *)c->pivots)[i] : i + 1;
        areRows &= pivots[i] >= 1 && pivots[i] <= c->n;
    }
    if (!areRows) ambiFailOnCores(ambiErrorIllegalAddress, "getrs: a pivot is not a row of the matrix");
    const int info =
        areRows ? LAPACK(getrs_work, getrs_work, trans, c->n, c->nrhs, c->a, c->lda, pivots, c->b, c->ldb) : 0;
    free(pivots);
    return info;
}

/* LAPACK's ormqr changes the reflectors while it runs, and other streams may be reading them. */
static int applyReflectors(const Call *c, char trans) {
    const bool isLeft = c->side == AMBI_BLAS_SIDE_LEFT;
    const int rows = isLeft ? c->m : c->n, pitch = rows ? rows : 1;
    const size_t bytes = bytesOf(c->type);
    void *copy = calloc((size_t)pitch * (size_t)c->k + 1, bytes);
    if (!copy) return LAPACK_WORK_MEMORY_ERROR;
    for (int j = 0; j < c->k; j++)
        memcpy((char *)copy + ((size_t)j * (size_t)pitch + (size_t)j + 1) * bytes,
               (const char *)c->a + AT(a, j + 1, j) * bytes, (size_t)(rows - j - 1) * bytes);
    const int info =
        LAPACK(ormqr, unmqr, isLeft ? 'L' : 'R', trans, c->m, c->n, c->k, copy, pitch, c->tau, c->b, c->ldb);
    free(copy);
    return info;
}

/* LAPACKE looks for NaN in the whole matrix, though only the reflectors have been set. */
static int formOrthogonal(const Call *c) {
    const size_t bytes = bytesOf(c->type);
    for (int j = 0; j < c->n; j++)
        memset((char *)c->a + AT(a, 0, j) * bytes, 0, (size_t)(j < c->k ? j + 1 : c->m) * bytes);
    return LAPACK(orgqr, ungqr, c->m, c->n, c->k, c->a, c->lda, c->tau);
}

static int atLeastOne(int pitch) { return pitch > 1 ? pitch : 1; }

static int decompose(const Call *c, char jobu, char jobv, void *adjoint, int pitch) {
    void *unconverged = calloc((size_t)least(c->m, c->n) + 1, sizeof(double));
    if (!unconverged) return LAPACK_WORK_MEMORY_ERROR;
    const int info = LAPACK(gesvd, gesvd, jobu, jobv, c->m, c->n, c->a, c->lda, c->values, c->u, atLeastOne(c->ldu),
                            adjoint, atLeastOne(pitch), unconverged);
    free(unconverged);
    return info;
}

/* LAPACK gives the conjugate transpose of what gesvdj does. */
static int decomposeAsJacobi(const Call *c) {
    if (!c->jobz) return decompose(c, 'N', 'N', NULL, 1);
    const char job = c->isEconomic ? 'S' : 'A';
    const int vectors = c->isEconomic ? least(c->m, c->n) : c->n;
    void *adjoint = calloc((size_t)vectors * (size_t)c->n + 1, bytesOf(c->type));
    if (!adjoint) return LAPACK_WORK_MEMORY_ERROR;
    const int info = decompose(c, job, job, adjoint, vectors);
    for (int j = 0; j < vectors && least(c->m, c->n) > 0; j++)
        for (int i = 0; i < c->n; i++)
            storeElement(c->v, AT(v, i, j), c->type, conj(loadElement(adjoint, (size_t)i * vectors + j, c->type)));
    free(adjoint);
    return info;
}

static int callLapack(const Call *c) {
    const char uplo = c->uplo == AMBI_BLAS_FILL_MODE_UPPER ? 'U' : 'L', jobz = c->jobz ? 'V' : 'N';
    const char trans = (isComplex(c->type) ? "NTC" : "NTT")[c->trans];
    switch (c->routine) {
    case GETRF:
        return c->pivots ? LAPACK(getrf_work, getrf_work, c->m, c->n, c->a, c->lda, c->pivots) : factorWithoutPivots(c);
    case GETRS: return solveFactored(c, trans);
    case POTRF:
    case POTRF_BATCHED: return LAPACK(potrf_work, potrf_work, uplo, c->n, c->a, c->lda);
    case POTRI: return LAPACK(potri_work, potri_work, uplo, c->n, c->a, c->lda);
    case POTRS:
    case POTRS_BATCHED: return LAPACK(potrs_work, potrs_work, uplo, c->n, c->nrhs, c->a, c->lda, c->b, c->ldb);
    case GEQRF: return LAPACK(geqrf, geqrf, c->m, c->n, c->a, c->lda, c->tau);
    case ORGQR: return formOrthogonal(c);
    case ORMQR: return applyReflectors(c, trans);
    case SYEVD:
    case SYEVJ:
    case SYEVJ_BATCHED: return LAPACK(syevd, heevd, jobz, uplo, c->n, c->a, c->lda, c->values);
    case SYGVD: return LAPACK(sygvd, hegvd, (int)c->itype, jobz, uplo, c->n, c->a, c->lda, c->b, c->ldb, c->values);
    case GESVD: return decompose(c, (char)c->jobu, (char)c->jobv, c->v, c->ldv);
    default: return decomposeAsJacobi(c);
    }
}

static void fillResultsWithNan(const Call *call) {
    Array arrays[MAX_ARRAYS];
    const int count = ambiListSolverArrays(call, arrays);
    for (const Array *array = arrays; array < arrays + count; array++)
        for (size_t j = 0; array->written == WHOLE && j < (size_t)array->columns; j++)
            for (size_t i = 0; i < (size_t)array->rows; i++)
                storeElement(array->start, j * (size_t)array->pitch + i, array->type, NAN + NAN * I);
}

int ambiSolveWithLapack(const Call *call) {
    const int info = callLapack(call);
    if (info == LAPACK_WORK_MEMORY_ERROR)
        ambiFailOnCores(ambiErrorMemoryAllocation, "no memory for a solver's workspace");
    if (info >= 0 || info == LAPACK_WORK_MEMORY_ERROR) return info;
    /* The arguments have been checked, so LAPACKE has refused a NaN, which a GPU would spread. An iteration would not
     * converge on it. */
    fillResultsWithNan(call);
    return call->values ? 1 : 0;
}
