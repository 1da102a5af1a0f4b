/* Decides how many moduli give FP64's accuracy, and which tiles none does, before anything is written to C.
 *
 * Rounding to integers moves each scaled value by at most 1/2. So an element is off by at most half the sum of its two
 * rows' 1-norms, and each extra bit halves that. FP64 allows an error in proportion to the element's S = sum |a| |b|,
 * so a lower bound on S is needed. There are two:
 *
 * - From the norms alone. A row's magnitudes make an angle with the vector of ones, whose cosine is the 1-norm over
 *   sqrt(k) times the 2-norm. The angle between two rows is at most the sum of theirs, so S is at least the product of
 *   their 2-norms and the cosine of that sum. This costs nothing, and serves dense data of one scale.
 * - From one more INT8 product, of the magnitudes rounded down to a byte. It is skipped if the first bound serves. */
#pragma once

#include "patch.h"

namespace ambi::gemm {

constexpr int noChoice = AMBI_MODULUS_CHOICES;

/* The first choice at which `loss` is within `allowed`, both of them for the fewest moduli. A NaN has none. */
AMBI_DEVICE int choiceFor(float loss, float allowed) {
    int choice = 0;
    AMBI_UNROLL
    for (int i = 0; i < AMBI_MODULUS_CHOICES; i++) choice += !(loss <= allowed * (float)(1 << extraBitsOf(i)));
    return choice;
}

/* For one thread. It pairs the widest angle and the smallest 2-norm of each operand, which is the worst case. */
static __global__ void judgeByNorms(ambiResidueGuard guard) {
    constexpr double roundingOfSpread = 1 + 0x1p-20;
    constexpr int mostWithoutMagnitudes = 1; /* their product costs about as much as one modulus */
    ambiResidueState &state = *guard.state;
    double cosines[2], sines[2];
    for (int i = 0; i < 2; i++) {
        cosines[i] = 1 / fmax(1.0, roundingOfSpread * __uint_as_float(state.worstSpreads[i]));
        sines[i] = sqrt(1 - cosines[i] * cosines[i]);
    }
    /* Both sides are divided by the product of the 2-norms. */
    const double loss = sqrt((double)guard.k) / 2 *
                        (cosines[0] * __uint_as_float(state.worstInverseNorms[1]) +
                         cosines[1] * __uint_as_float(state.worstInverseNorms[0]));
    const double cosine = cosines[0] * cosines[1] - sines[0] * sines[1];
    state.choiceByNorms = cosine > 0 ? choiceFor((float)loss, (float)cosine * guard.allowance) : noChoice;
    state.needsMagnitudes = state.choiceByNorms > mostWithoutMagnitudes;
}

static __global__ void __launch_bounds__(patchThreads) makeMagnitudes(ambiPanel panel, const ambiResidueState *state) {
    if (!state->needsMagnitudes) return;
    const PanelLane lane(panel);
    const double toSteps = doublePowerOfTwo(lane.scaled.exponent - doubleFractionBits) * (1 / lane.scaled.step);
    lane.storeTopBytes(0, [&](int i) {
        const double steps = fabs(lane.values[i]) * toSteps;
        return (unsigned)(steps < INT8_MAX ? steps : INT8_MAX) << 24;
    });
}

/* A sum of magnitudes that has wrapped past 2^32 is still a lower bound. A row of zeros loses nothing, and keeps a NaN.
 */
AMBI_DEVICE int choiceOfElement(ambiScaledRow a, ambiScaledRow b, unsigned magnitudes, float allowance) {
    const float loss = a.norm1 == 0 || b.norm1 == 0 ? a.norm1 * b.norm1 : (a.norm1 + b.norm1) / 2;
    return choiceFor(loss, (float)magnitudes * a.step * b.step * allowance);
}

constexpr int judgingWidth = 4, judgingThreads = 256;

/* The grid has a block for each tile. */
static __global__ void __launch_bounds__(judgingThreads) judgeTiles(ambiResidueGuard guard, ambiMatrix magnitudes) {
    if (!guard.state->needsMagnitudes) return;
    constexpr int side = AMBI_FALLBACK_TILE, across = side / judgingWidth, rowStep = judgingThreads / across;
    const int64_t firstRow = (int64_t)(blockIdx.x / guard.tilesN) * side + threadIdx.x / across;
    const int64_t firstColumn = (int64_t)(blockIdx.x % guard.tilesN) * side + threadIdx.x % across * judgingWidth;
    ambiScaledRow columns[judgingWidth];
    AMBI_UNROLL
    for (int j = 0; j < judgingWidth; j++) columns[j] = guard.rows[1][least(firstColumn + j, guard.n - 1)];

    int choice = 0;
    AMBI_UNROLL
    for (int i = 0; i < side / rowStep; i++) {
        const int64_t row = least(firstRow + i * rowStep, guard.m - 1);
        if (firstColumn >= guard.n) break;
        const unsigned *sums = static_cast<const unsigned *>(magnitudes.values) + row * magnitudes.pitch + firstColumn;
        const auto pack = *reinterpret_cast<const Pack<unsigned, judgingWidth> *>(sums);
        const ambiScaledRow scaled = guard.rows[0][row];
        AMBI_UNROLL
        for (int j = 0; j < judgingWidth; j++)
            if (firstColumn + j < guard.n)
                choice = max(choice, choiceOfElement(scaled, columns[j], pack.values[j], guard.allowance));
    }
    choice = ambiBlockReduce(choice, ambiMax());
    if (threadIdx.x != 0) return;
    guard.tileStates[blockIdx.x] = (unsigned)choice;
    atomicAdd(&guard.state->tilesNeeding[choice], 1u);
}

struct Decision {
    int choice; /* -1 for no moduli */
    unsigned plainTiles;
};

/* Another modulus may cost more than the tiles that it would save from the plain kernel. */
AMBI_DEVICE Decision cheapestDecision(const ambiResidueGuard &guard) {
    const ambiResidueState &state = *guard.state;
    if (!state.needsMagnitudes) return {state.choiceByNorms, 0};
    const unsigned tiles = (unsigned)guard.tilesM * (unsigned)guard.tilesN;
    Decision best = {-1, tiles};
    double leastCost = guard.plainCost;
    unsigned left = tiles;
    for (int choice = 0; choice < AMBI_MODULUS_CHOICES; choice++) {
        left -= state.tilesNeeding[choice];
        const double cost = AMBI_LEAST_MODULI + choice + guard.plainCost * left / tiles;
        if (cost < leastCost) best = {choice, left};
        leastCost = fmin(leastCost, cost);
    }
    return best;
}

/* The grid has a thread for each tile. */
static __global__ void __launch_bounds__(judgingThreads) chooseModuli(ambiResidueGuard guard) {
    const Decision decision = cheapestDecision(guard);
    const unsigned thread = blockIdx.x * judgingThreads + threadIdx.x;
    if (thread < (unsigned)guard.tilesM * (unsigned)guard.tilesN)
        guard.tileStates[thread] = (int)guard.tileStates[thread] > decision.choice ? (unsigned)ambiByFmas : 0;
    if (decision.choice >= 0 && thread < (unsigned)(AMBI_LEAST_MODULI + decision.choice))
        describeModulus(guard.state->chosen, decision.choice, (int)thread);
    if (thread != 0) return;
    guard.state->totals.doubts = decision.plainTiles;
    if (guard.fallbackTiles) atomicAdd(guard.fallbackTiles, decision.plainTiles);
}

} // namespace ambi::gemm
