/* For products with too few large tiles to fill the card. */
#include "../families.h"

namespace ambi::gemm {

struct Rdna64x64 : Rdna {
    static constexpr Shape block{64, 64, 16}, wave{32, 32, 1}, thread{8, 4, 1};
    static constexpr int blocksPerUnit = 4;
    static constexpr float speed = 0.45f;
};

AMBI_GEMM_VARIANT(rdna_64x64, Rdna64x64);

} // namespace ambi::gemm
