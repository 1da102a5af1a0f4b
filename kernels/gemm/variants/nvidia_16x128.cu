/* For a C of few rows, where memory is the limit. */
#include "families.h"

namespace ambi::gemm {

struct Nvidia16x128 : Nvidia {
    static constexpr Shape block{16, 128, 32}, wave{16, 32, 1}, thread{4, 4, 1};
    static constexpr ambiVariantSpeed speed = staged(4, 82, 4, 380);
    static AMBI_HOST_DEVICE constexpr LoopOrder order(bool, bool, bool) { return {ByRows, 4}; }
};

static ambiVariant variants[] = {
    AMBI_GEMM_VARIANT(nvidia_16x128, Nvidia16x128),
};
AMBI_VARIANT_TABLE(nvidia_16x128, variants);

} // namespace ambi::gemm
