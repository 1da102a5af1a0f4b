/* A launch, as the scheduler sees it. */
#pragma once

#include <ambi/launch.h>

/* The most shared memory that a block may have on any card that the CPU poses as. */
enum { AMBI_CPU_MAX_SHARED_BYTES = 227 << 10 };

/* Where the blocks of a cooperative launch wait for each other. */
typedef struct {
    _Atomic unsigned arrived, round, returned;
} ambiGridBarrier;

typedef struct {
    ambiKernel kernel;
    dim3 grid, block;
    size_t sharedBytes; /* dynamic */
    int device;
    const void *arguments;
    uint64_t ticket;          /* by which the checker knows the launch */
    ambiGridBarrier *barrier; /* NULL unless the launch is cooperative */
} ambiGrid;

static inline uint64_t ambiCountOf(dim3 size) { return (uint64_t)size.x * size.y * size.z; }

/* How many blocks for each core a grid may count on being resident together. */
int ambiResidentBlocksPerCore(void);

/* Runs every block, on the calling thread and on others. Blocks start in order. */
void ambiRunGrid(ambiGrid grid);
