/* Reads a warp's 16 rows of a TF32 operand into registers, from a stage in which k is not contiguous. A box is then 32
 * values of k by the 32 rows of two warps. */
#pragma once

#include "pipeline.h"
#include "sm90/wgmma.h"

namespace ambi::hopper {

class FragmentReader {
    static constexpr int side = rowBytes / sizeof(unsigned), stepDepth = side / stageSteps;
    int places[4]; /* of the first step's values, in words from the start of the stage */
    bool swaps;
    unsigned loaded[stageSteps][4] = {};

  public:
    /* The swizzle puts two adjacent values of k in the same banks, so odd lanes read their later pair first. */
    AMBI_DEVICE explicit FragmentReader(int warp) {
        const int lane = laneFromHere(), box = warp / 2;
        swaps = lane % 2;
        AMBI_UNROLL
        for (int i = 0; i < 4; i++) {
            const int row = warp % 2 * warpRows + i % 2 * 8 + lane / 4;
            const int k = (i / 2 ^ swaps) * 4 + lane % 4;
            places[i] = side * (side * box + k) + (row ^ k * 4);
        }
    }

    AMBI_DEVICE void load(const char *stage) {
        AMBI_UNROLL
        for (int n = 0; n < 4 * stageSteps; n++)
            loaded[n / 4][n % 4] =
                (reinterpret_cast<const unsigned *>(stage) + places[n % 4])[n / 4 * stepDepth * side];
    }

    /* A lane gets row lane / 4 and the row 8 below at the step's k = lane % 4, and then both at k + 4. */
    AMBI_DEVICE void take(unsigned (&fragment)[4], int step) const {
        AMBI_UNROLL
        for (int i = 0; i < 4; i++) fragment[i] = swaps ? loaded[step][i ^ 2] : loaded[step][i];
        pin<8>(fragment);
    }
};

} // namespace ambi::hopper
