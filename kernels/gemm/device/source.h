/* Which pieces of an operand's tile each thread fetches, and where they lie in global memory.
 *
 * A piece is `width` values along the contiguous axis. A row past the matrix's edge reads the last row again, or
 * with `wraps` one of the first. Its products are never stored, so the K loop needs no edge test. */
#pragma once

#include "numbers.h"

namespace ambi::gemm {

template <class Input, class SharedTile, int threads, bool contiguousK, int width, bool wraps> struct Source {
    using Tile = SharedTile;
    using Piece = typename Tile::template Piece<Input, width>;
    static constexpr int rowWidth = contiguousK ? 1 : width, pieceBytes = width * sizeof(Input);

    /* Where k is contiguous, neighbouring threads cover the run of one row that suits the tile's banks. */
    static constexpr int neighbours = contiguousK ? Tile::run / width : 1;
    static constexpr int threadsAcross = least(Tile::rows / rowWidth, threads / neighbours);
    /* All threads together cover rowStep by depthStep, and repeat that to fill the tile. */
    static constexpr int rowStep = threadsAcross * rowWidth;
    static constexpr int depthStep = threads * width / rowStep;
    static constexpr int rowSteps = Tile::rows / rowStep, depthSteps = Tile::depth / depthStep;
    static_assert(rowSteps * rowStep == Tile::rows && depthSteps * depthStep == Tile::depth,
                  "the threads' pieces must fill the tile exactly");

    const Input *cursors[rowSteps];
    int64_t kStride;
    int row, k; /* of this thread's first piece, in the tile */

    AMBI_DEVICE Source(const ambiOperand &operand, int64_t firstRow, int64_t firstK) {
        const int thread = (int)threadIdx.x, layer = thread / neighbours / threadsAcross;
        row = thread / neighbours % threadsAcross * rowWidth;
        k = contiguousK ? layer * Tile::run + thread % neighbours * width : layer;
        kStride = contiguousK ? 1 : operand.pitch;
        const Input *values = valuesOf<Input>(operand, blockIdx.z);
        AMBI_UNROLL
        for (int i = 0; i < rowSteps; i++) {
            const int64_t wanted = firstRow + row + i * rowStep;
            int64_t inside = least(wanted, operand.rows - rowWidth);
            if (wraps && inside != wanted) inside = (row + i * rowStep) % (int)least<int64_t>(operand.rows, Tile::rows);
            cursors[i] = values + inside * (contiguousK ? operand.pitch : 1) + (firstK + k) * kStride;
        }
    }

    AMBI_DEVICE const Piece *piece(int rowIndex, int depthIndex) const {
        return reinterpret_cast<const Piece *>(cursors[rowIndex] + depthIndex * depthStep * kStride);
    }

    AMBI_DEVICE void put(Tile &tile, int rowIndex, int depthIndex, const Piece &piece) const {
        tile.template put<contiguousK>(row, rowIndex * rowStep, k + depthIndex * depthStep, piece);
    }

    AMBI_DEVICE void advance(int depth) {
        AMBI_UNROLL
        for (const Input *&cursor : cursors) cursor += depth * kStride;
    }

    AMBI_DEVICE void rewind(int64_t depth) {
        AMBI_UNROLL
        for (int i = 0; i < rowSteps; i++) cursors[i] -= depth * kStride;
    }
};

} // namespace ambi::gemm
