/* Judges a matmul's result at a sample of its elements, which are computed again in FP64. */
#pragma once

#include "kernels.h"
#include "peers/peers.h"
#include "problem.h"

typedef struct {
    double value;
    double magnitude; /* the sum of |a| |b|, plus |beta c| and |bias|: what rounding errors are relative to */
} Expected;

typedef struct {
    const GemmType *type;
    int64_t count;
    Place *places;    /* on the device */
    double *gathered; /* on the device */
    Expected *expected;
} Reference;

typedef struct {
    double norm;    /* the error in the Frobenius norm, relative to the reference's */
    double element; /* the largest error of one element, in units of epsilon times its magnitude */
    bool correct;
} Verdict;

/* The call's C must hold the values that beta will scale. */
Reference computeReference(const GemmCall *call, const GemmType *type);
Verdict judgeResult(const Reference *reference, const GemmCall *call);
void freeReference(Reference *reference);
