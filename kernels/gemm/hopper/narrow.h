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

} // namespace ambi::hopper

#define AMBI_HOPPER_NARROW_VARIANT(name, T, tileM)                                                                     \
    AMBI_HOPPER_ROW(name, Narrow<T>, tileM, nullptr, AMBI_HOPPER_KERNEL(name, Narrow<T>::Kernel, false, false),        \
                    AMBI_HOPPER_KERNEL(name, Narrow<T>::Kernel, true, false),                                          \
                    AMBI_HOPPER_KERNEL(name, Narrow<T>::Kernel, false, true),                                          \
                    AMBI_HOPPER_KERNEL(name, Narrow<T>::Kernel, true, true))
