/* A checked call in row-major terms, and the engine that multiplies it: the tiled kernels, or CBLAS. */
#pragma once

#include "variant.h"

AMBI_BEGIN_C

typedef struct {
    ambiGemmOperand a, b;
    bool contiguousKA, contiguousKB;
    float *c;
    int64_t ldc, m, n, k;
    float alpha, beta;
    const ambiGemmVariant *variant; /* or NULL, to choose */
    int splitK;                     /* or 0, to choose */
} ambiProduct;

ambiError_t ambiCheckProduct(ambiProduct *product, const ambiGemmDesc *desc, const void *a, const void *b, void *c);

/* The engine sees only products with m, n, k and alpha other than 0. */
ambiError_t ambiPlanProduct(ambiGemmPlan *plan, const ambiProduct *product);
ambiError_t ambiRunProduct(const ambiProduct *product, const ambiGemmPlan *plan, ambiStream_t stream);

/* C = alpha (the sum of `count` dense m by n parts, in order) + beta C. */
ambiError_t ambiAddParts(const ambiProduct *product, const float *parts, int count, ambiStream_t stream);

static inline int64_t ambiDivideUp(int64_t a, int64_t b) { return a / b + (a % b != 0); }

AMBI_END_C
