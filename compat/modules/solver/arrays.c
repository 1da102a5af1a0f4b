/* The shape of each array of each routine, and the parts of it that the routine uses. */
#include "calls.h"

static Array matrixOf(const Call *call, void *start, int rows, int columns, int pitch, Part read, Part written) {
    return (Array){start, rows, columns, pitch, call->type, read, written};
}

static Array tauOf(const Call *call, int length, Part read, Part written) {
    return matrixOf(call, call->tau, 1, length, 1, read, written);
}

/* Eigenvalues and singular values are real. */
static Array valuesOf(const Call *call, int length) {
    const bool isSingle = call->type == AMBI_R_32F || call->type == AMBI_C_32F;
    return (Array){call->values, 1, length, 1, isSingle ? AMBI_R_32F : AMBI_R_64F, NO_PART, WHOLE};
}

/* gesvd's jobs: all the vectors, some of them, and otherwise none that have an array of their own. */
static int vectorsOfJob(signed char job, int all, int some) { return job == 'A' ? all : job == 'S' ? some : 0; }

static int listSvd(const Call *c, Array *arrays) {
    const int rank = least(c->m, c->n);
    const bool isJacobi = c->routine != GESVD;
    const signed char jobOfJacobi = !c->jobz ? 'N' : c->isEconomic ? 'S' : 'A';
    const int left = vectorsOfJob(isJacobi ? jobOfJacobi : c->jobu, c->m, rank);
    const int right = vectorsOfJob(isJacobi ? jobOfJacobi : c->jobv, c->n, rank);
    int count = 0;
    arrays[count++] = matrixOf(c, c->a, c->m, c->n, c->lda, WHOLE, WHOLE);
    arrays[count++] = valuesOf(c, rank);
    if (left) arrays[count++] = matrixOf(c, c->u, c->m, left, c->ldu, NO_PART, WHOLE);
    if (right && isJacobi) arrays[count++] = matrixOf(c, c->v, c->n, right, c->ldv, NO_PART, WHOLE);
    else if (right) arrays[count++] = matrixOf(c, c->v, right, c->n, c->ldv, NO_PART, WHOLE);
    return count;
}

int ambiListSolverArrays(const Call *call, Array arrays[MAX_ARRAYS]) {
#define ADD(array) arrays[count++] = array
#define A(rows, columns, read, written) matrixOf(call, call->a, rows, columns, call->lda, read, written)
#define B(rows, columns, part) matrixOf(call, call->b, rows, columns, call->ldb, part, part)
    const int m = call->m, n = call->n;
    int count = 0;
    switch (call->routine) {
    case GETRF: ADD(A(m, n, WHOLE, WHOLE)); break;
    case POTRF:
    case POTRF_BATCHED:
    case POTRI: ADD(A(n, n, TRIANGLE, TRIANGLE)); break;
    case GETRS:
    case POTRS:
    case POTRS_BATCHED:
        ADD(A(n, n, call->routine == GETRS ? WHOLE : TRIANGLE, NO_PART));
        ADD(B(n, call->nrhs, WHOLE));
        break;
    case GEQRF:
        ADD(A(m, n, WHOLE, WHOLE));
        ADD(tauOf(call, least(m, n), NO_PART, WHOLE));
        break;
    case ORGQR:
        ADD(A(m, n, REFLECTORS, WHOLE));
        ADD(tauOf(call, call->k, WHOLE, NO_PART));
        break;
    case ORMQR:
        ADD(A(call->side == AMBI_BLAS_SIDE_LEFT ? m : n, call->k, REFLECTORS, NO_PART));
        ADD(tauOf(call, call->k, WHOLE, NO_PART));
        ADD(B(m, n, WHOLE));
        break;
    case SYEVD:
    case SYEVJ:
    case SYEVJ_BATCHED:
    case SYGVD:
        ADD(A(n, n, TRIANGLE, call->jobz ? WHOLE : TRIANGLE));
        ADD(valuesOf(call, n));
        if (call->routine == SYGVD) ADD(B(n, n, TRIANGLE));
        break;
    default: return listSvd(call, arrays);
    }
    return count;
}
