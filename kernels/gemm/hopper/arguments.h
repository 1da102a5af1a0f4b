/* What the Hopper kernels, their launcher and their cost model share.
 *
 * TMA moves boxes whose rows are 128 bytes, swizzled. An operand's tile is one such box if k is contiguous, and
 * otherwise a square box for each 128 bytes across k. One kernel serves every size of tile: the launcher lays out the
 * stages, and the kernel has a K loop for each width. */
#pragma once

#include "plan/plan.h"
#include "sm90/launch.h"

AMBI_BEGIN_C

enum {
    AMBI_HOPPER_ROW_BYTES = 128,
    AMBI_HOPPER_WARP_ROWS = 16,
    AMBI_HOPPER_CONSUMER_ROWS = 64,
    AMBI_HOPPER_GROUP_THREADS = 128,     /* a consumer's, or the producer's */
    AMBI_HOPPER_STAGE_BYTES = 193 << 10, /* of all stages: what the boxes of C and the barriers leave of 227 KiB */
    AMBI_HOPPER_MAX_STAGES = 16,
    AMBI_HOPPER_HALVED_ROWS = 16, /* a box that two blocks fetch half each has a multiple of this many rows */
};

/* TMA is slow to make zeros past an edge, so a last tile that is short is fetched only so far. */
typedef struct {
    ambiTensorMap whole, last;
    int wholeRows, lastRows; /* that each fetches */
    int lastFirstRow;
    bool passesOnce; /* nothing reads it again while it could still be in the L2 cache */
    bool staggers;   /* its tiles each go through k from a start of their own */
} ambiHopperOperand;

typedef struct {
    ambiHopperOperand a, b;
    /* A tile's last box may be wider than what is left of the tile. `inner` has an axis of tiles, and so stops a box at
     * its tile's edge; `edge` stops it at the result's. */
    ambiTensorMap inner, edge;
    ambiProduct product;
    int stages, stageBytes;
    uint64_t readyFlag; /* stream-K: a value that is new for each call, and so needs no memory cleared */
    bool storesByTma, cutsBoxes;
    bool onlyScales; /* the epilogue is alpha alone */
    bool resultPassesOnce;
} ambiHopperArguments;

extern const ambiVariantKind ambiHopperKind;

/* Whether TMA can write the result, after an epilogue in registers. */
bool ambiHopperStoresByTma(const ambiVariant *variant, const ambiProduct *product);

/* The rows of an operand that a tile of `tileRows` fetches. */
int ambiHopperRowsFetched(const ambiVariant *variant, bool contiguousK, int tileRows, int sharers);

double ambiEstimateHopper(const ambiProduct *product, const ambiPlan *plan, const ambiCard *card);
ambiError_t ambiAddSlicesOnHopper(const ambiProduct *product, const ambiResult *slices, ambiStream_t stream);

AMBI_END_C
