/* PTX's barriers. One for the whole block is __syncthreads, whatever its name. One with a count of threads is a word
 * of shared memory on which warps spin, and which ambicc has every kernel of the file clear as it starts. */
#pragma once

#include <ambi/dialect/ptx/lanes.h>
#include <ambi/dialect/ptx/memory.h>

namespace ambi::ptx {

AMBI_DEVICE void syncBlock() { __syncthreads(); }
AMBI_DEVICE int countInBlock(bool vote) { return __syncthreads_count(vote); }

constexpr u32 barrierNames = 16;

/* A barrier's word counts the threads that have arrived, and above that the times that it has opened. */
constexpr u32 oneOpening = 1 << 16;

AMBI_DEVICE u32 *namedBarrierWords() {
    __shared__ u32 barrierWords[barrierNames];
    return barrierWords;
}

AMBI_DEVICE void clearNamedBarriers() {
    if (ambiThreadRank() == 0)
        for (u32 name = 0; name < barrierNames; name++) namedBarrierWords()[name] = 0;
    __syncthreads();
}

AMBI_BEGIN_WARP_SIZED

/* One lane arrives for its warp, which counts in full even if some of its threads have returned. */
template <bool waits> AMBI_DEVICE void arriveAtNamedBarrier(u32 *words, u32 name, u32 threads) {
    require(name < barrierNames, "a barrier's name is not from 0 to 15");
    require(threads > 0 && threads % lanesOfWarp == 0, "a barrier's count of threads is not a multiple of 32");
    u32 *const word = words + name % barrierNames;
    syncWarp(allLanes);
    fence<Scope::Block>();
    const int leader = __builtin_ctz(ballotOf(allLanes, true));
    u32 before = 0;
    if (ownLane() == leader) {
        before = atomicUpdate<Scope::Block>(word, [threads](u32 old) {
            const u32 arrived = old % oneOpening;
            return arrived + lanesOfWarp >= threads ? old - arrived + oneOpening : old + lanesOfWarp;
        });
    }
    const u32 openings = fromLane(leader, before) / oneOpening;
    if constexpr (waits) {
        while (load<CacheHint::Global>(word) / oneOpening == openings) __nanosleep(1);
        fence<Scope::Block>();
    }
}

AMBI_END_WARP_SIZED
} // namespace ambi::ptx
