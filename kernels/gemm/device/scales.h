/* The scales of 8-bit operands, as ambiScales lays them out. */
#pragma once

#include "numbers.h"

namespace ambi::gemm {

/* If so, both operands' scales are applied to each k-tile's sums. If not, they are applied to the finished sums. */
AMBI_DEVICE bool scalesBlocks(const ambiProduct &product) {
    return product.a.scales.kStride | product.b.scales.kStride;
}

/* The scale of a row's first k-tile, or NULL if the operand has none. A row past its edge gets the last row's. */
AMBI_DEVICE const float *scalesOfRow(const ambiOperand &operand, int batch, int64_t row) {
    const ambiScales &scales = operand.scales;
    const int64_t scaleRow = least(row, operand.rows - 1) >> scales.rowShift;
    return scales.values + (batch * scales.batchStride + scaleRow * scales.rowStride);
}

/* 1 if the operand has none. */
AMBI_DEVICE float scaleOf(const ambiOperand &operand, int batch, int64_t row, int64_t kTile) {
    return operand.scales.values ? scalesOfRow(operand, batch, row)[kTile * operand.scales.kStride] : 1;
}

/* The scales come one after the other, since their product could leave FP32's range where the result does not. */
AMBI_DEVICE float addScaled(float total, float sum, float rowScale, float columnScale) {
    return fmaRounded(multiplyRounded(sum, rowScale), columnScale, total);
}

} // namespace ambi::gemm
