/* The K loops of a consumer, one for each width of tile. A stage holds four steps of wgmma. Each loop
 * runs at least once: were there a way round it, ptxas would make every wgmma wait for the one before. */
#pragma once

#include "pipeline.h"
#include "sm90/wgmma.h"

namespace ambi::hopper {

constexpr int stageSteps = 4, stepBytes = rowBytes / stageSteps;

template <int number> struct Constant { static constexpr int value = number; };

/* Calls f(Constant<w>()) for the least of first, first + step and so on up to last that covers `width`. */
template <int first, int last, int step, class F> AMBI_DEVICE void withWidth(int width, F f) {
    if constexpr (first == last) {
        f(Constant<first>());
    } else {
        constexpr int middle = first + (last - first) / step / 2 * step;
        if (width <= middle) withWidth<first, middle, step>(width, f);
        else withWidth<middle + step, last, step>(width, f);
    }
}

template <class C, bool contiguousKA, bool contiguousKB> struct Consumer {
    using Sums = typename C::Sums;
    Shared &shared;
    const ambiHopperArguments &args;
    int warp;            /* among the consumers' */
    Cursor cursor;       /* its position is the low word of the descriptor of this consumer's rows of A */
    unsigned toB;        /* from there to B's */
    bool signals;        /* a lane for each block whose producer fills this block's stages */
    unsigned toListener; /* from a stage's first barrier to its second in that block */

    struct Stage {
        unsigned full, a;
    };

    AMBI_DEVICE Consumer(Shared &memory, unsigned address, const ambiHopperArguments &given, int warpNumber)
        : shared(memory), args(given), warp(warpNumber),
          cursor(address, args.stages, lowWordOfTile(address + warp / groupWarps * consumerRows * rowBytes),
                 args.stageBytes / descriptorUnit),
          toB((tilingOf(args).tileM - warp / groupWarps * consumerRows) * (rowBytes / descriptorUnit)) {
        const unsigned lane = threadIdx.x % warpThreads;
        const bool slicesK = tilingOf(args).policy == ambiClusterSplitK;
        signals = lane < (isPaired(args) ? 2 : 1);
        const unsigned listener = slicesK ? blockIdx.x % tilingOf(args).slices : signals ? lane : 0;
        toListener = addressInBlock(address, listener) - address + Cursor::toEmpty;
    }

    /* Waits for the next stage. */
    AMBI_DEVICE Stage acquire() {
        const Stage stage = {cursor.full, uniform(cursor.position)};
        const unsigned parity = cursor.parity;
        cursor.advance();
        Barrier{stage.full}.wait(parity);
        return stage;
    }

    AMBI_DEVICE void release(Stage stage) const {
        if (signals) Barrier{stage.full + toListener}.arriveInCluster();
    }

    /* Where k is not contiguous, a step is 16 of a box's rows. */
    template <bool contiguousK> static AMBI_DEVICE uint64_t describeStep(unsigned tile, int step) {
        return describeTile(tile + step * ((contiguousK ? stepBytes : 16 * rowBytes) / descriptorUnit));
    }
    AMBI_DEVICE uint64_t stepOfA(Stage stage, int step) const { return describeStep<contiguousKA>(stage.a, step); }
    AMBI_DEVICE uint64_t stepOfB(Stage stage, int step) const {
        return describeStep<contiguousKB>(stage.a + toB, step);
    }

    template <int width> static AMBI_DEVICE void multiply(Sums &sums, uint64_t a, uint64_t b, bool adds) {
        Wgmma<width>::template multiply<typename C::T, contiguousKA, contiguousKB>(sums, a, b, adds);
    }

    /* One stage's products stay in flight while the next one's are issued. */
    template <int width> AMBI_DEVICE void sumFromShared(Sums &sums, int kTiles) {
        Stage previous = {};
        int kTile = 0;
        AMBI_NO_UNROLL
        do {
            const Stage stage = acquire();
            beginProducts();
            AMBI_UNROLL
            for (int step = 0; step < stageSteps; step++)
                multiply<width>(sums, stepOfA(stage, step), stepOfB(stage, step), kTile > 0 || step > 0);
            endProducts();
            awaitProducts<1>();
            if (kTile > 0) release(previous);
            previous = stage;
        } while (++kTile < kTiles);
        awaitProducts<0>();
        release(previous);
        pin<width>(sums);
    }

    /* In TF32 wgmma reads shared memory only with k contiguous, but A may come through registers. A box is then 32
     * values of k by the 32 rows of two warps. */
    template <int width> AMBI_DEVICE void sumFromRegisters(Sums &sums, int kTiles) {
        constexpr int side = C::stageDepth;
        const int lane = laneFromHere();
        int places[4]; /* of the first step's values; a step is 8 values of k */
        AMBI_UNROLL
        for (int i = 0; i < 4; i++) {
            const int row = warp % 2 * warpRows + i % 2 * 8 + lane / 4, k = i / 2 * 4 + lane % 4;
            places[i] = side * k + (row ^ k * 4);
        }
        int kTile = 0;
        AMBI_NO_UNROLL
        do {
            const Stage stage = acquire();
            const char *start = shared.stages + (stage.a - cursor.firstPosition) * descriptorUnit;
            const auto *box = reinterpret_cast<const unsigned *>(start) + warp / 2 * side * side;
            unsigned a[stageSteps][4];
            AMBI_UNROLL
            for (int i = 0; i < stageSteps * 4; i++) a[i / 4][i % 4] = (box + places[i % 4])[i / 4 * 8 * side];
            beginProducts();
            AMBI_UNROLL
            for (int step = 0; step < stageSteps; step++)
                Wgmma<width>::multiplyTf32(sums, a[step], stepOfB(stage, step), kTile > 0 || step > 0);
            endProducts();
            awaitProducts<0>();
            release(stage);
        } while (++kTile < kTiles);
        pin<width>(sums);
    }

    /* The products of one run of 32 values whose planes add up to `order`. A k-tile has two runs, and each plane of a
     * run is two steps. */
    template <int width> AMBI_DEVICE void multiplyRun(Sums &fresh, const Stage *stages, int run, int order, bool adds) {
        AMBI_UNROLL
        for (int n = 0; n < 2 * C::pieces; n++) {
            const int planeA = n / 2, first = 2 * C::pieces * run + n % 2;
            const int a = first + 2 * planeA, b = first + 2 * (order - planeA);
            if (planeA <= order)
                multiply<width>(fresh, stepOfA(stages[a / stageSteps], a % stageSteps),
                                stepOfB(stages[b / stageSteps], b % stageSteps), adds || n > 0);
        }
    }

    /* One k-tile's products of pieces, the small terms first. */
    template <int width> AMBI_DEVICE void multiplyPieces(Sums &fresh) {
        Stage stages[C::pieces];
        AMBI_UNROLL
        for (int run = 0; run < 2; run++) {
            AMBI_UNROLL
            for (int i = 0; i < C::pieces; i++)
                if ((i == C::pieces - 1) == (run == 1)) stages[i] = acquire();
            beginProducts();
            AMBI_UNROLL
            for (int order = C::pieces - 1; order > 0; order--)
                multiplyRun<width>(fresh, stages, run, order, run > 0 || order < C::pieces - 1);
        }
        AMBI_UNROLL
        for (int run = 0; run < 2; run++) {
            multiplyRun<width>(fresh, stages, run, 0, true);
            endProducts();
        }
        awaitProducts<1>();
        release(stages[0]);
        awaitProducts<0>();
        AMBI_UNROLL
        for (int i = 1; i < C::pieces; i++) release(stages[i]);
        pin<width>(fresh);
    }

    /* wgmma truncates as it adds, so each k-tile starts from zero, and then joins the sums by a rounded addition. The
     * other consumer has the tensor cores meanwhile. */
    template <int width> AMBI_DEVICE void addPieces(Sums &sums, int kTiles) {
        Sums fresh = {};
        AMBI_NO_UNROLL
        do {
            multiplyPieces<width>(fresh);
            AMBI_UNROLL
            for (int i = 0; i < width / 2; i++) sums[i] += fresh[i];
        } while (--kTiles > 0);
    }

    /* Pieces are added to the sums; other products replace them. Sums past `columns` are left unspecified. */
    AMBI_DEVICE void sum(Sums &sums, int columns, int kTiles) {
        withWidth<C::widthStep, C::maxWidth, C::widthStep>(columns, [&](auto constant) {
            constexpr int width = decltype(constant)::value;
            if constexpr (C::pieces > 1) addPieces<width>(sums, kTiles);
            else if constexpr (isSame<typename C::T, ambiTf32> && !contiguousKA) sumFromRegisters<width>(sums, kTiles);
            else sumFromShared<width>(sums, kTiles);
        });
    }

    /* For a consumer whose part of the tile lies past the edge. */
    AMBI_DEVICE void skip(int kTiles) {
        AMBI_NO_UNROLL
        for (int i = 0; i < kTiles * C::pieces; i++) {
            const Stage stage = acquire();
            ambiSyncWave(); /* a lane that was still waiting could otherwise miss the stage's phase */
            release(stage);
        }
    }
};

} // namespace ambi::hopper
