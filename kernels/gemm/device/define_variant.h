/* Turns a variant's Config into a row of a table of variants: its kernels, and the description that the planner
 * reads. The macros differ in the operands that they have kernels for. */
#pragma once

#include "skeleton.h"

#define AMBI_GEMM_KERNEL(name, Config, form)                                                                           \
    AMBI_DESCRIBE_KERNEL("ambiGemm " #name, OpOf<Config>::threads, ambiProduct,                                        \
                         multiplyTiles<Config, ((form)&AMBI_A_HAS_CONTIGUOUS_K) != 0,                                  \
                                       ((form)&AMBI_B_HAS_CONTIGUOUS_K) != 0, ((form)&AMBI_ALL_ALIGNED) != 0>)

#define AMBI_GEMM_LAYOUTS(name, Config, first)                                                                         \
    AMBI_GEMM_KERNEL(name, Config, first), AMBI_GEMM_KERNEL(name, Config, first + 1),                                  \
        AMBI_GEMM_KERNEL(name, Config, first + 2), AMBI_GEMM_KERNEL(name, Config, first + 3)

// clang-format off
#define AMBI_GEMM_ROW(name, Config, needs, widePieces, ...)                                                            \
    {{#name, Config::family, Config::summary, Config::waveSize,                                                        \
      Config::block.m, Config::block.n, OpOf<Config>::depthInInputs, OpOf<Config>::threads,                            \
      Config::pieces > 1 ? ambiF32 : dataTypeOf<Config::Input>, Config::precision},                                    \
     Config::archs, needs, Config::can, /* widthStep */ 0, Config::speed, &ambiSkeletonKind, widePieces,               \
     dynamicSharedBytes<Config>,                                                                                       \
     {__VA_ARGS__}}
// clang-format on

#define AMBI_GEMM_NO_LAYOUTS                                                                                           \
    {}, {}, {}, {}
#define AMBI_GEMM_ONE_LAYOUT(name, Config)                                                                             \
    AMBI_GEMM_NO_LAYOUTS, {}, {}, {}, AMBI_GEMM_KERNEL(name, Config, AMBI_KERNEL_FORMS - 1)

/* Each layout, element by element and with 16-byte accesses. */
#define AMBI_GEMM_VARIANT(name, Config)                                                                                \
    AMBI_GEMM_ROW(name, Config, 0, nullptr, AMBI_GEMM_LAYOUTS(name, Config, 0),                                        \
                  AMBI_GEMM_LAYOUTS(name, Config, AMBI_ALL_ALIGNED))

/* Each layout, element by element only. */
#define AMBI_GEMM_SCALAR_VARIANT(name, Config)                                                                         \
    AMBI_GEMM_ROW(name, Config, 0, nullptr, AMBI_GEMM_LAYOUTS(name, Config, 0))

/* Each layout, for operands that are aligned. C may have any alignment. */
#define AMBI_GEMM_ALIGNED_VARIANT(name, Config)                                                                        \
    AMBI_GEMM_ROW(name, Config, ambiNeedsAlignedEnds, nullptr, AMBI_GEMM_NO_LAYOUTS,                                   \
                  AMBI_GEMM_LAYOUTS(name, Config, AMBI_ALL_ALIGNED))

/* One kernel, for operands that are aligned and have k contiguous. C may have any alignment. */
#define AMBI_GEMM_MATRIX_VARIANT(name, Config)                                                                         \
    AMBI_GEMM_ROW(name, Config, ambiNeedsAlignedEnds | ambiNeedsContiguousKInA | ambiNeedsContiguousKInB, nullptr,     \
                  AMBI_GEMM_ONE_LAYOUT(name, Config))

/* One kernel, for operands in pieces. */
#define AMBI_GEMM_SPLIT_VARIANT(name, Config, widePieces)                                                              \
    AMBI_GEMM_ROW(name, Config, ambiNeedsPieces, widePieces, AMBI_GEMM_ONE_LAYOUT(name, Config))
