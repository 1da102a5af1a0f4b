/* The staging policy for NVIDIA's matrix variants: tiles go straight to shared memory, which leaves the registers
 * to the sums. */
#pragma once

#include "source.h"

namespace ambi::gemm {

template <int stageCount> struct AsyncCopied {
    static constexpr int stages = stageCount;
    static constexpr bool wrapsAtEdge = true; /* unlike loads, copies from one address go one at a time */
    using Copies = AsyncCopies<16 * stages>;

    template <class Source> struct Carrier {
        using Part = Pack<unsigned, Source::pieceBytes / 4>;
        Source source;
        Copies &copies;

        AMBI_DEVICE Carrier(const Source &from, bool, Copies &shared) : source(from), copies(shared) {}

        template <bool whole> AMBI_DEVICE void fetch(typename Source::Tile &tile, int depth) {
            AMBI_UNROLL
            for (int n = 0; n < Source::rowSteps * Source::depthSteps; n++) {
                const int i = n / Source::depthSteps, j = n % Source::depthSteps, k = source.k + j * Source::depthStep;
                Part &part = tile.template at<Part>(source.row, i * Source::rowStep, k);
                if (whole || k < depth) copies.template start<sizeof part>(&part, source.piece(i, j));
                else part = {};
            }
            source.advance(depth);
        }

        AMBI_DEVICE void store(typename Source::Tile &) const {}
    };
};

} // namespace ambi::gemm
