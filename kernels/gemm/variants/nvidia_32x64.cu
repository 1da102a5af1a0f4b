/* For products with too few large tiles to fill the card. */
#include "families.h"

namespace ambi::gemm {

struct Nvidia32x64 : Nvidia {
    static constexpr Shape block{32, 64, 16}, wave{16, 32, 1}, thread{4, 4, 1};
    static constexpr ambiVariantSpeed speed = staged(6, 87, 2, 120);
    static AMBI_HOST_DEVICE constexpr LoopOrder order(bool, bool, bool) { return {ByRows, 4}; }
};

static ambiVariant variants[] = {
    AMBI_GEMM_VARIANT(nvidia_32x64, Nvidia32x64),
};
AMBI_VARIANT_TABLE(nvidia_32x64, variants);

} // namespace ambi::gemm
