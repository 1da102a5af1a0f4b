/* What the cost model must know of the launcher's choices. */
#pragma once

#include "arguments.h"

/* That fit in shared memory beside each warp's trays. */
int ambiHopperCountStages(const ambiVariant *variant, int tileM, int rowsOfB, int trays);

/* Whether some tile ends within a box of the result. */
static inline bool ambiHopperCutsBoxes(const ambiProduct *product, int tileN, int elementBytes) {
    return tileN * elementBytes % AMBI_HOPPER_ROW_BYTES != 0 && product->b.rows > tileN;
}
