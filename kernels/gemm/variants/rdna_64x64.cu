/* For products with too few large tiles to fill the card. */
#include "families.h"

namespace ambi::gemm {

struct Rdna64x64 : Rdna {
    static constexpr Shape block{64, 64, 8}, wave{32, 64, 1}, thread{8, 8, 1};
    static constexpr ambiVariantSpeed speed = staged(6, 70);
};

static ambiVariant variants[] = {
    AMBI_GEMM_VARIANT(rdna_64x64, Rdna64x64),
};
AMBI_VARIANT_TABLE(rdna_64x64, variants);

} // namespace ambi::gemm
