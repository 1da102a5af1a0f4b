/* The K loop of a PhasedMatrixOp. While one k-tile is multiplied, the next goes from registers to shared memory, and
 * the one after it is fetched into the registers that this frees. So a fetch has a whole k-tile's work to cover it.
 *
 *     phase        0     ...   last - 3      last - 2    last - 1      last
 *     reads for    1     ...   the rest                                the next k-tile's 0
 *     replaces                           |   A           B         |
 *                                     barrier                   barrier
 *
 * That is with one stage, which is all that fits in 64 KiB. With two, the first barrier goes, and each phase reads for
 * the next. */
#pragma once

#include "scheduler.h"
#include "staging.h"

namespace ambi::gemm {

template <class Config, class Op, class Stage> class PhasedLoop {
    using Input = typename Config::Input;
    template <class Tile>
    using Carrier = typename Config::Staging::template Carrier<
        Source<Input, Tile, Op::threads, true, AMBI_WIDE_ACCESS / sizeof(Input), false>>;

    static constexpr int depth = Config::block.k;
    static constexpr int stages = 2 * sizeof(Stage) <= sharedBytesOfTarget ? 2 : 1;
    static constexpr int lastPhase = Op::phases - 1, replacesA = lastPhase - 2, replacesB = lastPhase - 1;
    static constexpr int lastToRead = stages == 1 ? replacesA - 1 : lastPhase - 1;

    Op &op;
    typename Op::KTile fragments;
    typename Config::Staging::Copies copies;
    Carrier<decltype(Stage::a)> a;
    Carrier<decltype(Stage::b)> b;
    Stage *current, *next;

    /* A burst of stores would hold the wave up, so each store and the load that follows it go between multiplications.
     */
    template <bool fetches, class Tile> AMBI_DEVICE void replaceDuring(int phase, Carrier<Tile> &carrier, Tile &tile) {
        constexpr int pieces = sizeof carrier.pieces / AMBI_WIDE_ACCESS;
        carrier.store(tile);
        if constexpr (fetches) carrier.template fetch<true>(tile, depth);
        op.multiplyPhase(fragments, phase);
        AMBI_UNROLL
        for (int piece = 0; piece < pieces; piece++) {
            scheduleNext<InstructionKind::SharedStore, 1>();
            if constexpr (fetches) scheduleNext<InstructionKind::GlobalLoad, 1>();
            scheduleNext<InstructionKind::Matrix, Op::instructionsInPhase / pieces>();
        }
    }

    /* It has no branch, after which the compiler would wait for the newest loads as well as for the ones it needs. */
    template <bool fetches> AMBI_DEVICE void multiplyKTile() {
        AMBI_UNROLL
        for (int phase = 0; phase <= lastPhase; phase++) {
            if (phase == lastPhase || (stages == 1 && phase == replacesA)) __syncthreads();
            if (phase == lastPhase) op.readFor(fragments, *next, 0, 0);
            else if (phase == lastToRead) op.readFor(fragments, *current, phase + 1, lastPhase);
            else if (phase < lastToRead) op.readFor(fragments, *current, phase + 1, phase + 1);
            ambiScheduleFence();

            if (phase == replacesA) {
                replaceDuring<fetches>(phase, a, next->a);
            } else if (phase == replacesB) {
                replaceDuring<fetches>(phase, b, next->b);
            } else {
                /* The SIMD's other wave then does its loads and stores in the gaps. */
                setWavePriority<1>();
                op.multiplyPhase(fragments, phase);
                setWavePriority<0>();
            }
            ambiScheduleFence();
        }
        Stage *const spent = current;
        current = next;
        next = spent;
    }

  public:
    AMBI_DEVICE PhasedLoop(Op &operation, const ambiProduct &product, const Task &task)
        : op(operation),
          a({product.a, (int64_t)task.tileRow * Config::block.m, (int64_t)task.firstKTile * depth}, true, copies),
          b({product.b, (int64_t)task.tileColumn * Config::block.n, (int64_t)task.firstKTile * depth}, false, copies) {
        /* Static, since its size depends on the target, which the host does not know. */
        __shared__ Stage storage[stages];
        current = storage;
        next = storage + stages - 1;
    }

    /* The short k-tile goes first, so that every later one is whole. */
    AMBI_DEVICE void run(int kTiles, int firstDepth) {
        a.template fetch<false>(current->a, firstDepth);
        b.template fetch<false>(current->b, firstDepth);
        a.store(current->a);
        b.store(current->b);
        if (kTiles > 1) {
            a.template fetch<true>(next->a, depth);
            b.template fetch<true>(next->b, depth);
        }
        __syncthreads();
        op.readFor(fragments, *current, 0, 0);

        constexpr int fetchedAhead = 2;
        AMBI_NO_UNROLL
        for (; kTiles > fetchedAhead; kTiles--) multiplyKTile<true>();
        AMBI_NO_UNROLL
        for (; kTiles > 0; kTiles--) multiplyKTile<false>();
    }
};

} // namespace ambi::gemm
