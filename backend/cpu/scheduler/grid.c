#include "grid.h"

#include "block.h"
#include "fault.h"
#include "pool.h"
#include "signals.h"

/* A resident block is a host thread, with a stack for each of its own threads. */
enum { PROMISED_BLOCKS = 32, MAX_RESIDENT_BLOCKS = 1024, MAX_RESIDENT_THREADS = 1 << 17 };

int ambiResidentBlocksPerCore(void) { return (PROMISED_BLOCKS + ambiCoreCount() - 1) / ambiCoreCount(); }

/* Past the promise, since programs written for one card assume its number. */
static int mostResidentBlocks(dim3 block) {
    const int promised = ambiResidentBlocksPerCore() * ambiCoreCount();
    const int affordable = (int)(MAX_RESIDENT_THREADS / ambiCountOf(block));
    const int most = affordable < MAX_RESIDENT_BLOCKS ? affordable : MAX_RESIDENT_BLOCKS;
    return most > promised ? most : promised;
}

static void runBlocks(ambiItems *blocks, const void *data) {
    const ambiGrid *grid = data;
    ambiCatchKernelSignals();
    for (ambiItemRange range; ambiClaimItems(blocks, &range);) {
        while (range.first < range.end && !ambiHasFaulted()) {
            range.first = ambiRunBlocks(grid, range);
            if (grid->barrier) grid->barrier->returned++;
        }
    }
    ambiLeaveGrid();
}

void ambiRunGrid(ambiGrid grid) {
    ambiGridBarrier barrier = {0};
    if (grid.kernel.backend.cooperative) grid.barrier = &barrier;
    ambiSpreadItems(ambiCountOf(grid.grid), mostResidentBlocks(grid.block), runBlocks, &grid);
}
