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
    AMBI_HOPPER_GROUP_THREADS = 128, /* a consumer's, or those that serve the consumers */
    AMBI_HOPPER_SWIZZLED_ROWS = 8,   /* whatever TMA fetches starts on a whole group of them */
    AMBI_HOPPER_MAX_STAGES = 16,
    AMBI_HOPPER_TRAY_BYTES = 4 << 10,    /* two boxes of a warp's rows of C, which leave together */
    AMBI_HOPPER_CONTROL_BYTES = 2 << 10, /* of shared memory: the barriers, the tasks, and room to align the stages */
};

/* TMA is slow to make zeros past an edge, so a last tile that is short is fetched only so far. */
typedef struct {
    ambiTensorMap whole, last;
    int wholeRows, lastRows; /* that each fetches */
    int lastFirstRow;
    bool passesOnce; /* nothing reads it again while it could still be in the L2 cache */
    int earlyKTiles; /* that are fetched into the L2 cache while the kernel before this one ends */
} ambiHopperOperand;

/* How a tile leaves the registers, from the fastest way to the most general. */
typedef enum {
    ambiStoreBoxes,    /* by TMA */
    ambiStoreRuns,     /* by the warp, a long run of a row at a time, at any alignment */
    ambiStoreElements, /* by device/epilogue.h */
} ambiStorePath;

typedef struct {
    ambiHopperOperand a, b;
    /* A tile's last box may be wider than what is left of the tile. `inner` has an axis of tiles, and so stops a box at
     * its tile's edge; `edge` stops it at the result's. */
    ambiTensorMap inner, edge;
    ambiProduct product;
    int stages, stageBytes;
    int trays;          /* of each consumer warp, after the stages: 1 or 2 */
    uint64_t readyFlag; /* stream-K: a value that is new for each call, and so needs no memory cleared */
    ambiStorePath storePath;
    bool cutsBoxes;
    bool onlyScales;  /* the epilogue is alpha alone */
    bool scalesFirst; /* and alpha is not 1 */
    bool readsTiles;  /* it reads C or `aux` */
    bool prefetches;  /* it reads those, a bias or scales */
    bool resultPassesOnce;
} ambiHopperArguments;

extern const ambiVariantKind ambiHopperKind;

ambiStorePath ambiHopperStorePath(const ambiVariant *variant, const ambiProduct *product);

/* The rows of an operand that a tile of `tileRows` fetches. */
int ambiHopperRowsFetched(const ambiVariant *variant, bool contiguousK, int tileRows, int sharers);

double ambiEstimateHopper(const ambiProduct *product, const ambiPlan *plan, const ambiCard *card);
ambiError_t ambiPackOperandsOnHopper(const ambiProduct *product, const ambiOperand packed[2], ambiStream_t stream);
ambiError_t ambiAddSlicesOnHopper(const ambiProduct *product, const ambiResult *slices, ambiStream_t stream);

AMBI_END_C
