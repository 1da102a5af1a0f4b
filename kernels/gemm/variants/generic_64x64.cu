/* Small enough in registers and shared memory for any card. */
#include "families.h"

namespace ambi::gemm {

struct Generic64x64 : Generic {
    static constexpr Shape block{64, 64, 16}, wave{32, 32, 1}, thread{8, 4, 1};
    static constexpr ambiVariantSpeed speed = staged(4, 77);
};

static ambiVariant variants[] = {
    AMBI_GEMM_VARIANT(generic_64x64, Generic64x64),
};
AMBI_VARIANT_TABLE(generic_64x64, variants);

} // namespace ambi::gemm
