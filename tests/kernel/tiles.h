/* Kernels that check <ambi/tile.h>. Each takes one wave. */
#pragma once

#include "support/verdict.h"

DECLARE_CHECKS(checkNativeTiles);
DECLARE_CHECKS(checkShuffleTiles);
DECLARE_CHECKS(checkEveryLayoutPresent);
DECLARE_CHECKS(checkWrongLaneMapsFail);
DECLARE_CHECKS(checkModelsAgainstInstructions);
