/* How a block's threads share a patch of an operand. Each takes every eighth value of one row, so a wave reads whole
 * sectors in either layout and at any alignment, with no pass through shared memory. A thread writes its bytes side by
 * side. That reorders k within the patch, but alike in both operands, which leaves their product as it is. */
#pragma once

#include "moduli.h"

namespace ambi::gemm {

constexpr int patchLanes = 8, patchThreads = AMBI_PATCH_ROWS * patchLanes, valuesOfLane = AMBI_PATCH_K / patchLanes;

AMBI_DEVICE int rowInPatch() { return (int)threadIdx.x / patchLanes; }
AMBI_DEVICE int laneInPatch() { return (int)threadIdx.x % patchLanes; }

/* This thread's values of the row, from `firstK` on. Those from `endK` on are zeros, and are not read. */
AMBI_DEVICE void loadLane(double (&values)[valuesOfLane], const ambiOperand &operand, int64_t row, int64_t firstK,
                          int64_t endK) {
    const int64_t rowStride = operand.contiguousK ? operand.pitch : 1,
                  kStride = operand.contiguousK ? 1 : operand.pitch;
    const double *first = valuesOf<double>(operand, 0) + row * rowStride + (firstK + laneInPatch()) * kStride;
    const int left = (int)(endK - firstK) - laneInPatch();
    AMBI_UNROLL
    for (int i = 0; i < valuesOfLane; i++) values[i] = i * patchLanes < left ? first[i * patchLanes * kStride] : 0;
}

/* A thread's part of a panel. The grid has a block for each patch, along k first. */
struct PanelLane {
    double values[valuesOfLane];
    ambiScaledRow scaled;
    char *bytes; /* in the first plane */

    AMBI_DEVICE explicit PanelLane(const ambiPanel &panel) {
        const unsigned patchesK = (unsigned)panel.to.pitch / AMBI_PATCH_K;
        const int64_t rowInPanel = (int64_t)(blockIdx.x / patchesK) * AMBI_PATCH_ROWS + rowInPatch();
        const int64_t kInPanel = (int64_t)(blockIdx.x % patchesK) * AMBI_PATCH_K, row = panel.firstRow + rowInPanel;
        const int64_t nearestRow = least(row, panel.endRow - 1);
        loadLane(values, panel.from, nearestRow, panel.firstK + kInPanel, row == nearestRow ? panel.endK : 0);
        scaled = panel.rows[nearestRow];
        bytes = (char *)panel.to.values + rowInPanel * panel.to.pitch + kInPanel + laneInPatch() * valuesOfLane;
    }

    /* Stores the top byte of wordOf(i) for each value. */
    template <class F> AMBI_DEVICE void storeTopBytes(int64_t planeOffset, F wordOf) const {
        constexpr unsigned topBytes = 0x73, lowHalves = 0x5410;
        Pack<unsigned, valuesOfLane / 4> pack;
        AMBI_UNROLL
        for (int i = 0; i < valuesOfLane; i += 4)
            pack.values[i / 4] = __byte_perm(__byte_perm(wordOf(i), wordOf(i + 1), topBytes),
                                             __byte_perm(wordOf(i + 2), wordOf(i + 3), topBytes), lowHalves);
        *reinterpret_cast<decltype(pack) *>(bytes + planeOffset) = pack;
    }
};

inline unsigned patchesOf(const ambiPanel &panel) {
    return (unsigned)(panel.to.rows / AMBI_PATCH_ROWS * (panel.to.pitch / AMBI_PATCH_K));
}

} // namespace ambi::gemm
