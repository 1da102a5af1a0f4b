/* RDNA's WMMA. The speeds are set from data sheets, not measured: RDNA 3's three FP16 products are no faster than
 * its dual-issue FMAs, so the planner splits only on RDNA 4. */
#include "families.h"

namespace ambi::gemm {

template <class T> struct Rdna3 : OnMatrixUnits<ambiRdna3Layout, T> {
    static constexpr const char *archs = "wmma_rdna3";
    static constexpr const char *summary = "WMMA on RDNA 3, double-buffered in swizzled LDS";
    static constexpr Shape block{128, 128, 128 / sizeof(T)}, wave{64, 32, 1};
    static constexpr ambiVariantSpeed speed = staged(1, 250, 128);
};

template <class T> struct Rdna4 : OnMatrixUnits<ambiRdna4Layout, T> {
    static constexpr const char *archs = "wmma_rdna4";
    static constexpr const char *summary = "WMMA on RDNA 4, double-buffered in swizzled LDS";
    static constexpr Shape block{128, 128, 128 / sizeof(T)}, wave{64, 32, 1};
    static constexpr ambiVariantSpeed speed = staged(1, 500, 128);
};

/* The totals beside the sums leave no registers for a larger tile. */
template <class Base> struct Narrower : Base { static constexpr Shape block{128, 64, 128}, wave{32, 32, 1}; };

/* RDNA 3 has no FP8, and widening takes longer than multiplying. */
template <class T> struct Rdna3Float8 : Narrower<Rdna3<T>> {
    static constexpr ambiVariantSpeed speed = staged(1, 100, 128);
};

struct Rdna3Split : Split<Rdna3<__half>> {
    static constexpr Shape block{128, 64, 64}, wave{32, 32, 1};
    static constexpr ambiVariantSpeed speed = staged(1, 80, 64);
};

struct Rdna4Split : Split<Rdna4<__half>> {
    static constexpr Shape block{128, 64, 64}, wave{32, 32, 1};
    static constexpr ambiVariantSpeed speed = staged(1, 160, 64);
};

static ambiVariant widePiecesOfRdna3 = AMBI_GEMM_SPLIT_VARIANT(wmma3_wide, WidePieces<Rdna3<ambiBfloat16>>, nullptr);
static ambiVariant widePiecesOfRdna4 = AMBI_GEMM_SPLIT_VARIANT(wmma4_wide, WidePieces<Rdna4<ambiBfloat16>>, nullptr);

static ambiVariant variants[] = {
    AMBI_GEMM_MATRIX_VARIANT(wmma3_f16, Rdna3<__half>),
    AMBI_GEMM_MATRIX_VARIANT(wmma3_bf16, Rdna3<ambiBfloat16>),
    AMBI_GEMM_SPLIT_VARIANT(wmma3_split, Rdna3Split, &widePiecesOfRdna3),
    AMBI_GEMM_MATRIX_VARIANT(wmma4_f16, Rdna4<__half>),
    AMBI_GEMM_MATRIX_VARIANT(wmma4_bf16, Rdna4<ambiBfloat16>),
    AMBI_GEMM_SPLIT_VARIANT(wmma4_split, Rdna4Split, &widePiecesOfRdna4),
    AMBI_GEMM_MATRIX_VARIANT(wmma3_e4m3, Rdna3Float8<ambiFloat8E4M3>),
    AMBI_GEMM_MATRIX_VARIANT(wmma3_e5m2, Rdna3Float8<ambiFloat8E5M2>),
    AMBI_GEMM_MATRIX_VARIANT(wmma3_i8, Narrower<Rdna3<int8_t>>),
    AMBI_GEMM_MATRIX_VARIANT(wmma4_e4m3, Narrower<Rdna4<ambiFloat8E4M3>>),
    AMBI_GEMM_MATRIX_VARIANT(wmma4_e5m2, Narrower<Rdna4<ambiFloat8E5M2>>),
    AMBI_GEMM_MATRIX_VARIANT(wmma4_i8, Rdna4<int8_t>),
};
AMBI_VARIANT_TABLE(wmma, variants);

} // namespace ambi::gemm
