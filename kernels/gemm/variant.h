/* What the planner knows of a variant, and how it is launched. */
#pragma once

#include <ambi/launch.h>

#include "product.h"

AMBI_BEGIN_C

/* The operands that a variant's kernels can read. The rest are packed first, unless that is ruled out. */
typedef enum {
    ambiReadsAnything,
    ambiReadsAligned,     /* runs that start and end aligned */
    ambiReadsAlignedK,    /* the same, with k contiguous */
    ambiReadsStarts,      /* runs that start aligned; sizes below 2^30 */
    ambiReadsStartsAndKB, /* the same, with k contiguous in B; the product may be transposed to make it so */
    ambiReadsSplit,       /* always packed */
    ambiReadsVector,      /* one row or column times an aligned matrix; never packed */
    ambiReadsInts,        /* anything whose sizes fit an int; never packed or split along K */
} ambiReads;

/* Figures for the planner's model, for one unit (an SM or a compute unit). */
typedef struct {
    int blocksPerUnit;
    float fmasPerCycle; /* in a long K loop on a full unit, if fetching took no time */
    int turnCycles;     /* the least that a turn of the K loop takes, waiting for memory */
    int rampDepth;      /* a block's start and its stores cost as much as this many steps of k */
    bool pairsBlocks;   /* two blocks fetch one operand's tile between them */
} ambiVariantSpeed;

/* Never written, but not const: HIP would copy a const one, with its host functions, to the device. */
typedef struct ambiVariant {
    ambiGemmVariant about;
    const char *archs; /* prefixes of ambiDeviceProp's arch, separated by spaces; NULL for any */
    ambiReads reads;
    ambiVariantSpeed speed;
    ambiError_t (*launch)(const struct ambiVariant *variant, const ambiProduct *product, ambiStream_t stream);
    ambiError_t (*addParts)(const ambiProduct *product, const ambiResult *parts, ambiStream_t stream);
    size_t sharedBytes;
    /* By 1 if k is contiguous in A, 2 if it is in B, and 4 if all three matrices allow 16-byte accesses. Where
     * the last makes no difference, the upper four are left empty. */
    ambiKernel kernels[8];
} ambiVariant;

/* A block for each tile of C in the grid's x, with the product as the kernel's argument. */
ambiError_t ambiLaunchTiles(const ambiVariant *variant, const ambiProduct *product, ambiStream_t stream);

/* Every family has this one. Given ranges, it computes only the lines that splitting could not hold. */
extern ambiVariant ambiGemm_fused_f32;

static inline const ambiVariant *ambiVariantAt(int index) { return (const ambiVariant *)ambiGemmGetVariant(index); }

AMBI_END_C
