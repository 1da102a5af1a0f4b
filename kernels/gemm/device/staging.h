/* Staging policies: how a tile travels from global to shared memory. The skeleton calls `fetch` a whole
 * tile's work before the `store` that needs its data. */
#pragma once

#include "source.h"

namespace ambi::gemm {

struct PlainLoad {
    template <class T> static AMBI_DEVICE T load(const T *from) { return *from; }
};

struct ReadOnlyLoad {
    template <class T> static AMBI_DEVICE T load(const T *from) { return __ldg(from); }
};

/* Two tiles are in shared memory, and a third waits in registers. For FMAs on an H100 this beats asynchronous copies,
 * which must transpose four bytes at a time. */
template <class Load> struct DoubleBuffered {
    static constexpr int stages = 2;
    static constexpr bool wrapsAtEdge = false;

    /* The compiler itself waits for a load into registers. */
    struct Copies {
        AMBI_DEVICE void endGroup() {}
        template <int> AMBI_DEVICE void wait() {}
    };

    template <class Source> struct Carrier {
        Source source;
        typename Source::Piece pieces[Source::rowSteps][Source::depthSteps];

        /* Zeros stand for what a short first tile lacks. */
        AMBI_DEVICE Carrier(const Source &from, bool ofA, Copies &) : source(from) {
            const auto filler = Source::Tile::template filler<typename Source::Piece>(ofA);
            AMBI_UNROLL
            for (int i = 0; i < Source::rowSteps * Source::depthSteps; i++)
                pieces[i / Source::depthSteps][i % Source::depthSteps] = filler;
        }

        template <bool whole> AMBI_DEVICE void fetch(typename Source::Tile &, int depth) {
            AMBI_UNROLL
            for (int i = 0; i < Source::rowSteps; i++) {
                AMBI_UNROLL
                for (int j = 0; j < Source::depthSteps; j++)
                    if (whole || source.k + j * Source::depthStep < depth)
                        pieces[i][j] = Load::load(source.piece(i, j));
            }
            source.advance(depth);
        }

        AMBI_DEVICE void store(typename Source::Tile &tile) const {
            AMBI_UNROLL
            for (int i = 0; i < Source::rowSteps; i++) {
                AMBI_UNROLL
                for (int j = 0; j < Source::depthSteps; j++) source.put(tile, i, j, pieces[i][j]);
            }
        }
    };
};

} // namespace ambi::gemm
