/* The lane that a shuffle reads, by the rules of PTX's shfl.sync, for back ends that only read by index. */
#pragma once

namespace ambi {

template <Shuffle mode> AMBI_DEVICE int shuffleSource(int lane, int operand, int width, int lanes) {
    const int first = lane & ~(width - 1), last = first + width - 1;
    operand &= lanes - 1;
    if constexpr (mode == Shuffle::Index) return first + (operand & (width - 1));
    else if constexpr (mode == Shuffle::Up) return lane - operand < first ? lane : lane - operand;
    else if constexpr (mode == Shuffle::Down) return lane + operand > last ? lane : lane + operand;
    else return (lane ^ operand) > last ? lane : lane ^ operand;
}

} // namespace ambi
