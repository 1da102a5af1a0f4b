/* The vendors' warp functions, written once over ambi's wave. In CUDA source a warp has 32 lanes, so each half of a
 * 64-lane wave is a warp of its own, with its own mask bits. In HIP source, and with --native-wave, a warp is the
 * wave and masks have 64 bits. It has no guard, since CCCL in HIP source needs a second set. */

#include <ambi/collective.h>

/* The namespace lets files that differ in this link into one program. */
#ifdef AMBI_WARP_LANES
#define AMBI_BEGIN_WARP_SIZED                                                                                          \
    AMBI_BEGIN_WAVE_SIZED                                                                                              \
    inline namespace ambi_narrow_warps {
#else
#define AMBI_BEGIN_WARP_SIZED                                                                                          \
    AMBI_BEGIN_WAVE_SIZED                                                                                              \
    inline namespace ambi_whole_waves {
#endif
#define AMBI_END_WARP_SIZED                                                                                            \
    }                                                                                                                  \
    AMBI_END_WAVE_SIZED

namespace ambi {
AMBI_BEGIN_WARP_SIZED

#ifdef AMBI_WARP_LANES
constexpr int warpLanes = AMBI_WARP_LANES;
using WarpMask = unsigned;
#else
constexpr int warpLanes = waveSize;
using WarpMask = ambiLaneMask;
#endif

constexpr ambiLaneMask wholeWarp = AMBI_ALL_LANES >> (64 - warpLanes);

/* The lane of the wave at which the caller's warp starts. */
AMBI_DEVICE int warpStart() { return warpLanes == waveSize ? 0 : laneId() & warpLanes; }
AMBI_DEVICE int warpLane() { return laneId() & (warpLanes - 1); }

AMBI_DEVICE ambiLaneMask inWave(WarpMask mask) {
    requireCaller(~(ambiLaneMask)mask & wholeWarp, warpLane());
    return (mask & wholeWarp) << warpStart();
}
AMBI_DEVICE WarpMask inWarp(ambiLaneMask lanes) { return (WarpMask)(lanes >> warpStart() & wholeWarp); }

template <class T> AMBI_DEVICE bool haveSameBits(const T &a, const T &b) {
    return bitCast<Unsigned<sizeof(T)>>(a) == bitCast<Unsigned<sizeof(T)>>(b);
}

/* The members that hold the caller's value. Each round settles the lowest member that is left, and its like. */
template <class T> AMBI_DEVICE ambiLaneMask matching(ambiLaneMask members, T value) {
    ambiLaneMask found = 0;
    for (ambiLaneMask left = ambiBallotSync(members, true); left;) {
        const bool same = haveSameBits(value, ambiShflSync(members, value, __ffsll((long long)left) - 1));
        const ambiLaneMask alike = ambiBallotSync(members, same);
        if (same) found = alike;
        left &= ~alike;
    }
    return found;
}

AMBI_END_WARP_SIZED
} // namespace ambi

/* Each name steps aside from the vendor's own, except within enter_vendor.h. */
#define AMBI_WARP_NAME(name) ambi_##name
#define __shfl AMBI_WARP_NAME(shfl)
#define __shfl_up AMBI_WARP_NAME(shfl_up)
#define __shfl_down AMBI_WARP_NAME(shfl_down)
#define __shfl_xor AMBI_WARP_NAME(shfl_xor)
#define __shfl_sync AMBI_WARP_NAME(shfl_sync)
#define __shfl_up_sync AMBI_WARP_NAME(shfl_up_sync)
#define __shfl_down_sync AMBI_WARP_NAME(shfl_down_sync)
#define __shfl_xor_sync AMBI_WARP_NAME(shfl_xor_sync)
#define __ballot AMBI_WARP_NAME(ballot)
#define __any AMBI_WARP_NAME(any)
#define __all AMBI_WARP_NAME(all)
#define __ballot_sync AMBI_WARP_NAME(ballot_sync)
#define __any_sync AMBI_WARP_NAME(any_sync)
#define __all_sync AMBI_WARP_NAME(all_sync)
#define __uni_sync AMBI_WARP_NAME(uni_sync)
#define __activemask AMBI_WARP_NAME(activemask)
#define __syncwarp AMBI_WARP_NAME(syncwarp)
#define __match_any AMBI_WARP_NAME(match_any)
#define __match_all AMBI_WARP_NAME(match_all)
#define __match_any_sync AMBI_WARP_NAME(match_any_sync)
#define __match_all_sync AMBI_WARP_NAME(match_all_sync)
#define __reduce_add_sync AMBI_WARP_NAME(reduce_add_sync)
#define __reduce_min_sync AMBI_WARP_NAME(reduce_min_sync)
#define __reduce_max_sync AMBI_WARP_NAME(reduce_max_sync)
#define __reduce_and_sync AMBI_WARP_NAME(reduce_and_sync)
#define __reduce_or_sync AMBI_WARP_NAME(reduce_or_sync)
#define __reduce_xor_sync AMBI_WARP_NAME(reduce_xor_sync)

AMBI_BEGIN_WARP_SIZED

/* Any integer fits the operand exactly, so that a header's own overload for one type is not ambiguous with these. */
#define AMBI_WARP_SHUFFLE(name, shuffle)                                                                               \
    template <class T, class Operand>                                                                                  \
    AMBI_DEVICE T ambi_##name(T value, Operand operand, int width = ambi::warpLanes, ambi::Site site = ambi::here()) { \
        return shuffle(value, (int)operand & (ambi::warpLanes - 1), width, site);                                      \
    }                                                                                                                  \
    template <class T, class Operand>                                                                                  \
    AMBI_DEVICE T ambi_##name##_sync(ambi::WarpMask mask, T value, Operand operand, int width = ambi::warpLanes) {     \
        return shuffle##Sync(ambi::inWave(mask), value, (int)operand & (ambi::warpLanes - 1), width);                  \
    }

AMBI_WARP_SHUFFLE(shfl, ambiShfl)
AMBI_WARP_SHUFFLE(shfl_up, ambiShflUp)
AMBI_WARP_SHUFFLE(shfl_down, ambiShflDown)
AMBI_WARP_SHUFFLE(shfl_xor, ambiShflXor)
#undef AMBI_WARP_SHUFFLE

AMBI_DEVICE ambi::WarpMask __ballot(int vote, ambi::Site site = ambi::here()) {
    return ambi::inWarp(ambiBallot(vote, site));
}
AMBI_DEVICE int __any(int vote, ambi::Site site = ambi::here()) { return __ballot(vote, site) != 0; }
AMBI_DEVICE int __all(int vote, ambi::Site site = ambi::here()) { return __ballot(!vote, site) == 0; }
AMBI_DEVICE ambi::WarpMask __activemask(ambi::Site site = ambi::here()) { return __ballot(1, site); }

/* A template, as HIP's is: its headers name the mask's type. */
template <class Mask = void> AMBI_DEVICE ambi::WarpMask __ballot_sync(ambi::WarpMask mask, int vote) {
    return ambi::inWarp(ambiBallotSync(ambi::inWave(mask), vote));
}
AMBI_DEVICE int __any_sync(ambi::WarpMask mask, int vote) { return __ballot_sync(mask, vote) != 0; }
AMBI_DEVICE int __all_sync(ambi::WarpMask mask, int vote) { return __ballot_sync(mask, !vote) == 0; }
AMBI_DEVICE int __uni_sync(ambi::WarpMask mask, int vote) { return __all_sync(mask, vote) | __all_sync(mask, !vote); }
AMBI_DEVICE void __syncwarp(ambi::WarpMask mask = (ambi::WarpMask)AMBI_ALL_LANES) { ambiSyncWave(ambi::inWave(mask)); }

template <class T> AMBI_DEVICE ambi::WarpMask __match_any_sync(ambi::WarpMask mask, T value) {
    return ambi::inWarp(ambi::matching(ambi::inWave(mask), value));
}
template <class T> AMBI_DEVICE ambi::WarpMask __match_all_sync(ambi::WarpMask mask, T value, int *allMatch) {
    *allMatch = __match_any_sync(mask, value) == __ballot_sync(mask, 1);
    return *allMatch ? mask : 0;
}
template <class T> AMBI_DEVICE ambi::WarpMask __match_any(T value, ambi::Site site = ambi::here()) {
    return __match_any_sync(__activemask(site), value);
}
template <class T> AMBI_DEVICE ambi::WarpMask __match_all(T value, int *allMatch, ambi::Site site = ambi::here()) {
    return __match_all_sync(__activemask(site), value, allMatch);
}

#define AMBI_WARP_REDUCTION(name, result)                                                                              \
    template <class T> AMBI_DEVICE T ambi_reduce_##name##_sync(ambi::WarpMask mask, T value) {                         \
        return ambiWaveReduce(                                                                                         \
            value, [](T a, T b) -> T { return result; }, ambi::inWave(mask));                                          \
    }

AMBI_WARP_REDUCTION(add, a + b)
AMBI_WARP_REDUCTION(min, b < a ? b : a)
AMBI_WARP_REDUCTION(max, a < b ? b : a)
AMBI_WARP_REDUCTION(and, a &b)
AMBI_WARP_REDUCTION(or, a | b)
AMBI_WARP_REDUCTION(xor, a ^ b)
#undef AMBI_WARP_REDUCTION

#ifdef AMBI_DIALECT_HIP
#define __lane_id AMBI_WARP_NAME(lane_id)
#define __lanemask_eq AMBI_WARP_NAME(lanemask_eq)
#define __lanemask_lt AMBI_WARP_NAME(lanemask_lt)
#define __lanemask_gt AMBI_WARP_NAME(lanemask_gt)
AMBI_DEVICE unsigned __lane_id() { return (unsigned)ambiLaneId(); }
AMBI_DEVICE uint64_t __lanemask_eq() { return 1ULL << ambiLaneId(); }
AMBI_DEVICE uint64_t __lanemask_lt() { return ambiLaneMaskLt(); }
AMBI_DEVICE uint64_t __lanemask_gt() { return ~1ULL << ambiLaneId() & ambi::wholeWarp; }
#endif

AMBI_END_WARP_SIZED
