/* Whether matrices share memory. They may interleave, as blocks of one larger matrix do, and still share none. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* `rows` runs of `length` bytes, `pitch` apart, from `start`. The pitch is at least the length, which is not 0. */
typedef struct {
    int64_t start, rows, length, pitch;
} ambiBlock;

bool ambiBlocksOverlap(ambiBlock first, ambiBlock second);

/* Whether any two of `count` such blocks do, each `stride` bytes after the one before. */
bool ambiBatchOverlaps(ambiBlock block, int64_t count, int64_t stride);
