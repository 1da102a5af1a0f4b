/* For products with too few large tiles to fill the card. */
#include "../families.h"

namespace ambi::gemm {

struct Cdna64x128 : Cdna {
    static constexpr Shape block{64, 128, 16}, wave{32, 64, 1}, thread{4, 8, 1};
    static constexpr int blocksPerUnit = 2;
    static constexpr float speed = 0.55f;
};

AMBI_GEMM_VARIANT(cdna_64x128, Cdna64x128);

} // namespace ambi::gemm
