/* RDNA's WMMA. The speeds are set from data sheets, not measured: RDNA 3's three FP16 products are no faster than
 * its dual-issue FMAs, so the planner splits only on RDNA 4. */
#include "families.h"

namespace ambi::gemm {

template <class T> struct Rdna3 : OnMatrixUnits<ambiRdna3Layout, T> {
    static constexpr const char *archs = "wmma_rdna3";
    static constexpr const char *summary = "WMMA on RDNA 3, double-buffered in swizzled LDS";
    static constexpr Shape block{128, 128, 64}, wave{64, 32, 1};
    static constexpr ambiVariantSpeed speed = staged(1, 250, 128);
};

template <class T> struct Rdna4 : OnMatrixUnits<ambiRdna4Layout, T> {
    static constexpr const char *archs = "wmma_rdna4";
    static constexpr const char *summary = "WMMA on RDNA 4, double-buffered in swizzled LDS";
    static constexpr Shape block{128, 128, 64}, wave{64, 32, 1};
    static constexpr ambiVariantSpeed speed = staged(1, 500, 128);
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
};
AMBI_VARIANT_TABLE(wmma, variants);

} // namespace ambi::gemm
