/* What the planner knows of a card. It takes one as an argument, so it can plan for a card that is not there. */
#pragma once

#include "variant.h"

AMBI_BEGIN_C

/* The cost model's figures for an architecture. Times are in a unit's cycles, and rates are for each unit, with all
 * units at work. */
typedef struct {
    const char *archs; /* as in ambiVariant */
    double cacheBytesPerCycle, memoryBytesPerCycle;
    double sliceBytesPerCycle; /* counting a slice's result once, though it is written and read back */
    double sliceCycles;        /* for each slice, however small */
    double loneBytesPerCycle;  /* the most that one unit can draw from memory */
    double cachedBytes;        /* operands past this come from memory */
    double memoryLatency;      /* how many times longer a k-tile then waits */
    double offLineCost;        /* of fetching runs that start off the cache's lines, beside those that do not */
    double offSectorCost;      /* the same, where every other run starts in the middle of a sector */
    double scalarStoreCost;    /* of a block's ramp where C takes no wide stores, beside where it does */
    double loneBlockRate;      /* the share of a full unit's rate that a nearly empty one reaches */
    bool keepsPairs; /* where a unit holds two blocks they end together, so it gets two more while others get none */
    double kernelCycles;    /* for each launch past the first */
    double workspaceCycles; /* for allocating one */
    double guardCycles;     /* for the small kernels round a split product */
} ambiCostModel;

typedef struct ambiCard {
    char arch[32], matrixInstruction[16];
    int units, waveSize;
    int chiplets;     /* each has an L2 cache of its own, and they take a grid's blocks in turn */
    bool emulates;    /* the CPU runs every variant that is built in */
    bool fitsModel;   /* the cost model's figures were measured on its like */
    int slowFp64Rate; /* FMAs in a unit's cycle, on a card with little FP64; otherwise 0 */
    const ambiCostModel *model;
    const struct ambiCorrections *corrections; /* of the model, by the user's tuning file; or NULL */
} ambiCard;

ambiCard ambiMakeCard(const char *arch, const char *matrixInstruction, int units, int waveSize);

/* The current device's. It stays valid until this thread asks for another's. */
ambiError_t ambiDescribeCard(const ambiCard **card);

bool ambiRunsOn(const ambiVariant *variant, const ambiCard *card);

AMBI_END_C
