/* For large products: the most FMAs for each read of shared memory. */
#include "families.h"

namespace ambi::gemm {

struct Nvidia128x128 : Nvidia {
    static constexpr Shape block{128, 128, 8}, wave{64, 64, 1}, thread{16, 8, 1};
    static constexpr ambiVariantSpeed speed = staged(2, 121, 55, 280);
    static AMBI_HOST_DEVICE constexpr LoopOrder order(bool contiguousKA, bool contiguousKB, bool aligned) {
        if (!aligned) return {ByRows, 2};
        return {ByRows, contiguousKA == contiguousKB ? 3 : contiguousKA ? 4 : 2};
    }
};

static ambiVariant variants[] = {
    AMBI_GEMM_VARIANT(nvidia_128x128, Nvidia128x128),
};
AMBI_VARIANT_TABLE(nvidia_128x128, variants);

} // namespace ambi::gemm
