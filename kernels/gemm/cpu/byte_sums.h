/* What the cpu family does with an 8-bit product's sums. The micro-kernel multiplies one k-tile at a time in FP32,
 * which is exact for INT8, and these do the rest. They are compiled once, for every processor. */
#pragma once

#include "product.h"

namespace ambi::gemm::cpu {

constexpr int mostTileColumns = 32;

/* The part of a micro-kernel's tile that lies in the result. Its rows are `pitch` sums apart, a multiple of 4. */
struct TilePlace {
    int batch, slice;
    int64_t firstRow, firstColumn;
    int rows, columns, pitch;
};

/* `totals` has four bytes for each sum, and holds nothing yet if the k-tile `isFirst`. */
void addByteSums(const ambiProduct &product, const TilePlace &place, int64_t kTile, bool isFirst, const float *sums,
                 void *totals);
void storeByteSums(const ambiProduct &product, const TilePlace &place, const void *totals);

} // namespace ambi::gemm::cpu
