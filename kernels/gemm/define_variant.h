/* Turns a variant's Config into its eight kernels and the description that the planner reads. */
#pragma once

#include "skeleton.h"

#define AMBI_GEMM_KERNEL(name, Config, ...)                                                                            \
    AMBI_DESCRIBE_KERNEL("ambiGemm " #name, FmaOp<Config>::threads, ambiGemmArguments,                                 \
                         multiplyTiles<Config, __VA_ARGS__>)

#define AMBI_GEMM_PAIR(name, Config, ...)                                                                              \
    { AMBI_GEMM_KERNEL(name, Config, __VA_ARGS__, false), AMBI_GEMM_KERNEL(name, Config, __VA_ARGS__, true) }

#define AMBI_GEMM_VARIANT(name, Config)                                                                                \
    extern "C" const ambiGemmKernels ambiGemm_##name = {                                                               \
        {#name, Config::family, Config::summary, Config::waveSize, Config::block.m, Config::block.n, Config::block.k,  \
         FmaOp<Config>::threads},                                                                                      \
        Config::blocksPerUnit,                                                                                         \
        Config::speed,                                                                                                 \
        2 * sizeof(Stage<Config>),                                                                                     \
        {{AMBI_GEMM_PAIR(name, Config, false, false), AMBI_GEMM_PAIR(name, Config, false, true)},                      \
         {AMBI_GEMM_PAIR(name, Config, true, false), AMBI_GEMM_PAIR(name, Config, true, true)}}}
