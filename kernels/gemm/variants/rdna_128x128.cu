/* A large register tile, since dual issue doubles the arithmetic but not the LDS's bandwidth. */
#include "families.h"

namespace ambi::gemm {

struct Rdna128x128 : Rdna {
    static constexpr Shape block{128, 128, 8}, wave{64, 64, 1}, thread{16, 8, 1};
    static constexpr ambiVariantSpeed speed = staged(2, 90);
};

static ambiVariant variants[] = {
    AMBI_GEMM_VARIANT(rdna_128x128, Rdna128x128),
};
AMBI_VARIANT_TABLE(rdna_128x128, variants);

} // namespace ambi::gemm
