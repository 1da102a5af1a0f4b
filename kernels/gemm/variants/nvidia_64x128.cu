/* For products of middling size. */
#include "families.h"

namespace ambi::gemm {

struct Nvidia64x128 : Nvidia {
    static constexpr Shape block{64, 128, 16}, wave{32, 64, 1}, thread{8, 8, 1};
    static constexpr ambiVariantSpeed speed = staged(3, 116, 24, 210);
    static AMBI_HOST_DEVICE constexpr LoopOrder order(bool, bool contiguousKB, bool) {
        return contiguousKB ? LoopOrder{ByRows, 8} : LoopOrder{ByColumns, 1};
    }
};

static ambiVariant variants[] = {
    AMBI_GEMM_VARIANT(nvidia_64x128, Nvidia64x128),
};
AMBI_VARIANT_TABLE(nvidia_64x128, variants);

} // namespace ambi::gemm
