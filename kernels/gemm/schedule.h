/* How a product's work is shared among blocks. The planner chooses an ambiTiling, plan/run.c works out its
 * counts, and device/scheduler.h hands each block its tasks from them.
 *
 * C is cut into tiles, and k into k-tiles of a variant's tileK. A worker is one block, or a cluster of two or four
 * neighbours that share their operands' tiles by multicast; their tiles of C are then counted as one. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    ambiWholeTiles,    /* a worker takes all of a tile's k */
    ambiSplitK,        /* each slice of k has a result of its own in the workspace, and a second kernel adds them */
    ambiClusterSplitK, /* a cluster's blocks take a slice each, and add them through each other's shared memory */
    ambiStreamK,       /* whole tiles, but the k-tiles of the last, part-empty round are shared out evenly */
} ambiPolicy;

typedef struct {
    ambiPolicy policy;
    int tileM, tileN;
    int slices;             /* of k, none of them empty; 1 unless the policy splits k */
    int clusterM, clusterN; /* the blocks of a worker along m and n: 1, 2 or 4, and at most 4 together */
    int streamWorkers;      /* stream-K: the workers that share the last round */
} ambiTiling;

typedef struct {
    ambiTiling tiling;
    unsigned tilesM, tilesN; /* of one product of the batch */
    int kTiles;
    unsigned workers;       /* that run at once, in a persistent grid */
    unsigned tasks;         /* tiles times slices over the whole batch, without the streamed tiles */
    unsigned streamedTiles; /* the last ones */
    unsigned chiplets;      /* as in ambiCard */
} ambiSchedule;
