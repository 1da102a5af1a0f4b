/* The K loops of a consumer. Its stage holds four steps of wgmma. */
#pragma once

#include "pipeline.h"
#include "wgmma.h"

namespace ambi::hopper {

template <class C, bool contiguousKA, bool contiguousKB> struct Consumer {
    using Sums = float[C::n / 2];
    Shared<C> &shared;
    unsigned blocks; /* in the cluster */
    int warp;        /* among the consumers' */
    Cursor<C> cursor = {};

    /* Waits for the next stage, and returns its number. */
    AMBI_DEVICE int acquire() {
        const int stage = cursor.stage;
        shared.full[stage].wait(cursor.parity);
        cursor.advance();
        return stage;
    }

    /* Both blocks' producers write to this block's stage, so both must hear. */
    AMBI_DEVICE void release(int stage) {
        if (threadIdx.x % 32 < blocks) shared.empty[stage].arriveInBlock(threadIdx.x % 32);
    }

    template <bool contiguousK> static AMBI_DEVICE uint64_t describeStep(const char *tile, int step) {
        return describeTile(sharedAddress(tile)) + (step * (contiguousK ? 32 : 16 * rowBytes) >> 4);
    }

    AMBI_DEVICE void multiplySteps(Sums &sums, int stage, int stepA, int stepB, bool adds) {
        const char *a = shared.stages[stage].a + warp / 4 * 64 * rowBytes;
        multiply<typename C::T, contiguousKA, contiguousKB>(sums, describeStep<contiguousKA>(a, stepA),
                                                            describeStep<contiguousKB>(shared.stages[stage].b, stepB),
                                                            adds);
    }

    /* One stage's products stay in flight while the next one's are issued. */
    AMBI_DEVICE void sumFromShared(Sums &sums, int turns) {
        int previous = 0;
        AMBI_NO_UNROLL
        for (int turn = 0; turn < turns; turn++) {
            const int stage = acquire();
            beginProducts();
            AMBI_UNROLL
            for (int step = 0; step < 4; step++) multiplySteps(sums, stage, step, step, turn > 0 || step > 0);
            endProducts();
            awaitProducts<1>();
            if (turn > 0) release(previous);
            previous = stage;
        }
        awaitProducts<0>();
        release(previous);
        pin(sums);
    }

    /* In TF32 wgmma reads shared memory only with k contiguous, but A may come through registers. */
    AMBI_DEVICE void sumFromRegisters(Sums &sums, int turns) {
        const int lane = (int)threadIdx.x % 32;
        AMBI_NO_UNROLL
        for (int turn = 0; turn < turns; turn++) {
            const int stage = acquire();
            const auto *box = reinterpret_cast<const unsigned *>(shared.stages[stage].a) + warp / 2 * 32 * 32;
            unsigned a[4][4];
            AMBI_UNROLL
            for (int i = 0; i < 16; i++) {
                const int line = warp % 2 * 16 + i % 2 * 8 + lane / 4, k = i / 2 * 4 + lane % 4;
                a[i / 4][i % 4] = box[32 * k + (line ^ k % 8 * 4)];
            }
            beginProducts();
            AMBI_UNROLL
            for (int step = 0; step < 4; step++)
                multiplyTf32(sums, a[step], describeStep<true>(shared.stages[stage].b, step), turn > 0 || step > 0);
            endProducts();
            awaitProducts<0>();
            release(stage);
        }
        pin(sums);
    }

    /* A stage's steps 0 and 1 are high pieces, and 2 and 3 their low ones. wgmma truncates as it adds, so each 64
     * values of k start from zero, the small terms first, and then join the sums by a rounded addition. The other
     * consumer has the tensor cores meanwhile. */
    AMBI_DEVICE void sumSplit(Sums &sums, int turns) {
        Sums fresh;
        AMBI_UNROLL
        for (float &sum : sums) sum = 0;
        AMBI_NO_UNROLL
        for (int turn = 0; turn < turns; turn += 2) {
            int stages[2];
            AMBI_UNROLL
            for (int half = 0; half < 2; half++) {
                stages[half] = acquire();
                beginProducts();
                AMBI_UNROLL
                for (int step = 0; step < 4; step++)
                    multiplySteps(fresh, stages[half], step, step ^ 2, half > 0 || step > 0);
            }
            AMBI_UNROLL
            for (int half = 0; half < 2; half++) {
                AMBI_UNROLL
                for (int step = 0; step < 2; step++) multiplySteps(fresh, stages[half], step, step, true);
                endProducts();
            }
            awaitProducts<1>();
            release(stages[0]);
            awaitProducts<0>();
            release(stages[1]);
            pin(fresh);
            AMBI_UNROLL
            for (int i = 0; i < C::n / 2; i++) sums[i] += fresh[i];
        }
    }

    AMBI_DEVICE void sum(Sums &sums, int turns) {
        if constexpr (C::splits) sumSplit(sums, turns);
        else if constexpr (isSame<typename C::T, ambiTf32> && !contiguousKA) sumFromRegisters(sums, turns);
        else sumFromShared(sums, turns);
    }
};

} // namespace ambi::hopper
