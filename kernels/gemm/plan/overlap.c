#include "overlap.h"

static int64_t spanOf(ambiBlock block) { return (block.rows - 1) * block.pitch + block.length; }

/* Whether any of the `length` bytes from `start` lies in the block. */
static bool runMeets(int64_t start, int64_t length, ambiBlock block) {
    const int64_t lastByte = start + length - 1 - block.start;
    if (lastByte < 0) return false;
    const int64_t row = lastByte / block.pitch < block.rows ? lastByte / block.pitch : block.rows - 1;
    return block.start + row * block.pitch + block.length > start;
}

bool ambiBlocksOverlap(ambiBlock first, ambiBlock second) {
    if (second.start < first.start) {
        const ambiBlock lower = second;
        second = first;
        first = lower;
    }
    const int64_t end = first.start + spanOf(first);
    /* At one pitch, every row of the second block lies in the first's columns as its first row does. */
    const int64_t rows = first.pitch == second.pitch ? 1 : second.rows;
    for (int64_t row = 0; row < rows && second.start + row * second.pitch < end; row++)
        if (runMeets(second.start + row * second.pitch, second.length, first)) return true;
    return false;
}

bool ambiBatchOverlaps(ambiBlock block, int64_t count, int64_t stride) {
    if (count < 2 || stride >= spanOf(block)) return false;
    if (stride < block.length) return true;
    if (count <= block.pitch / stride) return false; /* side by side in the rows of one matrix */
    /* Two blocks meet where a whole number of strides comes within a row's length of a whole number of pitches. The
     * two roles are alike, so the loop takes the shorter. */
    const ambiBlock across = {block.start, count, block.length, stride};
    const ambiBlock fixed = count <= block.rows ? block : across;
    const ambiBlock stepped = count <= block.rows ? across : block;
    for (int64_t step = 1; step < stepped.rows && step * stepped.pitch < spanOf(fixed); step++)
        if (runMeets(block.start + step * stepped.pitch, block.length, fixed)) return true;
    return false;
}
