/* Tells the checker which elements of an array a library's call on the CPU uses. */
#pragma once

#include <stdbool.h>

#include <ambi/cores.h>

/* Column-major, and counted in elements. A vector with an increment is one row. */
typedef struct {
    const void *start;
    long long rows, columns, pitch;
    size_t elementBytes;
} Block;

/* Of column j, a band has rows j - above to j + below. */
static inline void visitBand(ambiFootprintVisitor *visit, ambiFootprintUse use, Block block, long long below,
                             long long above) {
    const long long bytes = (long long)block.elementBytes;
    for (long long j = 0; j < block.columns; j++) {
        const long long first = j > above ? j - above : 0, end = j + below < block.rows ? j + below + 1 : block.rows;
        if (first >= end) continue;
        const char *start = (const char *)block.start + (j * block.pitch + first) * bytes;
        visit(&(ambiFootprint){
            .use = use, .start = start, .rowBytes = (size_t)((end - first) * bytes), .rows = 1, .slices = 1});
    }
}

static inline void visitTriangle(ambiFootprintVisitor *visit, ambiFootprintUse use, Block block, bool isUpper,
                                 bool hasDiagonal) {
    const long long toEdge = block.rows + block.columns, toDiagonal = hasDiagonal ? 0 : -1;
    visitBand(visit, use, block, isUpper ? toDiagonal : toEdge, isUpper ? toEdge : toDiagonal);
}

static inline void visitBlock(ambiFootprintVisitor *visit, ambiFootprintUse use, Block block) {
    if (!block.start || block.rows <= 0 || block.columns <= 0) return;
    const bool isPacked = block.pitch == block.rows;
    visit(&(ambiFootprint){.use = use,
                           .start = block.start,
                           .rowBytes = (size_t)(block.rows * (isPacked ? block.columns : 1)) * block.elementBytes,
                           .rows = isPacked ? 1 : (size_t)block.columns,
                           .slices = 1,
                           .rowPitch = block.pitch * (ptrdiff_t)block.elementBytes});
}

static inline void visitArray(ambiFootprintVisitor *visit, ambiFootprintUse use, const void *start, long long length,
                              size_t elementBytes) {
    visitBlock(visit, use, (Block){start, length, 1, length, elementBytes});
}
