/* A model of the time that a plan would take, in cycles of one unit. It ranks plans and predicts nothing else. The
 * product has its operands in the plan's order. */
#pragma once

#include "plan.h"

double ambiEstimateCycles(const ambiProduct *product, const ambiPlan *plan, const ambiCard *card);

/* The kernel's part of that, for a variant of the skeleton. */
double ambiEstimateSkeleton(const ambiProduct *product, const ambiPlan *plan, const ambiCard *card);

/* The bytes of A and B, of one product of the batch. */
static inline double ambiInputBytes(const ambiProduct *product) {
    return (double)(product->a.rows + product->b.rows) * (double)product->k * ambiBytesOf(product->input);
}

/* The bytes of the whole batch's A, B and C, unless they fit in the cache. */
static inline double ambiBytesFromMemory(const ambiProduct *product, const ambiCard *card) {
    const double resultBytes = (double)product->a.rows * (double)product->b.rows * ambiBytesOf(product->result.type);
    const double bytes = (ambiInputBytes(product) + resultBytes) * product->batches;
    return bytes > card->model->cachedBytes ? bytes : 0;
}

/* However fast the kernel, the matrices pass through memory once. Blending keeps the faster kernel ahead. */
double ambiBoundByMemory(double cycles, const ambiProduct *product, const ambiCard *card);

/* Every other run starts in the middle of a sector, which more than halves the rate of 16-byte fetches. */
static inline bool ambiSplitsSectors(const ambiProduct *product, ambiOperand operand) {
    return (uint64_t)operand.pitch * (unsigned)ambiBytesOf(product->input) % AMBI_SECTOR_BYTES == AMBI_WIDE_ACCESS;
}

static inline bool ambiStartsOnLines(const ambiProduct *product, ambiOperand operand) {
    return (uint64_t)operand.pitch * (unsigned)ambiBytesOf(product->input) % AMBI_CACHE_LINE_BYTES == 0;
}
