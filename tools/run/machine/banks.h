/* A model of LDS bank conflicts. */
#pragma once

#include "isa/instruction.h"

/* The cycles that an access takes beyond those that it would with no conflict. `addresses` are in bytes. */
unsigned conflictCycles(const Target *target, const uint32_t addresses[MAX_LANES], uint64_t lanes, unsigned bytes,
                        bool writes);
