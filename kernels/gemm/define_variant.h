/* Turns a variant's Config into its kernels and the description that the planner reads. */
#pragma once

#include "skeleton.h"
#include "variant.h"

#define AMBI_GEMM_KERNEL(name, Config, form)                                                                           \
    AMBI_DESCRIBE_KERNEL("ambiGemm " #name, OpOf<Config>::threads, ambiProduct,                                        \
                         multiplyTiles<Config, ((form)&1) != 0, ((form)&2) != 0, ((form)&4) != 0>)

#define AMBI_GEMM_LAYOUTS(name, Config, first)                                                                         \
    AMBI_GEMM_KERNEL(name, Config, first), AMBI_GEMM_KERNEL(name, Config, first + 1),                                  \
        AMBI_GEMM_KERNEL(name, Config, first + 2), AMBI_GEMM_KERNEL(name, Config, first + 3)

#define AMBI_GEMM_DEFINE(name, Config, reads, ...)                                                                     \
    extern "C" ambiVariant ambiGemm_##name;                                                                            \
    ambiVariant ambiGemm_##name = {{#name, Config::family, Config::summary, Config::waveSize, Config::block.m,         \
                                    Config::block.n, OpOf<Config>::depthInInputs, OpOf<Config>::threads,               \
                                    Config::role == Role::Unscales ? ambiF32 : dataTypeOf<Config::Input>,              \
                                    Config::precision},                                                                \
                                   Config::archs,                                                                      \
                                   reads,                                                                              \
                                   Config::speed,                                                                      \
                                   ambiLaunchTiles,                                                                    \
                                   ambiAddParts,                                                                       \
                                   Config::Staging::stages * sizeof(StageOf<Config, false, false>),                    \
                                   {__VA_ARGS__}}

/* Each layout, element by element and with 16-byte accesses. */
#define AMBI_GEMM_VARIANT(name, Config)                                                                                \
    AMBI_GEMM_DEFINE(name, Config, ambiReadsAnything, AMBI_GEMM_LAYOUTS(name, Config, 0),                              \
                     AMBI_GEMM_LAYOUTS(name, Config, 4))

/* Each layout, element by element only. */
#define AMBI_GEMM_SCALAR_VARIANT(name, Config)                                                                         \
    AMBI_GEMM_DEFINE(name, Config, ambiReadsAnything, AMBI_GEMM_LAYOUTS(name, Config, 0))

/* Each layout, for operands that are aligned. C may have any alignment. */
#define AMBI_GEMM_ALIGNED_VARIANT(name, Config)                                                                        \
    AMBI_GEMM_DEFINE(name, Config, ambiReadsAligned, AMBI_GEMM_LAYOUTS(name, Config, 4))

/* One kernel, for operands that are aligned and have k contiguous. C may have any alignment. */
#define AMBI_GEMM_MATRIX_VARIANT(name, Config)                                                                         \
    AMBI_GEMM_DEFINE(name, Config, Config::role == Role::Unscales ? ambiReadsSplit : ambiReadsAlignedK, {}, {}, {},    \
                     AMBI_GEMM_KERNEL(name, Config, 7))
