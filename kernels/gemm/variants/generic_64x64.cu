/* Small enough in registers and shared memory for any card. */
#include "../families.h"

namespace ambi::gemm {

struct Generic64x64 : Generic {
    static constexpr Shape block{64, 64, 16}, wave{32, 32, 1}, thread{8, 4, 1};
    static constexpr ambiVariantSpeed speed = staged(4, 77);
};

AMBI_GEMM_VARIANT(generic_64x64, Generic64x64);

} // namespace ambi::gemm
