/* Matrix-core operations for your own kernels, written once for NVIDIA, AMD and the CPU.
 *
 * A wave holds a 16 by 16 tile of sums, and adds to it the product of 16 by k and k by 16 operands. Every lane of
 * a full wave must take part. The numbers differ between targets, so use them in device code only. */
#pragma once

#include <ambi/tile_layouts.h>

#if AMBI_COMPILING_KERNELS
AMBI_BEGIN_WAVE_SIZED

/* T is __half, ambiBfloat16, ambiTf32, float, double, ambiFloat8E4M3, ambiFloat8E5M2 or int8_t, whose sums are int.
 * Name a Layout to test another vendor's on the CPU. */
template <class T, class Layout = ambiNativeLayout<T>> struct ambiTile {
    using Value = ambi::Choose<ambi::isSame<T, ambiTf32>, float, T>;
    using Sum = ambi::SumOf<T>;
    static constexpr int size = 16, k = Layout::k; /* k divides 16, or 32 for an 8-bit type */
    static constexpr int count = Layout::sums;

    /* This lane's part of 16 rows of A, or of 16 columns of B. */
    struct Operand {
        unsigned words[Layout::linesPerLane * Layout::run * sizeof(T) / 4];
    };

    Sum sums[count] = {};

    /* Where this lane's sums[i] lies in the tile. */
    static AMBI_DEVICE int row(int i) { return Layout::row(ambiLaneId(), i); }
    static AMBI_DEVICE int column(int i) { return Layout::column(ambiLaneId(), i); }

    /* valueAt(line, step) gives A[line][step] or B[step][line]; it may pad an edge with zeros. */
    template <class F> static AMBI_DEVICE Operand gather(F valueAt) {
        const int lane = ambiLaneId();
        Value values[Layout::linesPerLane][Layout::run];
        AMBI_UNROLL
        for (int i = 0; i < Layout::linesPerLane; i++) {
            AMBI_UNROLL
            for (int j = 0; j < Layout::run; j++)
                values[i][j] = valueAt(Layout::line(lane, i), Layout::group(lane) * Layout::run + j);
        }
        return ambi::bitCast<Operand>(values);
    }

    /* Strides are in elements: a row-major A has (lda, 1), and a row-major B has (1, ldb). */
    static AMBI_DEVICE Operand load(const Value *corner, int64_t lineStride, int64_t stepStride) {
        return gather([=](int line, int step) { return corner[line * lineStride + step * stepStride]; });
    }

    AMBI_DEVICE void multiplyAdd(const Operand &a, const Operand &b) {
        static_assert(Layout::available, "this target lacks that layout's instruction, or has another wave size");
        Layout::multiply(sums, a.words, b.words);
    }

    template <class Output> AMBI_DEVICE void store(Output *corner, int64_t rowStride, int64_t columnStride) const {
        AMBI_UNROLL
        for (int i = 0; i < count; i++) corner[row(i) * rowStride + column(i) * columnStride] = (Output)sums[i];
    }
};

AMBI_END_WAVE_SIZED
#endif
