/* The K loops of a consumer, one for each width of tile. A stage holds four steps of wgmma. Each loop
 * runs at least once: were there a way round it, ptxas would make every wgmma wait for the one before. */
#pragma once

#include "fragments.h"
#include "scales.h"
#include "sm90/wgmma.h"

namespace ambi::hopper {

constexpr int widestWithTwoSets = 192; /* of sums, in a thread's registers */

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

    AMBI_DEVICE bool hasNextStage() const { return Barrier{cursor.full}.hasEnded(cursor.parity); }

    /* Waits for the next stage, unless it is known to have landed. */
    AMBI_DEVICE Stage acquire(bool hasLanded = false) {
        const Stage stage = {cursor.full, cursor.position};
        if (!hasLanded) Barrier{stage.full}.wait(cursor.parity);
        cursor.advance();
        return stage;
    }

    AMBI_DEVICE void release(Stage stage, bool when = true) const {
        Barrier{stage.full + toListener}.arriveInClusterIf(signals && when);
    }

    /* Where k is not contiguous, a step is 16 of a box's rows. */
    template <bool contiguousK> static AMBI_DEVICE uint64_t describeStep(unsigned tile, int step) {
        return describeTile(tile + step * ((contiguousK ? stepBytes : 16 * rowBytes) / descriptorUnit));
    }
    AMBI_DEVICE uint64_t stepOfA(Stage stage, int step) const { return describeStep<contiguousKA>(stage.a, step); }
    AMBI_DEVICE uint64_t stepOfB(Stage stage, int step, int firstRow = 0) const {
        return describeStep<contiguousKB>(stage.a + toB + firstRow * (rowBytes / descriptorUnit), step);
    }

    template <int width, class Array> static AMBI_DEVICE void multiply(Array &sums, uint64_t a, uint64_t b, bool adds) {
        Wgmma<width>::template multiply<typename C::T, contiguousKA, contiguousKB>(sums, a, b, adds);
    }

    /* One stage's products stay in flight while the next one's are issued. A barrier takes a third as long to answer
     * as a narrow k-tile takes, so it is asked a stage ahead. */
    template <int width> AMBI_DEVICE void sumFromShared(Sums &sums, int kTiles) {
        Stage previous = {};
        bool hasLanded = false;
        int kTile = 0;
        AMBI_NO_UNROLL
        do {
            const Stage stage = acquire(hasLanded);
            hasLanded = hasNextStage();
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

    /* For a consumer that has the whole tile. It passes the turn on once it has issued its last products. */
    template <int width> AMBI_DEVICE void sumBothHalves(Sums &upper, Sums &lower, int kTiles, const Turn &turn) {
        constexpr unsigned toLower = consumerRows * rowBytes / descriptorUnit;
        Stage previous = {};
        int kTile = 0;
        AMBI_NO_UNROLL
        do {
            const Stage stage = acquire();
            beginProducts();
            AMBI_UNROLL
            for (int step = 0; step < stageSteps; step++) {
                const bool adds = kTile > 0 || step > 0;
                multiply<width>(upper, stepOfA(stage, step), stepOfB(stage, step), adds);
                multiply<width>(lower, describeStep<contiguousKA>(stage.a + toLower, step), stepOfB(stage, step), adds);
            }
            endProducts();
            awaitProducts<1>();
            release(previous, kTile > 0);
            previous = stage;
        } while (++kTile < kTiles);
        turn.pass();
        awaitProducts<0>();
        release(previous);
        pin<width>(upper);
        pin<width>(lower);
    }

    /* In TF32 wgmma reads shared memory only with k contiguous, but A may come through registers. If the next stage
     * has landed, its values are loaded while this one's products run. Leaving those in flight from one turn of the
     * loop to the next would be better, but ptxas then keeps registers for each width's loop, and runs out. */
    template <int width> AMBI_DEVICE void sumFromRegisters(Sums &sums, int kTiles) {
        FragmentReader reader(warp);
        const auto loadNext = [&](bool hasLanded) {
            const Stage next = acquire(hasLanded);
            reader.load(shared.stages() + (next.a - cursor.firstPosition) * descriptorUnit);
            return next;
        };
        Stage stage = {};
        bool isLoaded = false;
        int kTile = 0;
        AMBI_NO_UNROLL
        do {
            if (!isLoaded) stage = loadNext(false);
            unsigned a[stageSteps][4];
            AMBI_UNROLL
            for (int step = 0; step < stageSteps; step++) reader.take(a[step], step);
            beginProducts();
            AMBI_UNROLL
            for (int step = 0; step < stageSteps; step++)
                Wgmma<width>::multiplyTf32(sums, a[step], stepOfB(stage, step), kTile > 0 || step > 0);
            endProducts();
            const Stage spent = stage;
            isLoaded = kTile + 1 < kTiles && hasNextStage();
            if (isLoaded) stage = loadNext(true);
            awaitProducts<0>();
            release(spent);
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

    /* One k-tile's products of pieces, the small terms first. A pause for a barrier's answer would let the other
     * consumer's products in, and then both would add at once. So the stage that starts each run is asked ahead. */
    template <int width> AMBI_DEVICE void multiplyPieces(Sums &fresh, bool &hasLanded) {
        constexpr int last = C::pieces - 1;
        Stage stages[C::pieces];
        AMBI_UNROLL
        for (int run = 0; run < 2; run++) {
            if (run == 0) {
                AMBI_UNROLL
                for (int i = 0; i < last; i++) stages[i] = acquire(i == 0 && hasLanded);
                hasLanded = hasNextStage();
            } else {
                stages[last] = acquire(hasLanded);
            }
            beginProducts();
            AMBI_UNROLL
            for (int order = last; order > 0; order--)
                multiplyRun<width>(fresh, stages, run, order, run > 0 || order < last);
        }
        AMBI_UNROLL
        for (int run = 0; run < 2; run++) {
            multiplyRun<width>(fresh, stages, run, 0, true);
            endProducts();
        }
        hasLanded = hasNextStage();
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
        bool hasLanded = false;
        AMBI_NO_UNROLL
        do {
            multiplyPieces<width>(fresh, hasLanded);
            AMBI_UNROLL
            for (int i = 0; i < width / 2; i++) sums[i] += fresh[i];
        } while (--kTiles > 0);
    }

    /* The same for FP8, where add(the first column, the sums) gets each k-tile's products. The registers hold a second
     * set of sums for only half of a wide tile. The other consumer's turn is short, so all else is done while this
     * one's products run: asking for the next stage, and prepare(the number of k-tiles done). */
    template <int width, class Prepare, class Add> AMBI_DEVICE void sumEachKTile(int kTiles, Prepare prepare, Add add) {
        constexpr int parts = width > widestWithTwoSets ? 2 : 1, partWidth = width / parts;
        float fresh[partWidth / 2];
        leaveUndefined(fresh);
        bool hasLanded = false;
        int kTile = 0;
        AMBI_NO_UNROLL
        do {
            const Stage stage = acquire(hasLanded);
            AMBI_UNROLL
            for (int column = 0; column < width; column += partWidth) {
                const bool isLast = column + partWidth == width;
                beginProducts();
                AMBI_UNROLL
                for (int step = 0; step < stageSteps; step++)
                    multiply<partWidth>(fresh, stepOfA(stage, step), stepOfB(stage, step, column), step > 0);
                endProducts();
                if (column == 0) prepare(kTile);
                if (isLast) hasLanded = hasNextStage();
                awaitProducts<0>();
                if (isLast) release(stage);
                pin<partWidth>(fresh);
                add(column, fresh);
            }
        } while (++kTile < kTiles);
    }

    template <int width> AMBI_DEVICE void addKTiles(Sums &sums, int kTiles) {
        const auto add = [&](int column, const auto &fresh) {
            AMBI_UNROLL
            for (int i = 0; i < (int)(sizeof fresh / sizeof(float)); i++) sums[column / 2 + i] += fresh[i];
        };
        sumEachKTile<width>(
            kTiles, [](int) {}, add);
        leaveUndefined<width / 2>(sums); /* so that the loop has their registers */
    }

    template <class Scales> AMBI_DEVICE void addKTilesWith(Sums &sums, const Task &task, const WarpTile &tile) {
        withWidth<C::widthStep, C::maxWidth, C::widthStep>(tile.columns, [&](auto constant) {
            Scales scales(args.product, task, tile);
            const auto add = [&](int column, auto &fresh) { scales.add(&sums[column / 2], fresh, column); };
            sumEachKTile<decltype(constant)::value>(
                task.kTiles, [&](int done) { scales.moveTo(done); }, add);
        });
    }

    /* Each form of scales has K loops of its own, since a jump over the other's code costs a tenth of the speed. */
    AMBI_DEVICE void addScaledKTiles(Sums &sums, const Task &task, const WarpTile &tile) {
        if (sharesScaleInBlocks(args.product.b.scales)) addKTilesWith<ScalesOfBlocks>(sums, task, tile);
        else addKTilesWith<ScalesOfColumns>(sums, task, tile);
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

    AMBI_DEVICE void sumWholeTile(Sums &upper, Sums &lower, int columns, int kTiles, const Turn &turn) {
        withWidth<C::widthStep, C::maxWidth, C::widthStep>(
            columns, [&](auto constant) { sumBothHalves<decltype(constant)::value>(upper, lower, kTiles, turn); });
    }

    /* For the stages of the other consumer's tile. */
    AMBI_DEVICE void stepOver(int kTiles) {
        AMBI_NO_UNROLL
        for (int i = 0; i < kTiles; i++) cursor.advance();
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
