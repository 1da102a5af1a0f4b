/* Every family holds these, so that each type and precision works on any card, with no workspace. */
#include "device/any_bytes.h"
#include "families.h"

namespace ambi::gemm {

template <class T> struct Widened : Generic {
    using Input = T;
    static constexpr unsigned can = ambiCanSplitK;
    static constexpr Shape block{64, 64, 16}, wave{32, 32, 1}, thread{8, 4, 1};
    static constexpr ambiVariantSpeed speed = staged(3, 60);
};

template <class T> struct Fused : Generic {
    static constexpr const char *summary = "one chain of fused multiply-adds for each element, in the order of k";
    using Input = T;
    using Fma = RoundedFma;
    static constexpr ambiPrecision precision = ambiPrecisionReproducible;
    static constexpr unsigned can = ambiCanSplitK | ambiCanRedoTiles;
    static constexpr Shape block{64, 64, 8}, wave{32, 32, 1}, thread{8, 4, 1};
    static constexpr ambiVariantSpeed speed = staged(3, 160.0f / sizeof(T));
};

static ambiVariant variants[] = {
    AMBI_GEMM_SCALAR_VARIANT(generic_f16, Widened<__half>),
    AMBI_GEMM_SCALAR_VARIANT(generic_bf16, Widened<ambiBfloat16>),
    AMBI_GEMM_SCALAR_VARIANT(fused_f32, Fused<float>),
    AMBI_GEMM_SCALAR_VARIANT(fused_f64, Fused<double>),
    AMBI_GEMM_ANY_BYTES_VARIANT(generic_e4m3, ambiF8E4M3),
    AMBI_GEMM_ANY_BYTES_VARIANT(generic_e5m2, ambiF8E5M2),
    AMBI_GEMM_ANY_BYTES_VARIANT(generic_i8, ambiI8),
};
AMBI_VARIANT_TABLE(every_type, variants);

} // namespace ambi::gemm
