/* For the smallest products, where deep k-tiles save waits for memory. */
#include "families.h"

namespace ambi::gemm {

struct Nvidia32x32 : Nvidia {
    static constexpr Shape block{32, 32, 32}, wave{16, 32, 1}, thread{4, 4, 1};
    static constexpr ambiVariantSpeed speed = staged(6, 72, 2, 550);
    static AMBI_HOST_DEVICE constexpr LoopOrder order(bool, bool, bool) { return {ByRows, 4}; }
};

static ambiVariant variants[] = {
    AMBI_GEMM_VARIANT(nvidia_32x32, Nvidia32x32),
};
AMBI_VARIANT_TABLE(nvidia_32x32, variants);

} // namespace ambi::gemm
