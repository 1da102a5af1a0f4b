/* Spreads a grid's blocks over the cores. Blocks start in order, so one may wait for an earlier one. */
#pragma once

#include "block.h"

/* The cores that this process may use. */
int ambiCoreCount(void);

/* The caller runs blocks too, so grids in different streams always advance together. */
void ambiRunGrid(const ambiGrid *grid);
