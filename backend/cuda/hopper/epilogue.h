/* Writes one warp's 16 rows of a tile, a box at a time through shared memory. For each 8 columns a lane has four
 * sums: two adjacent columns of row lane / 4, and the same of the row 8 below. */
#pragma once

#include "pipeline.h"
#include "writer.h"

namespace ambi::hopper {

template <class C> struct Epilogue {
    using Narrow = Choose<sizeof(typename C::T) == 2 && !C::splits, typename C::T, float>;
    using Writer = gemm::Writer<Narrow, C::splits ? gemm::Role::Unscales : gemm::Role::Plain>;
    using Sums = float[C::n / 2];

    const ambiHopperArguments &args;
    char (*boxes)[warpRows * rowBytes];
    int lane = (int)threadIdx.x % 32;
    int turn = 0; /* which box is next */

    static AMBI_DEVICE char *placeIn(char *box, int row, int byte) {
        return box + row * rowBytes + (byte ^ row % 8 * 16);
    }

    AMBI_DEVICE char *takeBox() {
        if (lane == 0) awaitStoreSources<1>();
        __syncwarp();
        return boxes[turn ^= 1];
    }

    AMBI_DEVICE void sendBox(const char *box, const Task &task, int row, int column) {
        fenceForCopy();
        __syncwarp();
        if (lane == 0)
            storeBox(args.c, make_int3(column, row, task.batch * args.product.parts + task.part), box,
                     cachePolicy(args.streamsC));
    }

    /* 32 columns, from sums[first] on. */
    template <class F> AMBI_DEVICE void fillWithFloats(char *box, const Sums &sums, int first, F finish) const {
        AMBI_UNROLL
        for (int i = 0; i < 16; i += 2) {
            const int half = i / 2 % 2, column = i / 4 * 8 + lane % 4 * 2;
            *reinterpret_cast<float2 *>(placeIn(box, lane / 4 + 8 * half, 4 * column)) =
                make_float2(finish(sums[first + i], half, 2 * first + column),
                            finish(sums[first + i + 1], half, 2 * first + column + 1));
        }
    }

    /* What this writes in a wild line is replaced later, and beta is 0, so it needs no test for one. */
    AMBI_DEVICE void storeFloats(const Sums &sums, const Task &task, int row, float alpha) {
        const ambiProduct &product = args.product;
        const bool unscales = C::splits && product.a.ranges;
        const auto exponentAt = [&](const ambiOperand &operand, int line) {
            return unscales ? gemm::exponentOf(gemm::rangeOf(operand, task.batch, min(line, (int)operand.lines - 1)))
                            : 0;
        };
        const int rowExponents[] = {exponentAt(product.a, row + lane / 4), exponentAt(product.a, row + lane / 4 + 8)};
        int columnExponents[C::n / 32]; /* a lane holds one for each box */
        AMBI_UNROLL
        for (int i = 0; i < C::n / 32; i++) columnExponents[i] = exponentAt(product.b, task.column + 32 * i + lane);
        AMBI_UNROLL
        for (int first = 0; first < C::n / 2; first += 16) {
            char *box = takeBox();
            fillWithFloats(box, sums, first, [&](float sum, int half, int column) {
                if constexpr (C::splits)
                    sum =
                        gemm::unscale(sum, rowExponents[half] + __shfl_sync(~0u, columnExponents[first / 16], column));
                return alpha * sum;
            });
            sendBox(box, task, row, task.column + 2 * first);
        }
    }

    AMBI_DEVICE void storeNarrow(const Sums &sums, const Task &task, int row, float alpha) {
        AMBI_UNROLL
        for (int first = 0; first < C::n / 2; first += 32) {
            char *box = takeBox();
            AMBI_UNROLL
            for (int group = 0; group < 4; group++) {
                unsigned words[4];
                AMBI_UNROLL
                for (int i = 0; i < 4; i++) {
                    const float *pair = &sums[first + 8 * group + 2 * i];
                    if constexpr (isSame<Narrow, __half>)
                        words[i] = bitCast<unsigned>(__floats2half2_rn(alpha * pair[0], alpha * pair[1]));
                    else words[i] = bitCast<unsigned>(__floats2bfloat162_rn(alpha * pair[0], alpha * pair[1]));
                }
                storeMatrices(placeIn(box, lane % 16, 32 * group + lane / 16 * 16), words);
            }
            sendBox(box, task, row, task.column + 2 * first);
        }
    }

    /* C's rows are the tile's columns, so a box is 32 rows of 64 bytes, with the 64-byte swizzle. */
    AMBI_DEVICE void storeTransposed(const Sums &sums, const Task &task, int row, float alpha) {
        AMBI_UNROLL
        for (int first = 0; first < C::n / 2; first += 16) {
            char *box = takeBox();
            AMBI_UNROLL
            for (int i = 0; i < 16; i++) {
                const int y = i / 4 * 8 + lane % 4 * 2 + i % 2, x = i / 2 % 2 * 8 + lane / 4;
                *reinterpret_cast<float *>(box + 64 * y + (4 * x ^ lane % 4 * 16)) = alpha * sums[first + i];
            }
            sendBox(box, task, task.column + 2 * first, row);
        }
    }

    /* Neighbouring lanes write neighbouring elements of C. */
    AMBI_DEVICE void writeBox(const Writer &writer, int row, int column) const {
        const bool byRows = sizeof(typename C::T) == 2 || args.product.c.columnStride == 1;
        const int rowsLeft = (int)args.product.a.lines - row, columnsLeft = (int)args.product.b.lines - column;
        const auto forEachElement = [&](auto f) {
            AMBI_UNROLL
            for (int i = 0; i < warpRows; i++) {
                const int y = byRows ? i : lane % 16, x = byRows ? lane : 2 * i + lane / 16;
                if (y < rowsLeft && x < columnsLeft) f(i, y, x);
            }
        };
        float old[warpRows] = {};
        if (writer.beta != 0)
            forEachElement([&](int i, int y, int x) { old[i] = writer.read((int64_t)row + y, (int64_t)column + x); });
        forEachElement([&](int i, int y, int x) {
            writer.template write<1>((int64_t)row + y, (int64_t)column + x,
                                     reinterpret_cast<float *>(placeIn(boxes[0], y, 4 * x)), &old[i]);
        });
    }

    /* Any beta, alignment and orientation. */
    AMBI_DEVICE void writeElements(const Sums &sums, const Task &task, int row) {
        const Writer writer(args.product, task.batch, task.part);
        AMBI_NO_UNROLL
        for (int column = 0; column < C::n && task.column + column < args.product.b.lines; column += 32) {
            __syncwarp();
            AMBI_UNROLL
            for (int first = 0; first < C::n / 2; first += 16) /* registers take only constant indices */
                if (2 * first == column) fillWithFloats(boxes[0], sums, first, [](float sum, int, int) { return sum; });
            __syncwarp();
            writeBox(writer, row, task.column + column);
        }
    }

    AMBI_DEVICE void write(const Sums &sums, const Task &task, int row) {
        const auto alpha = (float)args.product.c.alpha;
        if (row >= args.product.a.lines) return;
        if (!args.storesByTma) writeElements(sums, task, row);
        else if (sizeof(Narrow) == 2 && args.product.c.type != ambiF32) storeNarrow(sums, task, row, alpha);
        else if (sizeof(typename C::T) == 4 && args.product.c.columnStride != 1)
            storeTransposed(sums, task, row, alpha);
        else storeFloats(sums, task, row, alpha);
    }
};

} // namespace ambi::hopper
