/* How the blocks of a variant that pairs them share an operand's tile. */
#pragma once

#include <math.h>

#include "product.h"

typedef struct {
    bool sharesA, sharesB;
} ambiPairing;

/* Pairs share the larger tile if they can, but never at the price of another round. Layers are batches times parts. */
static inline ambiPairing ambiPairBlocks(const ambiGemmVariant *tile, double tilesM, double tilesN, double layers,
                                         int units) {
    const double room = ceil(tilesM * tilesN * layers / units) * floor(units / 2.0);
    const bool canShareB = tilesM > 1 && ceil(tilesM / 2) * tilesN * layers <= room;
    const bool canShareA = tilesN > 1 && ceil(tilesN / 2) * tilesM * layers <= room;
    const bool sharesB = canShareB && (!canShareA || tile->tileN >= tile->tileM);
    return (ambiPairing){canShareA && !sharesB, sharesB};
}
