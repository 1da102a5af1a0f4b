/* The two passes round the INT8 products: from a panel of doubles to its residues, and from the products' residues to
 * elements of C. Each reads and writes its bytes once, and has few enough instructions to wait on memory. */
#pragma once

#include "device/epilogue.h"
#include "patch.h"

namespace ambi::gemm {

static __global__ void __launch_bounds__(patchThreads) makeResidues(ambiPanel panel, const ambiModuli *chosen) {
    const int count = chosen->count;
    if (count == 0) return;
    const PanelLane lane(panel);
    const double scale = doublePowerOfTwo(lane.scaled.exponent + chosen->extraBits);
    Limbs limbs[valuesOfLane];
    AMBI_UNROLL
    for (int i = 0; i < valuesOfLane; i++) limbs[i] = limbsOf(lane.values[i] * scale);
    AMBI_NO_UNROLL
    for (int plane = 0; plane < count; plane++) {
        const int modulus = chosen->moduli[plane];
        unsigned fractions[AMBI_LIMBS];
        AMBI_UNROLL
        for (int i = 0; i < AMBI_LIMBS; i++) fractions[i] = chosen->fractions[plane][i];
        lane.storeTopBytes(plane * panel.to.batchStride,
                           [&](int i) { return residueInTopByte(limbs[i], fractions, modulus); });
    }
}

/* A thread takes four adjacent elements in each of a few rows. */
constexpr int rebuildingWidth = 4, rebuildingThreads = 256, rebuiltRows = 16, rebuiltColumns = 256;
static_assert(AMBI_FALLBACK_TILE % rebuiltRows == 0, "a thread's elements lie in one tile");

/* A block of C, whose corner is that of a tile. */
struct Rebuilding {
    ambiMatrix residues;
    int64_t firstRow, firstColumn, endRow, endColumn;
    unsigned blocksAcross;
};

/* All the loads are issued before any is used. */
AMBI_DEVICE void sumResidues(RemainderSum (&sums)[rebuildingWidth], const char *bytes, int64_t planeStride, int count,
                             const ambiDoubleDouble *weights) {
    unsigned words[AMBI_MOST_MODULI] = {};
    AMBI_UNROLL
    for (int plane = 0; plane < AMBI_MOST_MODULI; plane++)
        if (plane < AMBI_LEAST_MODULI || plane < count)
            words[plane] = *reinterpret_cast<const unsigned *>(bytes + plane * planeStride);
    AMBI_UNROLL
    for (int plane = 0; plane < AMBI_MOST_MODULI; plane++) {
        if (plane >= AMBI_LEAST_MODULI && plane >= count) break;
        const ambiDoubleDouble weight = weights[plane];
        AMBI_UNROLL
        for (int j = 0; j < rebuildingWidth; j++) sums[j].add(words[plane] >> 8 * j & 0xFF, weight);
    }
}

static __global__ void AMBI_LAUNCH_BOUNDS(rebuildingThreads, 3)
    rebuild(ambiProduct product, Rebuilding job, ambiResidueGuard guard) {
    const ambiModuli &chosen = guard.state->chosen;
    const int count = chosen.count;
    if (count == 0) return;
    __shared__ Pack<ambiDoubleDouble, AMBI_MOST_MODULI> weights;
    if (threadIdx.x < AMBI_MOST_MODULI) weights.values[threadIdx.x] = chosen.weights[threadIdx.x];
    __syncthreads();

    constexpr int across = rebuiltColumns / rebuildingWidth;
    const int64_t top = job.firstRow + (int64_t)(blockIdx.x / job.blocksAcross) * rebuiltRows;
    const int64_t column = job.firstColumn + (int64_t)(blockIdx.x % job.blocksAcross) * rebuiltColumns +
                           threadIdx.x % across * rebuildingWidth;
    if (column >= job.endColumn) return;
    if (guard.tileStates[top / AMBI_FALLBACK_TILE * guard.tilesN + column / AMBI_FALLBACK_TILE]) return;

    int exponents[rebuildingWidth]; /* that undo the scaling, but for the row's part */
    AMBI_UNROLL
    for (int j = 0; j < rebuildingWidth; j++)
        exponents[j] =
            chosen.unitExponent - 2 * chosen.extraBits - guard.rows[1][least(column + j, guard.n - 1)].exponent;
    const ambiDoubleDouble productOfAll = chosen.product;
    const double inverseProduct = chosen.inverseProduct;
    const Epilogue<double> epilogue(product, 0, 0, top, column, rebuiltRows, rebuildingWidth);
    const Assignment everyElement(product.guard);

    const int rows = (int)least<int64_t>(job.endRow - top, rebuiltRows);
    const char *corner = static_cast<const char *>(job.residues.values) + (top - job.firstRow) * job.residues.pitch +
                         (column - job.firstColumn);
    AMBI_NO_UNROLL
    for (int row = (int)threadIdx.x / across; row < rows; row += rebuildingThreads / across) {
        const int rowExponent = guard.rows[0][top + row].exponent;
        RemainderSum sums[rebuildingWidth];
        sumResidues(sums, corner + row * job.residues.pitch, job.residues.batchStride, count, weights.values);
        Outputs<double, rebuildingWidth, 1> outputs = {{row}, {0}, {}};
        AMBI_UNROLL
        for (int j = 0; j < rebuildingWidth; j++)
            outputs.sums[0][j] =
                sums[j].nearestZero(productOfAll, inverseProduct) * doublePowerOfTwo(exponents[j] - rowExponent);
        epilogue.storeFused(outputs, everyElement);
    }
}

} // namespace ambi::gemm
