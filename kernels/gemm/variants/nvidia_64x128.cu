/* For products of middling size. */
#include "../families.h"

namespace ambi::gemm {

struct Nvidia64x128 : Nvidia {
    static constexpr Shape block{64, 128, 16}, wave{32, 64, 1}, thread{8, 8, 1};
    static constexpr ambiVariantSpeed speed = staged(3, 112, 12);
    static AMBI_HOST_DEVICE constexpr Schedule schedule(bool, bool contiguousKB, bool) {
        return contiguousKB ? Schedule{ByRows, 8} : Schedule{ByColumns, 1};
    }
};

AMBI_GEMM_VARIANT(nvidia_64x128, Nvidia64x128);

} // namespace ambi::gemm
