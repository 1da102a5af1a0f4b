/* PTX's instructions between the lanes of a warp, and its special registers. */
#pragma once

#include <ambi/dialect/ptx/integers.h>

namespace ambi::ptx {

using ambi::Shuffle;

constexpr int lanesOfWarp = 32, mostWarps = AMBI_MAX_BLOCK_THREADS / lanesOfWarp;
constexpr u32 allLanes = ~0u;

__device__ void refuseWideWarps()
    __attribute__((error("ambi: PTX's warps have 32 lanes, and --native-wave gives this program 64. Leave it out")));

AMBI_BEGIN_WARP_SIZED

AMBI_DEVICE u32 narrowMask(u32 mask) {
    if constexpr (warpLanes != lanesOfWarp) refuseWideWarps();
    return mask;
}

AMBI_DEVICE int ownLane() { return (int)narrowMask((u32)warpLane()); }
AMBI_DEVICE u32 lanesBelow(int lane) { return (u32)lowOnes(lane); }
AMBI_DEVICE u32 activeLanesOfWarp(Site site = here()) { return narrowMask((u32)__activemask(site)); }
AMBI_DEVICE void syncWarp(u32 mask) { __syncwarp(narrowMask(mask)); }
AMBI_DEVICE u32 ballotOf(u32 mask, bool vote) { return (u32)__ballot_sync(narrowMask(mask), vote); }

template <class T> AMBI_DEVICE T fromLane(int lane, T value, u32 mask = allLanes) {
    return __shfl_sync(narrowMask(mask), value, lane);
}

/* Bits 0 to 4 of `bounds` limit the source lane, and bits 8 to 12 mask those of a lane's number that name its segment.
 * The second result says whether the source was within the limit. */
template <Shuffle mode> AMBI_DEVICE Registers<2> shuffleWord(u32 value, u32 operand, u32 bounds, u32 mask) {
    const int lane = ownLane(), offset = operand % lanesOfWarp, segment = (bounds >> 8) % lanesOfWarp;
    const int first = lane & segment, limit = first | (bounds % lanesOfWarp & ~segment);
    const int source = mode == Shuffle::Up     ? lane - offset
                       : mode == Shuffle::Down ? lane + offset
                       : mode == Shuffle::Xor  ? lane ^ offset
                                               : first | (offset & ~segment);
    const bool isWithin = mode == Shuffle::Up ? source >= limit : source <= limit;
    return {{fromLane(isWithin ? source : lane, value, mask), isWithin}};
}

enum class Vote { All, Any, Uniform, Ballot };

template <Vote mode> AMBI_DEVICE u32 voteOf(u32 mask, bool vote) {
    if constexpr (mode == Vote::All) return ballotOf(mask, !vote) == 0;
    const u32 ayes = ballotOf(mask, vote);
    if constexpr (mode == Vote::Uniform) return ballotOf(mask, !vote) == 0 || ayes == 0;
    return mode == Vote::Any ? ayes != 0 : ayes;
}

template <class T> AMBI_DEVICE u32 matchAny(u32 mask, T value) {
    return (u32)__match_any_sync(narrowMask(mask), value);
}

template <class T> AMBI_DEVICE Registers<2> matchAll(u32 mask, T value) {
    const u32 alike = matchAny(mask, value);
    const bool isAll = alike == ballotOf(mask, true);
    return {{isAll ? alike : 0, isAll}};
}

template <AtomicOp op, class T> AMBI_DEVICE T reduceLanes(u32 mask, T value) {
    using Operand = Choose<op == AtomicOp::Add, u32, T>; /* a sum wraps */
    const auto apply = [](Operand a, Operand b) { return applyAtomicOp<op>(a, b); };
    return (T)ambiWaveReduce((Operand)value, apply, inWave(narrowMask(mask)));
}

AMBI_DEVICE Registers<2> electLeader(u32 mask) {
    const int leader = __builtin_ctz(ballotOf(mask, true));
    return {{bitsOf(leader), leader == ownLane()}};
}

AMBI_END_WARP_SIZED

AMBI_DEVICE uint3 threadIndex() { return threadIdx; }
AMBI_DEVICE uint3 blockIndex() { return blockIdx; }
AMBI_DEVICE dim3 blockSize() { return blockDim; }
AMBI_DEVICE dim3 gridSize() { return gridDim; }
AMBI_DEVICE int ownWarp() { return ambiThreadRank() / lanesOfWarp; }
AMBI_DEVICE long long cycleCount() { return clock64(); }
AMBI_DEVICE void sleepFor(u32 nanoseconds) { __nanosleep(nanoseconds); }
AMBI_DEVICE void stopKernel() { __trap(); }

} // namespace ambi::ptx
