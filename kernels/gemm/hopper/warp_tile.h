/* The 16 rows of a tile that one consumer warp has, and where its lanes' sums lie in them. */
#pragma once

#include "pipeline.h"

namespace ambi::hopper {

/* `columns` stops at the result's edge. */
struct WarpTile {
    int batch, slice, tileColumn, row, column, columns;
};

AMBI_DEVICE WarpTile tileOfWarp(const ambiHopperArguments &args, const Task &task, int warp) {
    const int column = firstColumnOf(args, task);
    return {task.batch,
            task.slice,
            (int)task.tileColumn,
            firstRowOf(args, task) + warp * warpRows,
            column,
            min((int)args.product.b.rows - column, tilingOf(args).tileN)};
}

/* A lane has, for each 8 columns, two adjacent ones of row lane / 4 and the same of the row 8 below. */
AMBI_DEVICE int rowOfSum(int lane, int i) { return lane / 4 + i / 2 % 2 * 8; }
AMBI_DEVICE int columnOfSum(int lane, int i) { return i / 4 * 8 + lane % 4 * 2 + i % 2; }

} // namespace ambi::hopper
