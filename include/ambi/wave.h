/* Operations between the lanes of a wave (CUDA's warp), right at 32 and at 64 lanes.
 *
 * A call without a mask involves the lanes that reach it. A Sync call waits for the lanes in its mask, which
 * must include the caller; lanes that have returned or do not exist are ignored, so AMBI_ALL_LANES suits a
 * partly filled wave too. A shuffle from a lane that takes no part gives an unspecified value. */
#pragma once

#include <ambi/kernel.h>

typedef unsigned long long ambiLaneMask; /* bit i is lane i, at either wave size */
#define AMBI_ALL_LANES (~0ULL)

#if AMBI_COMPILING_KERNELS
#include <ambi/backend/wave.h>

AMBI_BEGIN_WAVE_SIZED

/* 32 or 64, as a constant. Device code only: the host asks for ambiDevAttrWarpSize. */
__device__ constexpr int ambiWaveSize() { return ambi::waveSize; }

AMBI_DEVICE int ambiLaneId() { return ambi::laneId(); }
AMBI_DEVICE int ambiWaveId() { return (int)((unsigned)ambiThreadRank() / ambi::waveSize); }
AMBI_DEVICE int ambiWaveCount() { return (ambiBlockThreads() + ambi::waveSize - 1) / ambi::waveSize; }
AMBI_DEVICE ambiLaneMask ambiLaneMaskLt() { return (1ULL << ambi::laneId()) - 1; }

/* Waits for the lanes in the mask, and orders their memory accesses. */
AMBI_DEVICE void ambiSyncWave(ambiLaneMask mask = AMBI_ALL_LANES) { ambi::syncLanes(ambi::named(mask)); }

AMBI_DEVICE ambiLaneMask ambiBallotSync(ambiLaneMask mask, bool vote) { return ambi::ballot(ambi::named(mask), vote); }
AMBI_DEVICE bool ambiAnySync(ambiLaneMask mask, bool vote) { return ambiBallotSync(mask, vote) != 0; }
AMBI_DEVICE bool ambiAllSync(ambiLaneMask mask, bool vote) { return ambiBallotSync(mask, !vote) == 0; }

/* `site` is filled in by the compiler: the CPU back end tells calls apart by their place in the source. */
AMBI_DEVICE ambiLaneMask ambiBallot(bool vote, ambi::Site site = ambi::here()) {
    return ambi::ballot(ambi::reaching(site), vote);
}
AMBI_DEVICE bool ambiAny(bool vote, ambi::Site site = ambi::here()) { return ambiBallot(vote, site) != 0; }
AMBI_DEVICE bool ambiAll(bool vote, ambi::Site site = ambi::here()) { return ambiBallot(!vote, site) == 0; }
AMBI_DEVICE ambiLaneMask ambiActiveMask(ambi::Site site = ambi::here()) { return ambiBallot(true, site); }

/* Shuffles move any trivially copyable type within segments of `width` lanes, a power of two.
 *   ambiShfl(value, lane)        reads that lane of the segment, modulo the width
 *   ambiShflUp, ambiShflDown     read `delta` lanes lower or higher; past the segment, the caller's own value
 *   ambiShflXor(value, bits)     reads the lane whose number differs in those bits */
#define AMBI_DEFINE_SHUFFLE(name, mode)                                                                                \
    template <class T>                                                                                                 \
    AMBI_DEVICE T name(T value, int operand, int width = ambi::waveSize, ambi::Site site = ambi::here()) {             \
        return ambi::shuffle<ambi::Shuffle::mode>(ambi::reaching(site), value, operand, width);                        \
    }                                                                                                                  \
    template <class T> AMBI_DEVICE T name##Sync(ambiLaneMask mask, T value, int operand, int width = ambi::waveSize) { \
        return ambi::shuffle<ambi::Shuffle::mode>(ambi::named(mask), value, operand, width);                           \
    }

AMBI_DEFINE_SHUFFLE(ambiShfl, Index)
AMBI_DEFINE_SHUFFLE(ambiShflUp, Up)
AMBI_DEFINE_SHUFFLE(ambiShflDown, Down)
AMBI_DEFINE_SHUFFLE(ambiShflXor, Xor)
#undef AMBI_DEFINE_SHUFFLE

AMBI_END_WAVE_SIZED
#endif
