/* The scales of device/scales.h, for the sums of one warp. */
#pragma once

#include <float.h>

#include "device/scales.h"
#include "warp_tile.h"

namespace ambi::hopper {

/* Where a row's scale for a k-tile is, or NULL if the operand has none. A row past its edge gets the last row's. */
AMBI_DEVICE const float *placeOfScale(const ambiOperand &operand, int batch, int row, int kTile) {
    const ambiScales &scales = operand.scales;
    const int scaleRow = min(row, (int)operand.rows - 1) >> scales.rowShift;
    return scales.values + batch * scales.batchStride + scaleRow * scales.rowStride + kTile * scales.kStride;
}

/* The scales of one k-tile, or of all of k. Making or advancing one only starts its loads. */
class WarpScales {
    const ambiProduct *product;
    const float *places[3]; /* of the lane's two rows' scales, and of the tile's first column's */
    float values[3];
    int firstColumn, lastColumn; /* of the tile, from the start of the columns that share the first one's scale */

    AMBI_DEVICE const ambiScales &scalesAt(int i) const { return (i < 2 ? product->a : product->b).scales; }

    /* If two scales' product is, one multiplication serves for both. */
    static AMBI_DEVICE bool isNormal(float factor) { return fabsf(factor) >= FLT_MIN && fabsf(factor) <= FLT_MAX; }

    AMBI_DEVICE void load() {
        AMBI_UNROLL
        for (int i = 0; i < 3; i++) values[i] = scalesAt(i).values ? *inGlobalMemory(places[i]) : 1;
    }

  public:
    AMBI_DEVICE WarpScales(const ambiProduct &whole, const WarpTile &tile, int lane, int kTile)
        : product(&whole), places{placeOfScale(whole.a, tile.batch, tile.row + rowOfSum(lane, 0), kTile),
                                  placeOfScale(whole.a, tile.batch, tile.row + rowOfSum(lane, 2), kTile),
                                  placeOfScale(whole.b, tile.batch, tile.column, kTile)} {
        firstColumn = tile.column & ((1 << whole.b.scales.rowShift) - 1);
        lastColumn = whole.b.scales.rowStride ? firstColumn + tile.columns - 1 : 0;
        load();
    }

    AMBI_DEVICE void advance(int kTiles) {
        AMBI_UNROLL
        for (int i = 0; i < 3; i++) places[i] += kTiles * scalesAt(i).kStride;
        load();
    }

    /* The scaled sums are added to the totals, or else replace them. The two may be one array. */
    template <bool adds, int count> AMBI_DEVICE void scale(float (&totals)[count], const float (&sums)[count]) const {
        const ambiScales &ofB = product->b.scales;
        const float factors[] = {values[0] * values[2], values[1] * values[2]};
        if (lastColumn >> ofB.rowShift == 0 && isNormal(factors[0]) && isNormal(factors[1])) {
            AMBI_UNROLL
            for (int i = 0; i < count; i++)
                totals[i] = gemm::fmaRounded(sums[i], factors[i / 2 % 2], adds ? totals[i] : -0.0f);
            return;
        }
        const float *columns = inGlobalMemory(places[2]);
        const int own = firstColumn + columnOfSum(laneFromHere(), 0);
        AMBI_UNROLL
        for (int i = 0; i < count; i++) {
            const unsigned column = min(own + columnOfSum(0, i), lastColumn) >> ofB.rowShift;
            const float columnScale = ofB.values ? columns[column * (uint64_t)(unsigned)ofB.rowStride] : 1;
            totals[i] = gemm::addScaled(adds ? totals[i] : -0.0f, sums[i], values[i / 2 % 2], columnScale);
        }
    }
};

/* For a whole block's tile. */
AMBI_DEVICE void prefetchScales(const ambiOperand &operand, int batch, int firstRow, int rows, int lane) {
    constexpr int rowsOfLane = AMBI_SECTOR_BYTES / sizeof(float);
    if (operand.scales.values && lane * rowsOfLane < rows)
        prefetchToL1(placeOfScale(operand, batch, firstRow + lane * rowsOfLane, 0));
}

} // namespace ambi::hopper
