/* The two textbook kernels, and the reference that judges every rung. Matrices are n by n and row-major. */
#pragma once

#include <ambi/ambi.h>

enum { TILE = 16 };

typedef struct {
    const float *a, *b;
    float *c;
    int n;
} Matrices;

AMBI_DECLARE_KERNEL(multiplyNaive, Matrices);
AMBI_DECLARE_KERNEL(multiplyTiled, Matrices);

typedef struct {
    Matrices matrices;
    unsigned long long *wrong;
} Check;

/* Counts the elements of C that differ from an FP64 product by more than rounding can explain. */
AMBI_DECLARE_KERNEL(countWrong, Check);
