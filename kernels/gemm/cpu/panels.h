/* Packs rows of an operand as the micro-kernel reads them, widened to the type of the sums. A panel has `width` rows,
 * with their values for one step of k adjacent. The panels follow each other, and zeros fill the last. */
#pragma once

#include "device/numbers.h"

namespace ambi::gemm::cpu {

template <int width, class Sum, class T>
AMBI_DEVICE void packWholePanels(Sum *__restrict to, const T *__restrict from, const ambiOperand &operand, int panels,
                                 int depth) {
    const int64_t pitch = operand.pitch;
    if (operand.contiguousK) {
        for (int panel = 0; panel < panels; panel++, from += width * pitch, to += width * depth)
            for (int step = 0; step < depth; step++)
#pragma GCC unroll 32
                for (int row = 0; row < width; row++) to[step * width + row] = (Sum)from[row * pitch + step];
        return;
    }
    /* A few runs of the operand at a time, each from end to end, which the hardware's prefetchers can follow. */
    constexpr int runsAtOnce = 8;
    for (int first = 0; first < depth; first += runsAtOnce)
        for (int panel = 0; panel < panels; panel++)
            for (int step = first; step < least(first + runsAtOnce, depth); step++)
                for (int row = 0; row < width; row++)
                    to[(panel * depth + step) * width + row] = (Sum)from[step * pitch + panel * width + row];
}

/* `values` are one product's. */
template <int width, class Sum, class T>
AMBI_DEVICE void packPanels(Sum *to, const T *values, const ambiOperand &operand, int64_t firstRow, int rows,
                            int64_t firstStep, int depth) {
    const int64_t rowStride = operand.contiguousK ? operand.pitch : 1;
    const int64_t stepStride = operand.contiguousK ? 1 : operand.pitch;
    const T *from = values + firstRow * rowStride + firstStep * stepStride;
    const int wholePanels = rows / width, lastRows = rows % width;
    packWholePanels<width>(to, from, operand, wholePanels, depth);
    if (!lastRows) return;

    from += wholePanels * width * rowStride;
    to += wholePanels * width * depth;
    __builtin_memset(to, 0, sizeof(Sum) * width * depth);
    for (int step = 0; step < depth; step++)
        for (int row = 0; row < lastRows; row++)
            to[step * width + row] = (Sum)from[row * rowStride + step * stepStride];
}

} // namespace ambi::gemm::cpu
