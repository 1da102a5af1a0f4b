/* Spreads a grid's blocks over the cores. Blocks start in order, so one may wait for an earlier one. */
#pragma once

#include "block.h"

/* The cores that this process may use. */
int ambiCoreCount(void);

typedef struct ambiItems ambiItems;

typedef struct {
    uint64_t first, end;
} ambiItemRange;

/* Calls `share` on as many cores as are free, the caller's included, and returns when each call has returned. */
void ambiSpreadItems(uint64_t count, void (*share)(ambiItems *items, const void *data), const void *data);
/* For `share`: the next items that no core has taken. False if there are none, or the device has faulted. */
bool ambiClaimItems(ambiItems *items, ambiItemRange *range);

/* The caller runs blocks too, so grids in different streams always advance together. */
void ambiRunGrid(const ambiGrid *grid);
