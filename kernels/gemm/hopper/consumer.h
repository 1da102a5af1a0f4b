/* The K loops of a consumer, one for each width of tile. A stage holds four steps of wgmma. Each loop
 * runs at least once: were there a way round it, ptxas would make every wgmma wait for the one before. */
#pragma once

#include "scales.h"
#include "sm90/wgmma.h"

namespace ambi::hopper {

constexpr int stageSteps = 4, stepBytes = rowBytes / stageSteps;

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
          cursor(address, args.stages,
                 lowWordOfTile(address + sizeof(Shared) + warp / groupWarps * consumerRows * rowBytes),
                 args.stageBytes / descriptorUnit),
          toB((tilingOf(args).tileM - warp / groupWarps * consumerRows) * (rowBytes / descriptorUnit)) {
        const unsigned lane = threadIdx.x % warpThreads;
        const bool slicesK = tilingOf(args).policy == ambiClusterSplitK;
        signals = lane < (unsigned)blocksOfWorker(args);
        const unsigned listener = slicesK ? blockIdx.x % tilingOf(args).slices : signals ? lane : 0;
        toListener = addressInBlock(address, listener) - address + Cursor::toEmpty;
    }

    /* Waits for the next stage, and returns its first barrier. */
    AMBI_DEVICE unsigned awaitStage() {
        const unsigned full = cursor.full, parity = cursor.parity;
        cursor.advance();
        Barrier{full}.wait(parity);
        return full;
    }

    AMBI_DEVICE Stage acquire() {
        const unsigned a = uniform(cursor.position);
        return {awaitStage(), a};
    }

    AMBI_DEVICE void release(Stage stage, bool when = true) const {
        Barrier{stage.full + toListener}.arriveInClusterIf(signals && when);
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
            release(previous, kTile > 0);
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
            const char *start = shared.stages() + (stage.a - cursor.firstPosition) * descriptorUnit;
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

    /* The same for FP8, where `add` gets each k-tile's sums. The other consumer's turn is short, so all else is done
     * while this one's products run: waiting for the next stage, and `prepare`, which is told if there is one. */
    template <int width, class Prepare, class Add> AMBI_DEVICE void sumEachKTile(int kTiles, Prepare prepare, Add add) {
        Sums fresh;
        leaveUndefined(fresh);
        Stage stage = acquire();
        AMBI_NO_UNROLL
        do {
            beginProducts();
            AMBI_UNROLL
            for (int step = 0; step < stageSteps; step++)
                multiply<width>(fresh, stepOfA(stage, step), stepOfB(stage, step), step > 0);
            endProducts();
            const Stage spent = stage;
            prepare(kTiles > 1);
            stage.a = uniform(cursor.position);
            if (kTiles > 1) stage.full = awaitStage();
            awaitProducts<0>();
            release(spent);
            pin<width>(fresh);
            add(fresh);
        } while (--kTiles > 0);
    }

    template <int width> AMBI_DEVICE void addKTiles(Sums &sums, int kTiles) {
        const auto add = [&](const Sums &fresh) {
            AMBI_UNROLL
            for (int i = 0; i < width / 2; i++) sums[i] += fresh[i];
        };
        sumEachKTile<width>(
            kTiles, [](bool) {}, add);
    }

    /* Each k-tile's scales are loaded during the one before it. */
    AMBI_DEVICE void addScaledKTiles(Sums &sums, const Task &task, const WarpTile &tile) {
        WarpScales next(args.product, tile, laneFromHere(), task.firstKTile), scales = next;
        const auto prepare = [&](bool hasNext) {
            scales = next;
            if (hasNext) next.advance(task.kTileStep);
        };
        sumEachKTile<C::maxWidth>(task.kTiles, prepare, [&](const Sums &fresh) { scales.scale<true>(sums, fresh); });
    }

    /* With addsKTiles the products are added to the sums, and otherwise they replace them. Sums past `columns` are left
     * unspecified. */
    AMBI_DEVICE void sum(Sums &sums, int columns, int kTiles) {
        withWidth<C::widthStep, C::maxWidth, C::widthStep>(columns, [&](auto constant) {
            constexpr int width = decltype(constant)::value;
            if constexpr (C::pieces > 1) addPieces<width>(sums, kTiles);
            else if constexpr (C::addsKTiles) addKTiles<width>(sums, kTiles);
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
