/* Which pieces of an operand's tile each thread fetches, and where they lie in global memory.
 *
 * A piece is `width` floats along the contiguous axis. A line past the matrix's edge reads the last line again,
 * and its products are never stored, so the K loop needs no edge test. */
#pragma once

#include "numbers.h"
#include "variant.h"

namespace ambi::gemm {

template <int tileLines, int tileDepth, int threads, bool contiguousK, int pieceWidth> struct Source {
    using Tile = SharedTile<tileLines, tileDepth>;
    static constexpr int width = pieceWidth;
    static constexpr int lineWidth = contiguousK ? 1 : width;

    /* Where k is contiguous, neighbouring threads cover 8 floats of a line, which is one memory sector. */
    static constexpr int neighbours = contiguousK ? 8 / width : 1;
    static constexpr int threadsAcross = least(tileLines / lineWidth, threads / neighbours);
    /* All threads together cover lineStep by depthStep, and repeat that to fill the tile. */
    static constexpr int lineStep = threadsAcross * lineWidth;
    static constexpr int depthStep = threads * width / lineStep;
    static constexpr int lineSteps = tileLines / lineStep, depthSteps = tileDepth / depthStep;
    static_assert(lineSteps * lineStep == tileLines && depthSteps * depthStep == tileDepth,
                  "the threads' pieces must fill the tile exactly");

    const float *cursors[lineSteps];
    int64_t kStride;
    int line, k; /* of this thread's first piece, in the tile */

    AMBI_DEVICE Source(ambiGemmOperand operand, int64_t firstLine, int64_t lines, int64_t firstK) {
        const int thread = (int)threadIdx.x, layer = thread / neighbours / threadsAcross;
        line = thread / neighbours % threadsAcross * lineWidth;
        k = contiguousK ? layer * 8 + thread % neighbours * width : layer;
        kStride = contiguousK ? 1 : operand.pitch;
        AMBI_UNROLL
        for (int i = 0; i < lineSteps; i++) {
            const int64_t inside = least(firstLine + line + i * lineStep, lines - lineWidth);
            cursors[i] = operand.values + inside * (contiguousK ? operand.pitch : 1) + (firstK + k) * kStride;
        }
    }

    AMBI_DEVICE const Pack<width> *piece(int lineIndex, int depthIndex) const {
        return reinterpret_cast<const Pack<width> *>(cursors[lineIndex] + depthIndex * depthStep * kStride);
    }

    static AMBI_DEVICE void put(Tile &tile, int tileLine, int tileK, const Pack<width> &piece) {
        if constexpr (contiguousK) {
            AMBI_UNROLL
            for (int i = 0; i < width; i++) tile.values[tileK + i][tileLine] = piece.values[i];
        } else {
            tile.template pack<width>(tileK, tileLine) = piece;
        }
    }

    AMBI_DEVICE void advance(int depth) {
        AMBI_UNROLL
        for (const float *&cursor : cursors) cursor += depth * kStride;
    }
};

} // namespace ambi::gemm
