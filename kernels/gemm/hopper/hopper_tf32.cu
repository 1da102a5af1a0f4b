/* Hopper's TF32 variants. wgmma reads B only with k contiguous, so the planner swaps or packs the operands. */
#include "kernel.h"

namespace ambi::hopper {

struct Tf32 {
    using Kernel = Config<ambiTf32, /* widest */ 256, 2 * finestWidthStep>;
    static constexpr const char *summary =
        "wgmma in TF32 fed by TMA, in persistent blocks whose tiles are as wide as fills the card";
    static constexpr ambiDataType input = ambiF32;
    static constexpr ambiPrecision precision = ambiPrecisionTF32;
    static constexpr unsigned needs = ambiNeedsAlignedStarts | ambiNeedsContiguousKInB, can = canUnlessSplit;
};

#define TF32_VARIANT(name, tileM)                                                                                      \
    AMBI_HOPPER_ROW(name, Tf32, tileM, nullptr, {}, {}, AMBI_HOPPER_KERNEL(name, Tf32::Kernel, false, true),           \
                    AMBI_HOPPER_KERNEL(name, Tf32::Kernel, true, true))

static ambiVariant variants[] = {
    TF32_VARIANT(hopper_tf32_128x256, 128),
    TF32_VARIANT(hopper_tf32_64x256, 64),
};
AMBI_VARIANT_TABLE(hopper_tf32, variants);

} // namespace ambi::hopper
