/* For products of middling size whose larger tiles would leave the last round part empty. */
#include "families.h"

namespace ambi::gemm {

struct Nvidia64x64 : Nvidia {
    static constexpr Shape block{64, 64, 16}, wave{32, 32, 1}, thread{8, 4, 1};
    static constexpr ambiVariantSpeed speed = staged(4, 103, 6, 130);
    static AMBI_HOST_DEVICE constexpr LoopOrder order(bool, bool, bool) { return {ByRows, 4}; }
};

static ambiVariant variants[] = {
    AMBI_GEMM_VARIANT(nvidia_64x64, Nvidia64x64),
};
AMBI_VARIANT_TABLE(nvidia_64x64, variants);

} // namespace ambi::gemm
