/* Hopper's FP8 variants. */
#include "bytes.h"

namespace ambi::hopper {

template <class T> struct Fp8 : Bytes<T, /* widest */ 256, 2 * finestWidthStep> {
    static constexpr const char *summary =
        "wgmma in FP8 fed by TMA, summed in FP32 registers after each 128 values of k";
};

/* Its tiles are one or two blocks of B's scales wide. */
template <class T> struct Fp8InBlocks : Bytes<T, 2 * AMBI_SCALE_BLOCK, AMBI_SCALE_BLOCK> {
    struct Kernel : Config<T, 2 * AMBI_SCALE_BLOCK, AMBI_SCALE_BLOCK> {
        static constexpr bool scalesBlocks = true;
    };
    static constexpr const char *summary = "wgmma in FP8 fed by TMA, scaled and summed after each 128 values of k";
    static constexpr unsigned can = canUnlessSplit | ambiCanScaleBlocks;
};

static ambiVariant variants[] = {
    AMBI_HOPPER_BYTES_VARIANT(hopper_e4m3_128x256, Fp8<ambiFloat8E4M3>, 128),
    AMBI_HOPPER_BYTES_VARIANT(hopper_e4m3_64x256, Fp8<ambiFloat8E4M3>, 64),
    AMBI_HOPPER_BYTES_VARIANT(hopper_e4m3_blocks, Fp8InBlocks<ambiFloat8E4M3>, 128),
    AMBI_HOPPER_BYTES_VARIANT(hopper_e5m2_blocks, Fp8InBlocks<ambiFloat8E5M2>, 128),
};
AMBI_VARIANT_TABLE(hopper_fp8, variants);

} // namespace ambi::hopper
