/* Decides, element by element, whether FP16 pieces have given FP32's accuracy.
 *
 * Each row is scaled to put its largest value just inside FP16. A value far below that one underflows: its pieces are
 * off by up to 2^-25. So an element of C loses at most 2^-25 times the sum of the magnitudes in B's row, if A's row
 * has such a value, and the same the other way round. That is harmless where the element's own S = sum |a| |b| is
 * large enough, since the error that FP32 allows is proportional to S. Working S out would take another product, but
 * it is at least the magnitude of any partial sum. A partial sum that is large enough is a *witness*, and a kernel
 * looks for one at a few points along k. On real data nearly every element has one at once.
 *
 * An element with no witness is a *doubt*. The FP16 kernel records it and leaves it to a later one. */
#pragma once

#include "numbers.h"

namespace ambi::gemm {

constexpr int scaledExponent = 14;  /* a row's largest value is scaled into [2^14, 2^15) */
constexpr int leastExponent = -100; /* of one that is: a smaller one is scaled no further, to keep the scale finite */
constexpr unsigned infinityBits = 0x7F800000;

/* Wide pieces are all scaled alike: by enough to make every piece of a subnormal normal. Below 2^24, a row's
 * products then cannot overflow. */
constexpr int wideExponent = 24;
constexpr unsigned hugeBits = (floatBias + 24) << floatFractionBits;

/* The row was divided by 2 to this power. */
AMBI_DEVICE int exponentOf(unsigned largest) {
    return max((int)(largest >> floatFractionBits) - floatBias, leastExponent) - scaledExponent;
}

/* In two like steps, so that nothing overflows before the result does. */
AMBI_DEVICE float unscale(float sum, int exponent) {
    return sum * powerOfTwo(exponent >> 1) * powerOfTwo(exponent - (exponent >> 1));
}

/* `which` is 0 for A and 1 for B. */
AMBI_DEVICE ambiRowSummary *summariesOf(const ambiGuard &guard, int which, int batch) {
    return guard.summaries[which] + batch * guard.summaryStrides[which];
}

/* One row's side of the test for a witness. */
struct RowBound {
    float underflows; /* 1 or 0 */
    float witness;    /* what makes up for an underflow in the other row; NaN, which nothing passes, if not finite */

    AMBI_DEVICE RowBound(const ambiGuard &guard, ambiRowSummary summary)
        : underflows((float)(summary.norm & 1)),
          witness(summary.largest < infinityBits ? (float)(summary.norm >> 1) * guard.witnessPerNorm : NAN) {}
};

AMBI_DEVICE bool isWitness(float partialSum, RowBound a, RowBound b) {
    return fabsf(partialSum) >= a.underflows * b.witness + b.underflows * a.witness;
}

/* The kernel that takes the whole product first. It is known once the operands are split. */
AMBI_DEVICE ambiSplitStage firstStageOf(const ambiGuard &guard) {
    constexpr float mostSpoilt = 0.6f; /* with more tiles redone on FMAs, the FP16 kernel would save nothing */
    const ambiSplitTotals &totals = *guard.totals;
    const float spoilt =
        (float)totals.nonFiniteRows[0] * guard.tileShares[0] + (float)totals.nonFiniteRows[1] * guard.tileShares[1];
    if (spoilt > mostSpoilt) return ambiByFmas;
    const bool isHard =
        (float)totals.underflows[0] > guard.hardUnderflows[0] && (float)totals.underflows[1] > guard.hardUnderflows[1];
    if (!isHard) return ambiByHalves;
    return guard.hasWidePieces && !(totals.hugeRows[0] | totals.hugeRows[1]) ? ambiByWidePieces : ambiByFmas;
}

/* Known once the FP16 kernel has ended. */
AMBI_DEVICE bool redoesTiles(const ambiGuard &guard) { return guard.totals->doubts > guard.doubtCapacity; }

AMBI_DEVICE unsigned &stateOfTile(const ambiGuard &guard, int batch, int row, int column) {
    const int64_t tileRow = (int64_t)batch * guard.tilesM + row / AMBI_FALLBACK_TILE;
    return guard.tileStates[tileRow * guard.tilesN + column / AMBI_FALLBACK_TILE];
}

constexpr int wordBits = 32;

AMBI_DEVICE unsigned &pendingWord(const ambiGuard &guard, int batch, int row, int column) {
    const int64_t wholeRow = (int64_t)batch * guard.tilesM * AMBI_FALLBACK_TILE + row;
    return guard.pending[wholeRow * guard.tilesN * (AMBI_FALLBACK_TILE / wordBits) + column / wordBits];
}

/* Returns the first of `count` places in the list of doubts. They may lie past its end. */
AMBI_DEVICE unsigned long long reserveDoubts(const ambiGuard &guard, int count) {
    return atomicAdd(&guard.totals->doubts, (unsigned long long)count);
}

/* Each doubt leaves its mark for both ways of settling it, since which is taken depends on how many there are. */
AMBI_DEVICE void recordDoubt(const ambiGuard &guard, unsigned long long place, ambiDoubt doubt) {
    if (place < guard.doubtCapacity) guard.doubts[place] = doubt;
    const unsigned largest = max(summariesOf(guard, 0, doubt.batch)[doubt.row].largest,
                                 summariesOf(guard, 1, doubt.batch)[doubt.column].largest);
    const ambiSplitStage stage = guard.hasWidePieces && largest < hugeBits ? ambiByWidePieces : ambiByFmas;
    atomicOr(&stateOfTile(guard, doubt.batch, doubt.row, doubt.column), (unsigned)stage);
    if (guard.pending)
        atomicOr(&pendingWord(guard, doubt.batch, doubt.row, doubt.column), 1u << doubt.column % wordBits);
}

/* Turns a sum of scaled pieces into the true sum. A doubt becomes NaN, which no other sum of finite pieces is, and
 * by which the epilogue knows to leave C's element as it is. */
AMBI_DEVICE float vouchOrDoubt(const ambiGuard &guard, ambiDoubt element, float sum, bool hasWitness) {
    if (!hasWitness) {
        recordDoubt(guard, reserveDoubts(guard, 1), element);
        return NAN;
    }
    const int rowExponent = exponentOf(summariesOf(guard, 0, element.batch)[element.row].largest);
    return unscale(sum, rowExponent + exponentOf(summariesOf(guard, 1, element.batch)[element.column].largest));
}

/* Which elements a kernel of the guard's stage writes. Outside a split product that is all of them. */
class Assignment {
    const ambiGuard &guard;
    enum { None, Some, All } extent = All;

    AMBI_DEVICE bool hasTile(int batch, int row, int column) const {
        const unsigned state = stateOfTile(guard, batch, row, column);
        return (state & ambiByFmas ? (unsigned)ambiByFmas : state) == (unsigned)guard.stage;
    }

  public:
    AMBI_DEVICE explicit Assignment(const ambiGuard &given) : guard(given) {
        if (!guard.totals) return;
        const ambiSplitStage first = firstStageOf(guard);
        if (first != guard.stage) extent = first == ambiByHalves && redoesTiles(guard) ? Some : None;
    }

    AMBI_DEVICE bool isEmpty() const { return extent == None; }
    AMBI_DEVICE bool isWhole() const { return extent == All; }

    /* Whether it has any of a block of elements, which may run past C's edges. */
    AMBI_DEVICE bool meets(int batch, int64_t firstRow, int64_t firstColumn, int rows, int columns) const {
        if (extent != Some) return extent == All;
        constexpr int side = AMBI_FALLBACK_TILE;
        const int64_t endRow = least<int64_t>(firstRow + rows, (int64_t)guard.tilesM * side);
        const int64_t endColumn = least<int64_t>(firstColumn + columns, (int64_t)guard.tilesN * side);
        bool found = false;
        AMBI_NO_UNROLL
        for (int64_t row = firstRow / side * side; row < endRow; row += side) {
            AMBI_NO_UNROLL
            for (int64_t column = firstColumn / side * side; column < endColumn; column += side)
                found |= hasTile(batch, (int)row, (int)column);
        }
        return found;
    }

    /* Of up to 4 adjacent elements from a multiple of their number, bit i is set if it has the ith. */
    AMBI_DEVICE unsigned select(int batch, int64_t row, int64_t column) const {
        if (extent == All) return ~0u;
        if (!hasTile(batch, (int)row, (int)column)) return 0;
        return guard.pending ? pendingWord(guard, batch, (int)row, (int)column) >> column % wordBits : ~0u;
    }
};

} // namespace ambi::gemm
