/* For a C of 64 columns, as attention's heads have. */
#include "families.h"

namespace ambi::gemm {

struct Nvidia128x64 : Nvidia {
    static constexpr Shape block{128, 64, 16}, wave{64, 32, 1}, thread{8, 8, 1};
    static constexpr ambiVariantSpeed speed = staged(3, 112, 33, 310);
    static AMBI_HOST_DEVICE constexpr LoopOrder order(bool, bool, bool) { return {ByRows, 4}; }
};

static ambiVariant variants[] = {
    AMBI_GEMM_VARIANT(nvidia_128x64, Nvidia128x64),
};
AMBI_VARIANT_TABLE(nvidia_128x64, variants);

} // namespace ambi::gemm
