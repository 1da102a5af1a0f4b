/* The usual tile for large products. */
#include "families.h"

namespace ambi::gemm {

struct Generic128x128 : Generic {
    static constexpr Shape block{128, 128, 8}, wave{32, 64, 1}, thread{8, 8, 1};
    static constexpr ambiVariantSpeed speed = staged(2, 90);
};

static ambiVariant variants[] = {
    AMBI_GEMM_VARIANT(generic_128x128, Generic128x128),
};
AMBI_VARIANT_TABLE(generic_128x128, variants);

} // namespace ambi::gemm
