/* What the variants of each family share. */
#pragma once

#include "device/byte_op.h"
#include "device/define_variant.h"
#include "device/fma_op.h"

namespace ambi::gemm {

/* The planner's figures for a variant that stages its tiles through registers. */
constexpr ambiVariantSpeed staged(int blocksPerUnit, float fmasPerCycle, int rampDepth = 24, int kTileCycles = 220) {
    return {blocksPerUnit, fmasPerCycle, kTileCycles, rampDepth};
}

struct OnFmaUnits {
    template <class Config> using Op = FmaOp<Config>;
    using Input = float;
    using Fma = RoundedFma;
    using Staging = DoubleBuffered<PlainLoad>;
    static constexpr const char *archs = nullptr;
    static constexpr ambiPrecision precision = ambiPrecisionReproducible;
    static constexpr int pieces = 1;
    static constexpr unsigned can = ambiCanSplitK | ambiCanRedoTiles;
    static AMBI_HOST_DEVICE constexpr LoopOrder order(bool, bool, bool) { return {Straight, 1, AtLoopTop}; }
};

struct Generic : OnFmaUnits {
    static constexpr const char *family = "generic";
    static constexpr const char *summary =
        "plain loads and multiply-adds on register tiles, double-buffered in shared memory";
    static constexpr int waveSize = 0;
    using Fma = ContractedFma;
    static constexpr ambiPrecision precision = ambiPrecisionDefault;
};

struct Nvidia : OnFmaUnits {
    static constexpr const char *family = "nvidia";
    static constexpr const char *summary =
        "__ldg through the read-only cache and __fmaf_rn on warp and register tiles, double-buffered in shared memory";
    static constexpr int waveSize = 32;
    using Staging = DoubleBuffered<ReadOnlyLoad>;
};

struct Cdna : OnFmaUnits {
    static constexpr const char *family = "amd";
    static constexpr const char *summary =
        "a fully unrolled K step of packed FMAs on 64-lane waves, double-buffered in LDS";
    static constexpr int waveSize = 64;
};

struct Rdna : OnFmaUnits {
    static constexpr const char *family = "amd";
    static constexpr const char *summary =
        "a fully unrolled K step of dual-issue FMAs on 32-lane waves, double-buffered in LDS";
    static constexpr int waveSize = 32;
};

template <template <class> class LayoutOf, class T> struct OnMatrixUnits {
    template <class Config> using Op = Choose<sizeof(T) == 1, ByteMatrixOp<Config>, MatrixOp<Config>>;
    using Input = Choose<isSame<T, ambiTf32>, float, T>;
    using Layout = LayoutOf<T>;
    using Staging = DoubleBuffered<PlainLoad>;
    static constexpr const char *family = "amd";
    static constexpr bool readsAhead = false;
    static constexpr int waveSize = Layout::lanes, depth = 128 / sizeof(T);
    static constexpr ambiPrecision precision = isSame<T, ambiTf32> ? ambiPrecisionTF32 : ambiPrecisionDefault;
    static constexpr int pieces = 1;
    static constexpr unsigned can = ambiCanSplitK | (sizeof(T) == 1 ? ambiCanScaleBlocks : 0);
    static AMBI_HOST_DEVICE constexpr LoopOrder order(bool, bool, bool) { return {Straight, 1, AtLoopTop}; }
};

/* Makes an FP16 variant compute FP32 from split operands. */
template <class Base> struct Split : Base {
    static constexpr const char *summary =
        "FP32 from three FP16 products on the matrix units, summed in FP32 registers";
    static constexpr ambiPrecision precision = ambiPrecisionSplit;
    static constexpr int pieces = 2;
};

/* Makes a BF16 variant a split one's fallback. Its tile is small, so that two stages fit in 64 KiB. */
template <class Base> struct WidePieces : Split<Base> {
    static constexpr const char *summary = "FP32 from six BF16 products on the matrix units, summed in FP32 registers";
    static constexpr int pieces = 3;
    static constexpr Shape block{64, 64, 96}, wave{32, 32, 1};
    static constexpr ambiVariantSpeed speed = staged(1, 100);
};

} // namespace ambi::gemm
