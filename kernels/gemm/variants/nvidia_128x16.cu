/* For a C of few columns, where memory is the limit. */
#include "families.h"

namespace ambi::gemm {

struct Nvidia128x16 : Nvidia {
    static constexpr Shape block{128, 16, 32}, wave{32, 16, 1}, thread{4, 4, 1};
    static constexpr ambiVariantSpeed speed = staged(4, 63, 3, 250);
    static AMBI_HOST_DEVICE constexpr LoopOrder order(bool, bool, bool) { return {ByRows, 4}; }
};

static ambiVariant variants[] = {
    AMBI_GEMM_VARIANT(nvidia_128x16, Nvidia128x16),
};
AMBI_VARIANT_TABLE(nvidia_128x16, variants);

} // namespace ambi::gemm
