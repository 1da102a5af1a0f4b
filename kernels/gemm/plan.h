/* The steps of a call: check, plan, run. */
#pragma once

#include "variant.h"

typedef struct {
    ambiPrecision precision;
    const ambiVariant *variant; /* or NULL, to choose */
    int splitK;                 /* or 0, to choose */
    size_t workspaceLimit;
} ambiWishes;

/* The product is row-major, with k = 0 if there is nothing to multiply, and at most AMBI_MAX_BATCHES batches. */
ambiError_t ambiCheckProduct(ambiProduct *product, ambiWishes *wishes, const ambiGemmDesc *desc, const void *a,
                             const void *b, void *c);

typedef struct {
    const ambiVariant *variant;
    int parts;
    bool transposes; /* A and B change places; what follows is after that */
    bool packs[2];
    /* The workspace holds these in order, each rounded up to 256 bytes. */
    double packedBytes[2], rangeBytes, partBytes;
    size_t workspaceBytes;
} ambiPlan;

/* The first remembers the second's answers. */
ambiError_t ambiPlanProduct(ambiPlan *plan, const ambiProduct *product, const ambiWishes *wishes);
ambiError_t ambiSearchForPlan(ambiPlan *plan, const ambiProduct *product, const ambiWishes *wishes);
ambiError_t ambiRunProduct(const ambiProduct *given, const ambiPlan *plan, char *workspace, ambiStream_t stream);

/* The operand that the variant sees as A (0) or as B (1). */
static inline ambiOperand ambiPlannedOperand(const ambiPlan *plan, const ambiProduct *product, int which) {
    return which != plan->transposes ? product->b : product->a;
}

/* A packed line, in the input's elements, and a row of a part's result, in sums. */
static inline int64_t ambiPackedLength(const ambiProduct *product) { return ambiRoundUp(product->k, 64); }
static inline int64_t ambiPartPitch(int64_t columns) { return ambiRoundUp(columns, 4); }
static inline ambiDataType ambiSumType(const ambiProduct *product) {
    return product->input == ambiF64 ? ambiF64 : ambiF32;
}
