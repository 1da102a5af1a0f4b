/* Launches the kernels of split FP64. */
#include <ambi/launch.h>

#include "choice.h"
#include "convert.h"
#include "rows.h"

using namespace ambi::gemm;

ambiError_t ambiScaleRows(const ambiProduct *product, ambiResidueGuard guard, void *scratch, ambiStream_t stream) {
    constexpr int leastSliceLength = 4 * AMBI_PATCH_K, mostSlices = 256;
    const int64_t k = product->k, sliceLength = ambiRoundUp(ambiDivideUp(k, mostSlices), leastSliceLength);
    for (int which = 0; which < 2; which++) {
        const ambiOperand operand = which == 0 ? product->a : product->b;
        const SlicedSums sums = {(RowSums *)scratch, operand.rows, sliceLength, (unsigned)ambiDivideUp(k, sliceLength)};
        const auto blocks = (unsigned)ambiDivideUp(operand.rows, AMBI_PATCH_ROWS) * sums.slices;
        AMBI_TRY(ambiLaunch<sumRowSlices>(blocks, patchThreads, 0, stream, operand, k, sums));
        AMBI_TRY(ambiLaunch<scaleRows>((unsigned)ambiDivideUp(operand.rows, rowThreads), rowThreads, 0, stream, sums,
                                       guard, which));
    }
    return ambiLaunch<judgeByNorms>(1, 1, 0, stream, guard);
}

ambiError_t ambiMakeMagnitudes(ambiPanel panel, ambiResidueGuard guard, ambiStream_t stream) {
    return ambiLaunch<makeMagnitudes>(patchesOf(panel), patchThreads, 0, stream, panel, guard.state);
}

ambiError_t ambiChooseModuli(ambiResidueGuard guard, ambiMatrix magnitudes, ambiStream_t stream) {
    const unsigned tiles = (unsigned)guard.tilesM * (unsigned)guard.tilesN;
    AMBI_TRY(ambiLaunch<judgeTiles>(tiles, judgingThreads, 0, stream, guard, magnitudes));
    return ambiLaunch<chooseModuli>((unsigned)ambiDivideUp(tiles, judgingThreads), judgingThreads, 0, stream, guard);
}

ambiError_t ambiMakeResidues(ambiPanel panel, ambiResidueGuard guard, ambiStream_t stream) {
    return ambiLaunch<makeResidues>(patchesOf(panel), patchThreads, 0, stream, panel, &guard.state->chosen);
}

ambiError_t ambiRebuild(const ambiProduct *product, const ambiPanel panels[2], ambiMatrix residues,
                        ambiResidueGuard guard, ambiStream_t stream) {
    const ambiPanel &a = panels[0], &b = panels[1];
    const auto across = (unsigned)ambiDivideUp(b.endRow - b.firstRow, rebuiltColumns);
    const auto down = (unsigned)ambiDivideUp(a.endRow - a.firstRow, rebuiltRows);
    const Rebuilding job = {residues, a.firstRow, b.firstRow, a.endRow, b.endRow, across};
    return ambiLaunch<rebuild>(across * down, rebuildingThreads, 0, stream, *product, job, guard);
}
