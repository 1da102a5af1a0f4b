/* Four waves of 8 by 8 lanes, one for each SIMD of a compute unit. */
#include "families.h"

namespace ambi::gemm {

struct Cdna128x128 : Cdna {
    static constexpr Shape block{128, 128, 8}, wave{64, 64, 1}, thread{8, 8, 1};
    static constexpr ambiVariantSpeed speed = staged(2, 90);
};

static ambiVariant variants[] = {
    AMBI_GEMM_VARIANT(cdna_128x128, Cdna128x128),
};
AMBI_VARIANT_TABLE(cdna_128x128, variants);

} // namespace ambi::gemm
