/* Hopper's variants for a 16-bit type. wgmma reads those in any layout. */
#pragma once

#include "kernel.h"

namespace ambi::hopper {

template <class T> struct Narrow {
    using Kernel = Config<T, /* widest */ 256, finestWidthStep>;
    static constexpr const char *summary =
        "wgmma fed by TMA, in persistent blocks whose tiles are as wide as fills the card";
    static constexpr ambiDataType input = gemm::dataTypeOf<T>;
    static constexpr ambiPrecision precision = ambiPrecisionDefault;
    static constexpr unsigned needs = ambiNeedsAlignedStarts, can = canUnlessSplit;
};

/* A consumer has the sums of all 128 rows, so the tiles are narrower. */
template <class T> struct NarrowInTurns : Narrow<T> {
    struct Kernel : Config<T, /* widest */ 192, /* step */ 32> {
        static constexpr bool takesTurns = true;
    };
    static constexpr const char *summary = "wgmma fed by TMA, with one tile stored while the next is multiplied";
    static constexpr unsigned can = ambiCanMulticast | ambiCanSwapOperands | ambiCanOverlapStores;
};

} // namespace ambi::hopper

#define AMBI_HOPPER_NARROW_VARIANT(name, About, tileM)                                                                 \
    AMBI_HOPPER_ROW(name, About, tileM, nullptr, AMBI_HOPPER_KERNEL(name, About::Kernel, false, false),                \
                    AMBI_HOPPER_KERNEL(name, About::Kernel, true, false),                                              \
                    AMBI_HOPPER_KERNEL(name, About::Kernel, false, true),                                              \
                    AMBI_HOPPER_KERNEL(name, About::Kernel, true, true))
