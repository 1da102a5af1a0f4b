/* CDNA's MFMA: four waves, and all 64 KiB of the LDS. The speeds are set from data sheets, not measured. */
#include "families.h"

namespace ambi::gemm {

template <class T> struct Mfma : OnMatrixUnits<ambiMfmaLayout, T> {
    static constexpr const char *archs = "mfma";
    static constexpr const char *summary = "MFMA on the matrix cores, double-buffered in swizzled LDS";
    static constexpr Shape block{128, 128, 128 / sizeof(T)}, wave{64, 64, 1};
    /* Two blocks would need more LDS than most cards have, but asking keeps the sums out of the AGPRs. */
    static constexpr ambiVariantSpeed speed = staged(2, sizeof(T) <= 2 ? 400 : 100, 256 / sizeof(T));
};

struct MfmaF64 : Mfma<double> {
    static constexpr Shape block{128, 128, 16}, wave{64, 32, 1};
    static constexpr ambiVariantSpeed speed = staged(1, 100, 32);
};

/* The totals beside the sums take eight waves' registers. */
template <class T> struct MfmaFloat8 : Mfma<T> {
    static constexpr Shape block{128, 128, 128}, wave{64, 32, 1};
    static constexpr ambiVariantSpeed speed = staged(1, 400, 256);
};

struct MfmaE4M3 : MfmaFloat8<ambiFloat8E4M3> {
    using Layout = ambiMfmaLayout<Choose<takesAsFnuz<MatrixInstruction::Mfma, Input>, E4M3Fnuz, Input>>;
};

/* gfx90a flushes FP16 subnormals in MFMA, which would lose the low pieces. */
struct MfmaSplit : Split<Mfma<__half>> {
    static constexpr const char *archs = "gfx94 gfx95";
    static constexpr ambiVariantSpeed speed = staged(2, 220, 64);
};

/* mfma_large.cu shares it. */
ambiVariant mfmaWidePieces = AMBI_GEMM_SPLIT_VARIANT(mfma_wide, WidePieces<Mfma<ambiBfloat16>>, nullptr);

static ambiVariant variants[] = {
    AMBI_GEMM_MATRIX_VARIANT(mfma_f16, Mfma<__half>),
    AMBI_GEMM_MATRIX_VARIANT(mfma_bf16, Mfma<ambiBfloat16>),
    AMBI_GEMM_MATRIX_VARIANT(mfma_f32, Mfma<float>),
    AMBI_GEMM_MATRIX_VARIANT(mfma_f64, MfmaF64),
    AMBI_GEMM_SPLIT_VARIANT(mfma_split, MfmaSplit, &mfmaWidePieces),
    AMBI_GEMM_MATRIX_VARIANT(mfma_e4m3, MfmaE4M3),
    AMBI_GEMM_MATRIX_VARIANT(mfma_e5m2, MfmaFloat8<ambiFloat8E5M2>),
    AMBI_GEMM_MATRIX_VARIANT(mfma_i8, Mfma<int8_t>),
};
AMBI_VARIANT_TABLE(mfma, variants);

} // namespace ambi::gemm
