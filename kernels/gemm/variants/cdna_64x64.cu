/* For products with too few large tiles to fill the card. */
#include "../families.h"

namespace ambi::gemm {

struct Cdna64x64 : Cdna {
    static constexpr Shape block{64, 64, 16}, wave{32, 32, 1}, thread{4, 4, 1};
    static constexpr int blocksPerUnit = 4;
    static constexpr float speed = 0.45f;
};

AMBI_GEMM_VARIANT(cdna_64x64, Cdna64x64);

} // namespace ambi::gemm
