/* Where the pieces of a split operand lie. A row holds the largest pieces of 32 values, then their next pieces, and so
 * on, so that a k-tile has all that its products need. A thread makes the pieces of 8 adjacent values at a time. */
#pragma once

#include "guard.h"
#include "square.h"

namespace ambi::gemm {

constexpr int pieceRun = 32, pieceWidth = 8;

template <class T, int planes>
AMBI_DEVICE void storePieces(const Packing &job, int batch, int64_t row, int64_t k,
                             const Pack<T, pieceWidth> (&pieces)[planes]) {
    T *target = packedRow<T>(job, batch, row) + k / pieceRun * planes * pieceRun + k % pieceRun;
    AMBI_UNROLL
    for (int plane = 0; plane < planes; plane++)
        *reinterpret_cast<Pack<T, pieceWidth> *>(target + plane * pieceRun) = pieces[plane];
}

} // namespace ambi::gemm
