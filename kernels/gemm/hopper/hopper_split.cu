/* Hopper's variants for ambiPrecisionSplit, and their fallback. A thread has two sets of sums, so the tiles are
 * narrower.
 */
#include "kernel.h"

namespace ambi::hopper {

/* This width leaves no registers for choosing among several. */
struct Halves {
    using Kernel = Config<__half, /* widest */ 192, /* step */ 192, /* pieces */ 2>;
    static constexpr const char *summary =
        "FP32 from three FP16 wgmma products in one kernel, summed in FP32 registers";
    static constexpr ambiDataType input = ambiF32;
    static constexpr ambiPrecision precision = ambiPrecisionSplit;
    static constexpr unsigned needs = ambiNeedsPieces, can = canAlways;
};

struct NarrowHalves : Halves {
    using Kernel = Config<__half, /* widest */ 128, /* step */ 16, /* pieces */ 2>;
};

/* Six stages, which are two k-tiles, fit only at this width. */
struct WidePieces : Halves {
    using Kernel = Config<ambiBfloat16, /* widest */ 128, /* step */ 128, /* pieces */ 3>;
    static constexpr const char *summary = "FP32 from six BF16 wgmma products in one kernel, summed in FP32 registers";
    static constexpr unsigned can = ambiCanMulticast;
};

#define SPLIT_VARIANT(name, About, widePieces)                                                                         \
    AMBI_HOPPER_ROW(name, About, 128, widePieces, {}, {}, {}, AMBI_HOPPER_KERNEL(name, About::Kernel, true, true))

static ambiVariant widePieces = SPLIT_VARIANT(hopper_wide_128x128, WidePieces, nullptr);

static ambiVariant variants[] = {
    SPLIT_VARIANT(hopper_split_128x192, Halves, &widePieces),
    SPLIT_VARIANT(hopper_split_128x128, NarrowHalves, &widePieces),
};
AMBI_VARIANT_TABLE(hopper_split, variants);

} // namespace ambi::hopper
