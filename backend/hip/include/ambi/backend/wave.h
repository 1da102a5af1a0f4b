/* Wave primitives on AMD. A wave runs in lockstep, so the lanes that reach a call are the active ones and a
 * mask only filters a ballot. The compiler's builtins mean the same in every HIP version; HIP's wrappers do not. */
#pragma once

#include <ambi/portable/hardware_wave.h>
#include <ambi/portable/shuffle_source.h>

namespace ambi {

constexpr int waveSize = AMBI_HIP_WAVE_SIZE;

AMBI_DEVICE int laneId() {
#if __has_builtin(__builtin_amdgcn_wavefrontsize)
    /* Folds away, unless -mwavefrontsize64 has overridden the architecture's size, which no macro reveals. */
    if (__builtin_amdgcn_wavefrontsize() != waveSize) __builtin_trap();
#elif defined(__HIP_DEVICE_COMPILE__)
    static_assert(__AMDGCN_WAVEFRONT_SIZE == waveSize, "ambi needs the architecture's default wave size");
#endif
    const unsigned lowHalf = __builtin_amdgcn_mbcnt_lo(~0u, 0);
    return (int)(waveSize == 64 ? __builtin_amdgcn_mbcnt_hi(~0u, lowHalf) : lowHalf);
}

struct Lanes {
    ambiLaneMask mask;
};

AMBI_DEVICE Lanes named(ambiLaneMask mask) { return {mask}; }
AMBI_DEVICE Lanes reaching(Site) { return {AMBI_ALL_LANES}; }

AMBI_DEVICE void syncLanes(Lanes) {
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
    __builtin_amdgcn_wave_barrier();
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
}

AMBI_DEVICE ambiLaneMask ballot(Lanes lanes, bool vote) { return __ballot(vote) & lanes.mask; }

template <Shuffle mode, class T> AMBI_DEVICE T shuffle(Lanes, T value, int operand, int width) {
    const int byteAddress = 4 * shuffleSource<mode>(laneId(), operand, width, waveSize);
    return mapWords(value,
                    [=](unsigned word) { return (unsigned)__builtin_amdgcn_ds_bpermute(byteAddress, (int)word); });
}

} // namespace ambi
