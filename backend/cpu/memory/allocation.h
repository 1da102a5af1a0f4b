/* A graph that allocates gives the same address on each launch, so the memory lasts until the program has freed
 * it and no graph holds it. */
#pragma once

void ambiHoldAllocation(void *pointer);
void ambiDropAllocation(void *pointer);
