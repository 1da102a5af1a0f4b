/* Wave primitives on the CPU: each lane posts its part and waits, and the scheduler completes the group. */
#pragma once

#include <ambi/portable/shuffle_source.h>

/* On NVIDIA's cards __activemask() does not wait for a lane that spins. On AMD's, and so in portable code, it does. */
#ifndef AMBI_LANES_PASS_SPINNERS
#define AMBI_LANES_PASS_SPINNERS 0
#endif

namespace ambi {

struct Site {
    const char *file;
    int line;
};

/* As a default argument, this gives the place of the outermost call. */
AMBI_DEVICE Site here(const char *file = __builtin_FILE(), int line = __builtin_LINE()) { return {file, line}; }

struct Lanes {
    uint64_t maskOrPlace;
    int line;
};

AMBI_DEVICE Lanes named(ambiLaneMask mask) { return {mask, 0}; }
AMBI_DEVICE Lanes reaching(Site site) { return {(uintptr_t)site.file, site.line}; }

AMBI_DEVICE void syncLanes(Lanes lanes) { wait({lanes.maskOrPlace, ambiCpuWaveSync, lanes.line}); }
AMBI_DEVICE ambiLaneMask ballot(Lanes lanes, bool vote) {
    const bool isLoose = AMBI_LANES_PASS_SPINNERS && lanes.line;
    return wait({lanes.maskOrPlace, isLoose ? ambiCpuWaveLooseBallot : ambiCpuWaveBallot, lanes.line}, vote);
}

AMBI_BEGIN_WAVE_SIZED

constexpr int waveSize = AMBI_CPU_WAVE_SIZE;

AMBI_DEVICE int laneId() { return ambiThreadRank() & (waveSize - 1); }

template <Shuffle mode, class T> AMBI_DEVICE T shuffle(Lanes lanes, T value, int operand, int width) {
    require(width > 0 && width <= waveSize && (width & (width - 1)) == 0,
            "a shuffle's width is not a power of two up to the wave's size");
    const int lane = AMBI_CHECKING ? laneId() : ambiCpuOwnLane()->number;
    if (lane < 0 || lane >= waveSize) __builtin_unreachable();
    const int source = shuffleSource<mode>(lane, operand, width, waveSize) & (waveSize - 1);
    for (size_t done = 0; done < sizeof value; done += sizeof(uint64_t)) {
        uint64_t word = 0;
        const size_t bytes = sizeof value - done < sizeof word ? sizeof value - done : sizeof word;
        __builtin_memcpy(&word, (char *)&value + done, bytes);
        word = wait({lanes.maskOrPlace, ambiCpuWaveShuffle, lanes.line}, word, source);
        __builtin_memcpy((char *)&value + done, &word, bytes);
    }
    return value;
}

AMBI_END_WAVE_SIZED
} // namespace ambi
