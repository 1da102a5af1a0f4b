/* Reductions and scans over a wave or a block. The operation must be associative; it need not commute, since
 * lower lanes always stay on the left. A reduction gives its result to every caller.
 *
 * A wave collective is called by every lane in its mask that has not returned. A block collective is called
 * by every thread of the block, and contains barriers. Blocks may have any size and shape. */
#pragma once

#include <ambi/wave.h>

#if AMBI_COMPILING_KERNELS

struct ambiSum {
    template <class T> AMBI_DEVICE T operator()(T a, T b) const { return a + b; }
};
struct ambiMin {
    template <class T> AMBI_DEVICE T operator()(T a, T b) const { return b < a ? b : a; }
};
struct ambiMax {
    template <class T> AMBI_DEVICE T operator()(T a, T b) const { return a < b ? b : a; }
};

namespace ambi {
AMBI_BEGIN_WAVE_SIZED

constexpr ambiLaneMask wholeWave = AMBI_ALL_LANES >> (64 - waveSize);

/* -1 for an empty mask. */
AMBI_DEVICE int highestLane(ambiLaneMask lanes) { return 63 - (int)__clzll((long long)lanes); }

template <class T, class Op> AMBI_DEVICE T scanMembers(T value, Op op, ambiLaneMask members) {
    const int lane = ambiLaneId();
    if (members == wholeWave) {
        AMBI_UNROLL
        for (int step = 1; step < waveSize; step *= 2) {
            const T left = ambiShflUpSync(wholeWave, value, step);
            if (lane >= step) value = op(left, value);
        }
        return value;
    }
    /* With gaps, each lane follows a link to the member before the run that it has combined so far. */
    int link = highestLane(members & ambiLaneMaskLt());
    for (int covered = 1; covered < __popcll(members); covered *= 2) {
        const int source = link < 0 ? lane : link;
        const T left = ambiShflSync(members, value, source);
        const int next = ambiShflSync(members, link, source);
        if (link >= 0) value = op(left, value);
        link = next;
    }
    return value;
}

/* The value of the member before the caller, or `first` for the lowest member. */
template <class T> AMBI_DEVICE T fromPreviousMember(T value, T first, ambiLaneMask members) {
    const int previous = highestLane(members & ambiLaneMaskLt());
    const T theirs = ambiShflSync(members, value, previous < 0 ? ambiLaneId() : previous);
    return previous < 0 ? first : theirs;
}

/* Publishes each wave's total, which its last lane holds, and combines those of the first `waves` waves.
 * With no waves the result is wave 0's total, which the caller must not use. */
template <class T, class Op> AMBI_DEVICE T combineWaves(T scanned, Op op, int waves) {
    __shared__ Storage<T> totals[1024 / waveSize];
    if (ambiLaneId() == waveSize - 1 || ambiThreadRank() == ambiBlockThreads() - 1)
        totals[ambiWaveId()] = bitCast<Storage<T>>(scanned);
    __syncthreads();
    T result = bitCast<T>(totals[0]);
    for (int wave = 1; wave < waves; wave++) result = op(result, bitCast<T>(totals[wave]));
    __syncthreads(); /* the next call may overwrite the totals */
    return result;
}

AMBI_END_WAVE_SIZED
} // namespace ambi

AMBI_BEGIN_WAVE_SIZED

template <class T, class Op = ambiSum>
AMBI_DEVICE T ambiWaveInclusiveScan(T value, Op op = {}, ambiLaneMask mask = AMBI_ALL_LANES) {
    return ambi::scanMembers(value, op, ambiBallotSync(mask, true));
}

/* The lowest lane gets `first`, and every other gets `first` combined with the values before its own. */
template <class T, class Op = ambiSum>
AMBI_DEVICE T ambiWaveExclusiveScan(T value, ambi::Same<T> first, Op op = {}, ambiLaneMask mask = AMBI_ALL_LANES) {
    const ambiLaneMask members = ambiBallotSync(mask, true);
    return ambi::fromPreviousMember<T>(op(first, ambi::scanMembers(value, op, members)), first, members);
}

template <class T, class Op = ambiSum>
AMBI_DEVICE T ambiWaveReduce(T value, Op op = {}, ambiLaneMask mask = AMBI_ALL_LANES) {
    const ambiLaneMask members = ambiBallotSync(mask, true);
    return ambiShflSync(members, ambi::scanMembers(value, op, members), ambi::highestLane(members));
}

template <class T, class Op = ambiSum> AMBI_DEVICE T ambiBlockInclusiveScan(T value, Op op = {}) {
    const T scanned = ambiWaveInclusiveScan(value, op);
    const T before = ambi::combineWaves(scanned, op, ambiWaveId());
    return ambiWaveId() == 0 ? scanned : op(before, scanned);
}

template <class T, class Op = ambiSum> AMBI_DEVICE T ambiBlockExclusiveScan(T value, ambi::Same<T> first, Op op = {}) {
    const ambiLaneMask members = ambiBallotSync(AMBI_ALL_LANES, true);
    const T scanned = ambi::scanMembers(value, op, members);
    const T before = ambi::combineWaves(scanned, op, ambiWaveId());
    if (ambiWaveId() != 0) first = op(first, before);
    return ambi::fromPreviousMember<T>(op(first, scanned), first, members);
}

template <class T, class Op = ambiSum> AMBI_DEVICE T ambiBlockReduce(T value, Op op = {}) {
    return ambi::combineWaves(ambiWaveInclusiveScan(value, op), op, ambiWaveCount());
}

AMBI_END_WAVE_SIZED
#endif
