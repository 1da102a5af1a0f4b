/* Wave primitives on the CPU: each lane posts its part and waits, and the scheduler completes the group. */
#pragma once

#include <ambi/portable/shuffle_source.h>

namespace ambi {

struct Site {
    const char *file;
    int line;
};

/* As a default argument, this gives the place of the outermost call. */
AMBI_DEVICE Site here(const char *file = __builtin_FILE(), int line = __builtin_LINE()) { return {file, line}; }

struct Lanes {
    ambiLaneMask mask;
    Site site;
};

AMBI_DEVICE Lanes named(ambiLaneMask mask) { return {mask, {nullptr, 0}}; }
AMBI_DEVICE Lanes reaching(Site site) { return {AMBI_ALL_LANES, site}; }

AMBI_DEVICE void meet(ambiCpuWaveKind kind, Lanes lanes, int operand, size_t bytes, const void *value, void *result) {
    const ambiCpuWaveCall call = {kind, lanes.site.file, lanes.site.line, lanes.mask, operand, bytes, value, result};
    ambiCpuMakeJump(ambiCpuMeetWave(&call));
}

AMBI_DEVICE void syncLanes(Lanes lanes) { meet(ambiCpuWaveSync, lanes, 0, 0, nullptr, nullptr); }

AMBI_DEVICE ambiLaneMask ballot(Lanes lanes, bool vote) {
    ambiLaneMask votes = 0;
    meet(ambiCpuWaveBallot, lanes, vote, sizeof votes, nullptr, &votes);
    return votes;
}

AMBI_BEGIN_WAVE_SIZED

constexpr int waveSize = AMBI_CPU_WAVE_SIZE;

AMBI_DEVICE int laneId() { return ambiThreadRank() & (waveSize - 1); }

template <Shuffle mode, class T> AMBI_DEVICE T shuffle(Lanes lanes, T value, int operand, int width) {
    T result = value;
    meet(ambiCpuWaveShuffle, lanes, shuffleSource<mode>(laneId(), operand, width, waveSize), sizeof value, &value,
         &result);
    return result;
}

AMBI_END_WAVE_SIZED
} // namespace ambi
