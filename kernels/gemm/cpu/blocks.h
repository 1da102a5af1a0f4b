/* The `cpu` family: a matmul in plain host code, after Goto and van de Geijn. C is cut into blocks, and a core takes
 * one block at a time, with packed panels of its own:
 *
 *     for each k-tile                         pack B's columns of the block       stays in L3
 *         for each band of the block's rows   pack A's rows of the band           stays in L2
 *             for each panel of B                                                 stays in L1
 *                 for each panel of A         the micro-kernel adds to a tile     in registers
 *
 * Between k-tiles the sums wait unrounded in the core's scratch memory, so each is one chain of multiply-adds in the
 * order of k, whatever the blocks and the number of cores. */
#pragma once

#include "variant.h"

AMBI_BEGIN_C

enum { AMBI_CPU_BAND_ROWS = 96 }; /* a multiple of each micro-kernel's rows */

typedef struct {
    int blockRows, blockColumns; /* multiples of the micro-kernel's */
    int64_t blocksM, blocksN;
} ambiCpuCut;

/* The argument of each block. The blocks are numbered by column, then row, then slice of k, then product. */
typedef struct {
    ambiProduct product;
    ambiCpuCut cut;
    int64_t sliceLength;           /* values of k */
    int depth;                     /* of a k-tile */
    size_t startOfA, startOfTiles; /* in bytes of the scratch memory, which begins with B's panels */
} ambiCpuBlocks;

/* A variant's `kind` points to one of these. */
typedef struct {
    ambiVariantKind kind;
    int tileRows, tileColumns; /* the micro-kernel's */
    void (*multiplyBlock)(const void *blocks, size_t number, void *scratch);
} ambiCpuKind;

bool ambiAcceptsCpuBlocks(const ambiVariant *variant, const ambiProduct *product);
ambiError_t ambiLaunchCpuBlocks(const ambiVariant *variant, const ambiProduct *product, ambiStream_t stream);
double ambiEstimateCpuBlocks(const ambiProduct *product, const struct ambiPlan *plan, const struct ambiCard *card);

/* x86.c. These must not be compiled for the instructions that they test for. */
bool ambiHasAvx2(void);
bool ambiHasAvx512(void);

AMBI_END_C
