/* Hands out the tiles and ranges of k that an ambiSchedule describes: to a grid that has a block for each, or to
 * persistent workers. */
#pragma once

#include "numbers.h"

namespace ambi::gemm {

/* What becomes of a task's sums. */
enum class Share {
    Whole,       /* they are its tile's, or its slice's, result */
    Contributes, /* stream-K: they go to the workspace, for the worker that has the tile's last k-tile */
    Finishes,    /* stream-K: with the contributions of the workers before this one, they are the result */
};

struct Task {
    unsigned tileRow, tileColumn; /* in tiles of one block */
    int batch, slice;
    int firstKTile, kTiles, kTileStep;
    Share share = Share::Whole;
    unsigned firstContributor = 0;
};

/* Tiles are numbered down bands of 2^bandShift rows, so that those running together share operands in the L2 cache. The
 * result's x is the column. */
AMBI_DEVICE uint2 placeOfTile(unsigned number, const ambiSchedule &schedule, int bandShift) {
    const unsigned firstRow = number / schedule.tilesN >> bandShift << bandShift;
    const unsigned rows = least(1u << bandShift, schedule.tilesM - firstRow);
    const unsigned inBand = number - firstRow * schedule.tilesN;
    return make_uint2(inBand / rows, firstRow + inBand % rows);
}

/* Chiplets take blocks in turn. This gives each a run of adjacent tiles, whose operands then share its L2 cache. */
AMBI_DEVICE unsigned tileByChiplet(const ambiSchedule &schedule) {
    const unsigned chiplet = blockIdx.x % schedule.chiplets, turn = blockIdx.x / schedule.chiplets;
    const unsigned shortRun = gridDim.x / schedule.chiplets, longRuns = gridDim.x % schedule.chiplets;
    return chiplet * shortRun + least(chiplet, longRuns) + turn;
}

/* The grid is ambiLaunchTiles's. A slice is a run of adjacent k-tiles. */
template <bool byChiplet = false> AMBI_DEVICE Task taskOfBlock(const ambiSchedule &schedule) {
    constexpr int bandShift = 3;
    const uint2 place = placeOfTile(byChiplet ? tileByChiplet(schedule) : blockIdx.x, schedule, bandShift);
    const int sliceKTiles = (int)((unsigned)(schedule.kTiles - 1) / gridDim.y) + 1;
    const int firstKTile = (int)blockIdx.y * sliceKTiles;
    const int kTiles = least(sliceKTiles, schedule.kTiles - firstKTile);
    return {place.y, place.x, (int)blockIdx.z, (int)blockIdx.y, firstKTile, kTiles, 1};
}

/* The logarithm of 1, 2 or 4. */
AMBI_DEVICE int shiftOf(int blocks) { return blocks >> 1; }

AMBI_DEVICE int blocksOfWorker(const ambiTiling &tiling) { return tiling.clusterM * tiling.clusterN; }
AMBI_DEVICE unsigned workerOf(const ambiTiling &tiling, unsigned block) {
    return block >> shiftOf(blocksOfWorker(tiling));
}

/* A worker's blocks are numbered down its columns. The result's x is the column. */
AMBI_DEVICE uint2 placeInWorker(const ambiTiling &tiling, unsigned block) {
    return make_uint2(block >> shiftOf(tiling.clusterM) & (tiling.clusterN - 1), block & (tiling.clusterM - 1));
}

/* One persistent block's tasks. Whole rounds come first, in which workers move through k together and so share their
 * operands in the L2 cache. Under stream-K each worker then takes an equal run of the last round's k-tiles:
 *
 *     tile     0 . . . . . . . 1 . . . . . . . 2 . . . . . . .
 *     worker   0 0 0 0 0 0 1 1 1 1 1 1 2 2 2 2 2 2 3 3 3 3 3 3
 *
 * A run that spans two tiles does the later one first. So a worker waits only at its very end, and only for workers
 * before it, which have started and which contribute without waiting. */
class PersistentTasks {
    const ambiSchedule &schedule;
    uint2 member;
    unsigned next;
    int streamBegin = 0, streamEnd = 0; /* what is left of the run, in k-tiles from the last round's start */

    AMBI_DEVICE void placeTile(Task &task, unsigned tile) const {
        constexpr int bandShift = 4; /* a band is 16 blocks high */
        const ambiTiling &tiling = schedule.tiling;
        const unsigned tilesOfProduct = schedule.tilesM * schedule.tilesN;
        task.batch = tile < tilesOfProduct ? 0 : (int)(tile / tilesOfProduct);
        const uint2 place =
            placeOfTile(tile - task.batch * tilesOfProduct, schedule, bandShift - shiftOf(tiling.clusterM));
        task.tileRow = place.y * tiling.clusterM + member.y;
        task.tileColumn = place.x * tiling.clusterN + member.x;
    }

    /* This and takeEndOfRun fill in the task's part of k, and return its tile. Slices take the k-tiles in rotation, so
     * that blocks running together read neighbouring memory. */
    AMBI_DEVICE unsigned takeSlice(Task &task, unsigned number) const {
        const unsigned slices = (unsigned)schedule.tiling.slices;
        task.slice = task.firstKTile = (int)(number % slices);
        task.kTiles = (int)((unsigned)(schedule.kTiles - task.slice - 1) / slices) + 1;
        task.kTileStep = (int)slices;
        return number / slices;
    }

    /* The planner streams no k so long that this could overflow. */
    AMBI_DEVICE int startOfRun(unsigned streamWorker) const {
        return (int)(streamWorker * schedule.streamedTiles * schedule.kTiles / schedule.tiling.streamWorkers);
    }

    AMBI_DEVICE unsigned takeEndOfRun(Task &task) {
        unsigned tile = worker * schedule.streamedTiles / (unsigned)schedule.tiling.streamWorkers;
        if ((int)(tile + 1) * schedule.kTiles < streamEnd) tile++;
        const int tileStart = (int)tile * schedule.kTiles;
        const int begin = streamBegin > tileStart ? streamBegin : tileStart;
        task.firstKTile = begin - tileStart;
        task.kTiles = streamEnd - begin;
        if (streamEnd < tileStart + schedule.kTiles) {
            task.share = Share::Contributes;
        } else if (begin > tileStart) {
            task.share = Share::Finishes;
            task.firstContributor = worker - 1;
            while (startOfRun(task.firstContributor) > tileStart) task.firstContributor--;
        }
        streamEnd = begin;
        return schedule.tasks + tile;
    }

  public:
    unsigned worker;

    AMBI_DEVICE PersistentTasks(const ambiSchedule &whole, unsigned block)
        : schedule(whole), member(placeInWorker(whole.tiling, block)) {
        next = worker = workerOf(schedule.tiling, block);
        if (schedule.streamedTiles && worker < (unsigned)schedule.tiling.streamWorkers) {
            streamBegin = startOfRun(worker);
            streamEnd = startOfRun(worker + 1);
        }
    }

    /* False once there are no more. */
    AMBI_DEVICE bool take(Task &task) {
        task = {0, 0, 0, 0, 0, schedule.kTiles, 1};
        unsigned tile = next;
        if (next < schedule.tasks) {
            if (schedule.tiling.slices > 1) tile = takeSlice(task, next);
            next += schedule.workers;
        } else if (streamEnd > streamBegin) {
            tile = takeEndOfRun(task);
        } else {
            return false;
        }
        placeTile(task, tile);
        return true;
    }
};

} // namespace ambi::gemm
