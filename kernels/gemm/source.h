/* Which pieces of an operand's tile each thread fetches, and where they lie in global memory.
 *
 * A piece is `width` values along the contiguous axis. A line past the matrix's edge reads the last line again, or
 * with `wraps` one of the first. Its products are never stored, so the K loop needs no edge test. */
#pragma once

#include "numbers.h"

namespace ambi::gemm {

template <class Input, class SharedTile, int threads, bool contiguousK, int width, bool wraps> struct Source {
    using Tile = SharedTile;
    using Piece = typename Tile::template Piece<Input, width>;
    static constexpr int lineWidth = contiguousK ? 1 : width, pieceBytes = width * sizeof(Input);

    /* Where k is contiguous, neighbouring threads cover the run of one line that suits the tile's banks. */
    static constexpr int neighbours = contiguousK ? Tile::run / width : 1;
    static constexpr int threadsAcross = least(Tile::lines / lineWidth, threads / neighbours);
    /* All threads together cover lineStep by depthStep, and repeat that to fill the tile. */
    static constexpr int lineStep = threadsAcross * lineWidth;
    static constexpr int depthStep = threads * width / lineStep;
    static constexpr int lineSteps = Tile::lines / lineStep, depthSteps = Tile::depth / depthStep;
    static_assert(lineSteps * lineStep == Tile::lines && depthSteps * depthStep == Tile::depth,
                  "the threads' pieces must fill the tile exactly");

    const Input *cursors[lineSteps];
    int64_t kStride;
    int line, k; /* of this thread's first piece, in the tile */

    AMBI_DEVICE Source(const ambiOperand &operand, int64_t firstLine, int64_t firstK) {
        const int thread = (int)threadIdx.x, layer = thread / neighbours / threadsAcross;
        line = thread / neighbours % threadsAcross * lineWidth;
        k = contiguousK ? layer * Tile::run + thread % neighbours * width : layer;
        kStride = contiguousK ? 1 : operand.pitch;
        const Input *values = static_cast<const Input *>(operand.values) + blockIdx.z * operand.batchStride;
        AMBI_UNROLL
        for (int i = 0; i < lineSteps; i++) {
            const int64_t wanted = firstLine + line + i * lineStep;
            int64_t inside = least(wanted, operand.lines - lineWidth);
            if (wraps && inside != wanted)
                inside = (line + i * lineStep) % (int)least<int64_t>(operand.lines, Tile::lines);
            cursors[i] = values + inside * (contiguousK ? operand.pitch : 1) + (firstK + k) * kStride;
        }
    }

    AMBI_DEVICE const Piece *piece(int lineIndex, int depthIndex) const {
        return reinterpret_cast<const Piece *>(cursors[lineIndex] + depthIndex * depthStep * kStride);
    }

    AMBI_DEVICE void put(Tile &tile, int lineIndex, int depthIndex, const Piece &piece) const {
        tile.template put<contiguousK>(line, lineIndex * lineStep, k + depthIndex * depthStep, piece);
    }

    AMBI_DEVICE void advance(int depth) {
        AMBI_UNROLL
        for (const Input *&cursor : cursors) cursor += depth * kStride;
    }
};

} // namespace ambi::gemm
