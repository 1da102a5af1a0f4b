/* NVIDIA's mma.sync, for sm_80 and later. 99 KiB of shared memory suits every such card. */
#include "device/async_staging.h"
#include "families.h"

namespace ambi::gemm {

template <class T> struct Mma : OnMatrixUnits<ambiMmaLayout, T> {
    static constexpr const char *family = "nvidia", *archs = "mma";
    static constexpr const char *summary =
        "mma.sync on the tensor cores, fed by asynchronous copies through three swizzled stages";
    static constexpr bool readsAhead = true;
    using Staging = AsyncCopied<3>;
    static constexpr Shape block{128, 128, 128 / sizeof(T)}, wave{64, 32, 1};
    static constexpr ambiVariantSpeed speed =
        sizeof(T) == 8 ? staged(1, 130, 58) : staged(1, 1400.0 / sizeof(T), 256 / sizeof(T));
    static AMBI_HOST_DEVICE constexpr LoopOrder order(bool, bool, bool) { return {Straight, 1, AfterBarrier}; }
};

struct MmaSmallF64 : Mma<double> {
    static constexpr unsigned can = ambiCanSplitK | ambiCanRedoTiles;
    static constexpr Shape block{64, 64, 16}, wave{32, 32, 1};
    static constexpr ambiVariantSpeed speed = staged(3, 138, 21);
};

/* They need no packing, which would cost small and thin unaligned shapes most of their time. */
struct MmaAnyF64 : MmaSmallF64 {
    static constexpr const char *summary = "mma.sync on operands of any alignment, fed by asynchronous copies";
    static constexpr ambiVariantSpeed speed = staged(3, 116, 22, 320);
};

struct MmaThinF64 : MmaAnyF64 {
    static constexpr Shape block{32, 64, 16}, wave{16, 32, 1};
    static constexpr ambiVariantSpeed speed = staged(4, 130, 13);
};

/* For a tall or a deep product of narrow matrices, where memory is the limit. */
struct MmaTallF64 : Mma<double> {
    static constexpr Shape block{64, 32, 16}, wave{16, 32, 1};
    static constexpr ambiVariantSpeed speed = staged(4, 130, 9, 180);
};

struct MmaDeepF64 : Mma<double> {
    static constexpr Shape block{32, 32, 16}, wave{16, 32, 1};
    static constexpr ambiVariantSpeed speed = staged(8, 123, 9, 250);
};

/* For a product too small to fill the card, where the latency of memory is the limit. */
struct MmaTinyF64 : Mma<double> {
    static constexpr const char *summary = MmaAnyF64::summary;
    using Staging = AsyncCopied<4>;
    static constexpr Shape block{32, 32, 16}, wave{16, 16, 1};
    static constexpr ambiVariantSpeed speed = staged(4, 112, 10, 150);
};

/* For an unaligned product that takes less time than a launch for packing would. */
template <class T> struct MmaAny : Mma<T> {
    static constexpr const char *summary = "mma.sync on operands of any alignment, fetched element by element";
    using Staging = DoubleBuffered<ReadOnlyLoad>;
    static constexpr Shape block{32, 32, 64}, wave{16, 16, 1};
    static constexpr ambiVariantSpeed speed = staged(2, 95, 43);
};

/* Before sm_89, and on Hopper, the values are widened to FP16. */
template <class T> struct MmaFloat8 : Mma<T> { static constexpr ambiVariantSpeed speed = staged(1, 600, 256); };

struct MmaSplit : Split<Mma<__half>> {
    static constexpr Shape block{128, 64, 64}, wave{32, 32, 1};
    static constexpr ambiVariantSpeed speed = staged(1, 240, 64);
};

static ambiVariant widePieces = AMBI_GEMM_SPLIT_VARIANT(mma_wide, WidePieces<Mma<ambiBfloat16>>, nullptr);

static ambiVariant variants[] = {
    AMBI_GEMM_MATRIX_VARIANT(mma_f16, Mma<__half>),
    AMBI_GEMM_MATRIX_VARIANT(mma_bf16, Mma<ambiBfloat16>),
    AMBI_GEMM_MATRIX_VARIANT(mma_tf32, Mma<ambiTf32>),
    AMBI_GEMM_ALIGNED_VARIANT(mma_f64, Mma<double>),
    AMBI_GEMM_ALIGNED_VARIANT(mma_f64_64x64, MmaSmallF64),
    AMBI_GEMM_ALIGNED_VARIANT(mma_f64_64x32, MmaTallF64),
    AMBI_GEMM_ALIGNED_VARIANT(mma_f64_32x32, MmaDeepF64),
    AMBI_GEMM_SCALAR_VARIANT(mma_f64_any_64x64, MmaAnyF64),
    AMBI_GEMM_VARIANT(mma_f64_any_32x64, MmaThinF64),
    AMBI_GEMM_VARIANT(mma_f64_any_32x32, MmaTinyF64),
    AMBI_GEMM_SCALAR_VARIANT(mma_f16_any, MmaAny<__half>),
    AMBI_GEMM_SCALAR_VARIANT(mma_bf16_any, MmaAny<ambiBfloat16>),
    AMBI_GEMM_SPLIT_VARIANT(mma_split, MmaSplit, &widePieces),
    AMBI_GEMM_MATRIX_VARIANT(mma_e4m3, MmaFloat8<ambiFloat8E4M3>),
    AMBI_GEMM_MATRIX_VARIANT(mma_e5m2, MmaFloat8<ambiFloat8E5M2>),
    AMBI_GEMM_MATRIX_VARIANT(mma_i8, Mma<int8_t>),
};
AMBI_VARIANT_TABLE(mma, variants);

} // namespace ambi::gemm
