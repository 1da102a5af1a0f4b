/* CDNA's MFMA on the largest tiles that leave each SIMD two waves. The speeds are estimates: the 16-bit one is a little
 * under what AMD's own libraries are reported to reach on an MI325X. */
#include "device/phased_op.h"
#include "families.h"

namespace ambi::gemm {

template <class T> using LargeLayout = TransposedMfmaLayout<T>;

template <class T> struct LargeMfma : OnMatrixUnits<LargeLayout, T> {
    template <class Config> using Op = PhasedMatrixOp<Config>;
    static constexpr const char *archs = "mfma";
    static constexpr const char *summary = "MFMA on eight waves, with fetches two k-tiles ahead and tiles by chiplet";
    static constexpr Shape block{256, 256, 64}, wave{128, 64, 1};
    static constexpr ambiVariantSpeed speed = staged(1, 550, 128);
};

/* Both pieces of each fragment are live at once, so 256 by 256 would spill. It is not for gfx90a, as in mfma.cu. */
struct LargeMfmaSplit : Split<LargeMfma<__half>> {
    static constexpr const char *archs = "gfx94 gfx95";
    static constexpr Shape block{256, 128, 64}, wave{64, 64, 1};
    static constexpr ambiVariantSpeed speed = staged(1, 260, 64);
};

extern ambiVariant mfmaWidePieces;

static ambiVariant variants[] = {
    AMBI_GEMM_MATRIX_VARIANT(mfma_large_f16, LargeMfma<__half>),
    AMBI_GEMM_MATRIX_VARIANT(mfma_large_bf16, LargeMfma<ambiBfloat16>),
    AMBI_GEMM_SPLIT_VARIANT(mfma_large_split, LargeMfmaSplit, &mfmaWidePieces),
};
AMBI_VARIANT_TABLE(mfma_large, variants);

} // namespace ambi::gemm
