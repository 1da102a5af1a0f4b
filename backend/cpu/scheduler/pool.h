/* Spreads numbered items, such as a grid's blocks, over the cores. Items start in order. There is a thread for each
 * core, and more join while every item that has started is waiting, since they may wait for one that has not. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* The cores that this process may use. */
int ambiCoreCount(void);

typedef struct ambiItems ambiItems;

typedef struct {
    uint64_t first, end;
} ambiItemRange;

/* One thread's part: it claims items and runs them, until it gets none. */
typedef void (*ambiShareFunction)(ambiItems *items, const void *data);

/* Returns when all the items have run. The caller takes a share, so work in different streams always advances
 * together. `mostThreads` bounds how many join. */
void ambiSpreadItems(uint64_t count, int mostThreads, ambiShareFunction share, const void *data);

/* False if there are none for the calling thread, or the device has faulted. */
bool ambiClaimItems(ambiItems *items, ambiItemRange *range);

/* The calling thread's item waits for other work, so it gives up its core; and it has stopped waiting. */
void ambiItemStalls(void);
void ambiItemResumes(void);
