/* AMD's swizzles and data-parallel primitives (DPP), as shuffles. A quad is 4 lanes and a row 16. */
#pragma once

namespace ambi {

constexpr int noLane = -1;

/* Two bits of the pattern for each lane of a quad. */
AMBI_DEVICE int permutedInQuad(int lane, int pattern) { return (lane & ~3) | (pattern >> 2 * (lane & 3) & 3); }

/* Without its top bit, the pattern is three masks of five bits: and, or and xor, from the lowest. */
template <int pattern> AMBI_DEVICE int swizzleSource(int lane) {
    constexpr int quadMode = 0x8000, rotateMode = 0xc000;
    static_assert(pattern >= 0 && pattern < rotateMode,
                  "ambi: a swizzle that rotates or serves an FFT needs AMD's back end");
    if (pattern & quadMode) return permutedInQuad(lane, pattern);
    return (lane & 32) | ((((lane & pattern) | pattern >> 5) ^ pattern >> 10) & 31);
}

/* The controls of DPP. Those of a row take a distance or a lane in their low four bits. */
enum DppControl {
    DppRowShiftLeft = 0x100,
    DppRowShiftRight = 0x110,
    DppRowRotateRight = 0x120,
    DppWaveShiftLeft = 0x130,
    DppWaveRotateLeft = 0x134,
    DppWaveShiftRight = 0x138,
    DppWaveRotateRight = 0x13c,
    DppRowMirror = 0x140,
    DppHalfRowMirror = 0x141,
    DppBroadcast15 = 0x142,
    DppBroadcast31 = 0x143,
    DppRowShare = 0x150,
    DppRowXor = 0x160,
};

template <int control> AMBI_DEVICE int dppSource(int lane) {
    constexpr int kind = control & ~15, operand = control & 15;
    const int rowStart = lane & ~15, inRow = lane & 15;
    if constexpr (control >= 0 && control < DppRowShiftLeft) return permutedInQuad(lane, control);
    else if constexpr (kind == DppRowShiftLeft) return inRow + operand < 16 ? lane + operand : noLane;
    else if constexpr (kind == DppRowShiftRight) return inRow >= operand ? lane - operand : noLane;
    else if constexpr (kind == DppRowRotateRight) return rowStart | ((lane - operand) & 15);
    else if constexpr (kind == DppRowShare) return rowStart | operand;
    else if constexpr (kind == DppRowXor) return lane ^ operand;
    else if constexpr (control == DppWaveShiftLeft) return lane + 1 < waveSize ? lane + 1 : noLane;
    else if constexpr (control == DppWaveShiftRight) return lane > 0 ? lane - 1 : noLane;
    else if constexpr (control == DppWaveRotateLeft) return (lane + 1) % waveSize;
    else if constexpr (control == DppWaveRotateRight) return (lane + waveSize - 1) % waveSize;
    else if constexpr (control == DppRowMirror) return lane ^ 15;
    else if constexpr (control == DppHalfRowMirror) return lane ^ 7;
    else if constexpr (control == DppBroadcast15) return rowStart > 0 ? rowStart - 1 : noLane;
    else if constexpr (control == DppBroadcast31) return lane > 31 ? 31 : noLane;
    else static_assert(control != control, "ambi: this is no control of DPP");
}

/* The source lane's value, or `otherwise` if there is no such lane or it is not active. */
template <class T> AMBI_DEVICE T moveFrom(int source, T value, T otherwise, Site site) {
    const ambiLaneMask active = ambiActiveMask(site);
    const bool isValid = source != noLane && active >> source & 1;
    const T moved = ambiShflSync(active, value, isValid ? source : ambiLaneId());
    return isValid ? moved : otherwise;
}

template <int pattern> AMBI_DEVICE int swizzle(int value, Site site = here()) {
    return moveFrom(swizzleSource<pattern>(ambiLaneId()), value, 0, site);
}

/* A lane is written if its row, and its quad within the row, are in the masks. */
template <int control, class T>
AMBI_DEVICE T updateByDpp(Same<T> old, T value, int rows, int quads, bool zeroesInvalid, Site site = here()) {
    const int lane = ambiLaneId();
    const T moved = moveFrom<T>(dppSource<control>(lane), value, zeroesInvalid ? T() : old, site);
    return rows >> lane / 16 & quads >> lane / 4 % 4 & 1 ? moved : old;
}

} // namespace ambi

#define __builtin_amdgcn_ds_swizzle(value, pattern) ambi::swizzle<(pattern)>(value)
#define __builtin_amdgcn_update_dpp(old, value, control, ...) ambi::updateByDpp<(control)>(old, value, __VA_ARGS__)
/* AMD leaves undefined the lanes that this does not write. */
#define __builtin_amdgcn_mov_dpp(value, control, ...) ambi::updateByDpp<(control)>(0, value, __VA_ARGS__)
