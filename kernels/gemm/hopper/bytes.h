/* Hopper's variants for an 8-bit type. wgmma reads those only with k contiguous, so the planner packs other layouts. */
#pragma once

#include "kernel.h"

namespace ambi::hopper {

template <class T, int widest, int step> struct Bytes {
    using Kernel = Config<T, widest, step>;
    static constexpr ambiDataType input = gemm::dataTypeOf<T>;
    static constexpr ambiPrecision precision = ambiPrecisionDefault;
    static constexpr unsigned needs = ambiNeedsAlignedStarts | ambiNeedsContiguousKInA | ambiNeedsContiguousKInB;
    static constexpr unsigned can = canUnlessSplit;
};

} // namespace ambi::hopper

#define AMBI_HOPPER_BYTES_VARIANT(name, About, tileM)                                                                  \
    AMBI_HOPPER_ROW(name, About, tileM, nullptr, {}, {}, {}, AMBI_HOPPER_KERNEL(name, About::Kernel, true, true))
