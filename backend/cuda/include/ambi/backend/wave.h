/* Wave primitives on NVIDIA's 32-lane warps. */
#pragma once

#include <ambi/portable/hardware_wave.h>

namespace ambi {

constexpr int waveSize = 32;

AMBI_DEVICE int laneId() {
    int lane;
    asm("mov.u32 %0, %%laneid;" : "=r"(lane));
    return lane;
}

struct Lanes {
    unsigned mask;
};

AMBI_DEVICE Lanes named(ambiLaneMask mask) { return {(unsigned)mask}; }
AMBI_DEVICE Lanes reaching(Site) { return {__activemask()}; }

AMBI_DEVICE void syncLanes(Lanes lanes) { __syncwarp(lanes.mask); }
AMBI_DEVICE ambiLaneMask ballot(Lanes lanes, bool vote) { return __ballot_sync(lanes.mask, vote); }

template <Shuffle mode, class T> AMBI_DEVICE T shuffle(Lanes lanes, T value, int operand, int width) {
    return mapWords(value, [=](unsigned word) {
        return mode == Shuffle::Index  ? __shfl_sync(lanes.mask, word, operand, width)
               : mode == Shuffle::Up   ? __shfl_up_sync(lanes.mask, word, operand, width)
               : mode == Shuffle::Down ? __shfl_down_sync(lanes.mask, word, operand, width)
                                       : __shfl_xor_sync(lanes.mask, word, operand, width);
    });
}

} // namespace ambi
