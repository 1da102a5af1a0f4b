/* What the variants of each family share. */
#pragma once

#include "define_variant.h"

namespace ambi::gemm {

struct Generic {
    static constexpr const char *family = "generic";
    static constexpr const char *summary =
        "plain loads and multiply-adds on register tiles, double-buffered in shared memory";
    static constexpr int waveSize = 0;
    using Fma = ContractedFma;
    using Staging = DoubleBuffered<PlainLoad>;
    static AMBI_HOST_DEVICE constexpr Schedule schedule(bool, bool, bool) { return {Straight, 1, AtLoopTop}; }
};

struct Nvidia {
    static constexpr const char *family = "nvidia";
    static constexpr const char *summary =
        "__ldg through the read-only cache and __fmaf_rn on warp and register tiles, double-buffered in shared memory";
    static constexpr int waveSize = 32;
    using Fma = RoundedFma;
    using Staging = DoubleBuffered<ReadOnlyLoad>;
};

struct Amd {
    static constexpr const char *family = "amd";
    using Fma = RoundedFma;
    using Staging = DoubleBuffered<PlainLoad>;
    static AMBI_HOST_DEVICE constexpr Schedule schedule(bool, bool, bool) { return {Straight, 1, AtLoopTop}; }
};

struct Cdna : Amd {
    static constexpr const char *summary =
        "a fully unrolled K step of packed FMAs on 64-lane waves, double-buffered in LDS";
    static constexpr int waveSize = 64;
};

struct Rdna : Amd {
    static constexpr const char *summary =
        "a fully unrolled K step of dual-issue FMAs on 32-lane waves, double-buffered in LDS";
    static constexpr int waveSize = 32;
};

} // namespace ambi::gemm
