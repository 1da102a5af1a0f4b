/* What the Hopper kernels and their launcher share.
 *
 * TMA moves boxes whose rows are 128 bytes, swizzled. An operand's tile is one such box if k is contiguous, and
 * otherwise a square box for each 128 bytes of lines. */
#pragma once

#include <cuda.h>

#include "variant.h"

AMBI_BEGIN_C

enum { AMBI_HOPPER_ROW_BYTES = 128, AMBI_HOPPER_WARP_ROWS = 16 };

/* TMA is slow to make zeros past an edge, so a last tile that is short is fetched only so far. */
typedef struct {
    CUtensorMap whole, last;
    int lastFirstLine, lastLines;
} ambiHopperOperand;

typedef struct {
    ambiHopperOperand a, b;
    CUtensorMap c;
    ambiProduct product;
    /* A cluster is one block, or two side by side that each fetch half of the tile that they share. */
    unsigned clusterM, clusterN;
    unsigned tilesM, tilesN, tasks; /* counting a cluster's tiles as one; a task is a part of K of one such */
    bool storesByTma;
    bool streamsB, streamsC; /* nothing reads them again while they could still be in the L2 cache */
} ambiHopperArguments;

ambiError_t ambiLaunchHopper(const ambiVariant *variant, const ambiProduct *product, ambiStream_t stream);
ambiError_t ambiAddPartsOnHopper(const ambiProduct *product, const ambiResult *parts, ambiStream_t stream);

AMBI_END_C
