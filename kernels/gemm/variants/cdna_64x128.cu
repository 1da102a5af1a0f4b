/* For products with too few large tiles to fill the card. */
#include "families.h"

namespace ambi::gemm {

struct Cdna64x128 : Cdna {
    static constexpr Shape block{64, 128, 8}, wave{64, 64, 1}, thread{8, 8, 1};
    static constexpr ambiVariantSpeed speed = staged(4, 77);
};

static ambiVariant variants[] = {
    AMBI_GEMM_VARIANT(cdna_64x128, Cdna64x128),
};
AMBI_VARIANT_TABLE(cdna_64x128, variants);

} // namespace ambi::gemm
