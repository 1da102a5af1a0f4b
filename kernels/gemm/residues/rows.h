/* Finds each row's norms, and from them its scale. The sums have a fixed order, so every run scales alike. */
#pragma once

#include "patch.h"

namespace ambi::gemm {

struct RowSums {
    double magnitudes, squares, nonzeros;

    AMBI_DEVICE void add(const RowSums &other) {
        magnitudes += other.magnitudes;
        squares += other.squares;
        nonzeros += other.nonzeros;
    }
};

/* An operand's sums over each slice of k: those of the first slice for every row, then those of the next. */
struct SlicedSums {
    RowSums *sums;
    int64_t rows, sliceLength;
    unsigned slices;
};

/* The grid has a block for each slice of each patch's rows. */
static __global__ void __launch_bounds__(patchThreads) sumRowSlices(ambiOperand operand, int64_t k, SlicedSums to) {
    const int64_t row = (int64_t)(blockIdx.x / to.slices) * AMBI_PATCH_ROWS + rowInPatch();
    const int64_t slice = blockIdx.x % to.slices, endK = least(k, (slice + 1) * to.sliceLength);
    RowSums sums = {};
    int nonzeros = 0;
    for (int64_t firstK = slice * to.sliceLength; firstK < endK && row < to.rows; firstK += AMBI_PATCH_K) {
        double values[valuesOfLane];
        loadLane(values, operand, row, firstK, endK);
        AMBI_UNROLL
        for (const double value : values) {
            sums.magnitudes += fabs(value);
            sums.squares = fmaRounded(value, value, sums.squares);
            nonzeros += value != 0;
        }
    }
    sums.nonzeros = nonzeros;
    AMBI_UNROLL
    for (int distance = 1; distance < patchLanes; distance *= 2)
        sums.add(ambiShflXorSync(AMBI_ALL_LANES, sums, distance));
    if (laneInPatch() == 0 && row < to.rows) to.sums[slice * to.rows + row] = sums;
}

/* The mean of a row's nonzero magnitudes is this many steps, so a byte holds up to four times the mean. Steps taken
 * from the largest value would turn most of a heavy-tailed row into zeros. */
constexpr int stepsInMean = 32;

constexpr int rowThreads = 256;

/* Within these bounds on the sum of squares, no square that matters has underflowed, and neither scaling a row nor
 * scaling a sum back can leave the normal doubles. */
constexpr double leastSquares = 0x1p-900, mostSquares = 0x1p900;

static __global__ void __launch_bounds__(rowThreads) scaleRows(SlicedSums from, ambiResidueGuard guard, int which) {
    const int64_t row = (int64_t)blockIdx.x * rowThreads + threadIdx.x;
    RowSums sums = {};
    for (unsigned slice = 0; slice < from.slices && row < from.rows; slice++)
        sums.add(from.sums[slice * from.rows + row]);

    ambiScaledRow scaled = {0, 1, 0};
    float spread = 0, inverseNorm = 0;
    if (sums.squares >= leastSquares && sums.squares <= mostSquares) {
        const double norm2 = sqrt(sums.squares);
        const int exponent = floorLog2(largestNorm / norm2);
        const double toUnits = doublePowerOfTwo(exponent - doubleFractionBits), norm1 = sums.magnitudes * toUnits;
        scaled = {(float)norm1, (float)(norm1 / (sums.nonzeros * stepsInMean)), exponent};
        spread = (float)(sqrt((double)guard.k) * norm2 / sums.magnitudes);
        inverseNorm = (float)(1 / (norm2 * toUnits));
    } else if (sums.nonzeros > 0) {
        scaled.norm1 = NAN;
        spread = INFINITY;
    }
    if (row < from.rows) (which == 0 ? guard.rows[0] : guard.rows[1])[row] = scaled;

    spread = ambiBlockReduce(spread, ambiMax());
    inverseNorm = ambiBlockReduce(inverseNorm, ambiMax());
    if (threadIdx.x != 0) return;
    atomicMax(&guard.state->worstSpreads[which], __float_as_uint(spread));
    atomicMax(&guard.state->worstInverseNorms[which], __float_as_uint(inverseNorm));
}

} // namespace ambi::gemm
