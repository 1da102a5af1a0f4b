/* Writes one warp's 16 rows of a tile, a box at a time through shared memory.
 *
 * Where the epilogue reads nothing but a bias, it is applied in registers, and TMA takes the finished boxes while the
 * warp goes on. Otherwise the warp reads each box of sums back in the result's own order, for device/epilogue.h. */
#pragma once

#include "device/epilogue.h"
#include "witnesses.h"

namespace ambi::hopper {

constexpr int floatColumns = rowBytes / sizeof(float), floatSums = floatColumns / 2; /* of a box; and a lane's */

/* The card's own tanh is off by less than the rounding of x to 16 bits. */
AMBI_DEVICE float quickGelu(float x) {
    const float half = 0.5f * x;
    return gemm::fmaRounded(half, quickTanh(x * gemm::fmaRounded(x * x, gemm::geluCubic, gemm::geluLinear)), half);
}

/* The part of a tile that a warp has. `columns` stops at the result's edge. */
struct WarpTile {
    int batch, slice, tileColumn, row, column, columns;
};

template <class C> class Storer {
    using Narrow = Choose<sizeof(typename C::T) == 2 && C::pieces == 1, typename C::T, float>;
    using Sums = typename C::Sums;

    const ambiHopperArguments &args;
    const ambiResult &result;
    char (*boxes)[boxBytes];
    int lane = 0;
    int nextBox = 0;

    AMBI_DEVICE bool isTransposed() const { return C::pieces == 1 && result.transposed; }

    /* A box is 16 rows of 128 bytes. A transposed one is 32 rows of 64 bytes, with the 64-byte swizzle. */
    static AMBI_DEVICE char *placeIn(char *box, int row, int byte) {
        return box + row * rowBytes + (byte ^ row % 8 * 16);
    }
    static AMBI_DEVICE char *placeInTransposed(char *box, int row, int byte) {
        return box + row * (rowBytes / 2) + (byte ^ row / 2 % 4 * 16);
    }

    AMBI_DEVICE void fillWithFloats(char *box, const float *values, bool transposed) const {
        if (transposed) {
            AMBI_UNROLL
            for (int i = 0; i < floatSums; i++)
                *reinterpret_cast<float *>(placeInTransposed(box, columnOfSum(lane, i), 4 * rowOfSum(lane, i))) =
                    values[i];
        } else {
            AMBI_UNROLL
            for (int i = 0; i < floatSums; i += 2)
                *reinterpret_cast<float2 *>(placeIn(box, rowOfSum(lane, i), 4 * columnOfSum(lane, i))) =
                    make_float2(values[i], values[i + 1]);
        }
    }

    AMBI_DEVICE void fillWithNarrow(char *box, const float *values) const {
        AMBI_UNROLL
        for (int group = 0; group < 4; group++) { /* of 16 columns */
            unsigned words[4];
            AMBI_UNROLL
            for (int i = 0; i < 4; i++)
                words[i] = roundPair<Narrow>(values[8 * group + 2 * i], values[8 * group + 2 * i + 1]);
            storeMatrices(placeIn(box, lane % warpRows, 32 * group + lane / warpRows * 16), words);
        }
    }

    /* The epilogue of one box, whose first column is `column`. T is the result's type. */
    template <class T, int count>
    AMBI_DEVICE void finish(float (&values)[count], const float *sums, const WarpTile &tile, int column) const {
        const auto alpha = (float)result.alpha;
        AMBI_UNROLL
        for (int i = 0; i < count; i++) values[i] = gemm::scaleAndAdd(alpha, sums[i]);
        if (result.bias.values) {
            const T *bias = static_cast<const T *>(result.bias.values) + tile.batch * result.bias.batchStride;
            AMBI_UNROLL
            for (int first = 0; first < count; first += 4) {
                const int inside = min(column + columnOfSum(lane, first), (int)result.columns - 2);
                const auto pair = *reinterpret_cast<const gemm::Pack<T, 2> *>(bias + inside);
                AMBI_UNROLL
                for (int i = first; i < first + 4; i++) values[i] += (float)pair.values[i % 2];
            }
        }
        if (result.activation == ambiActivationRelu) {
            AMBI_UNROLL
            for (float &value : values) value = gemm::relu(value);
        } else if (sizeof(T) == 2 && result.activation == ambiActivationGelu) {
            AMBI_UNROLL
            for (float &value : values) value = quickGelu(value);
        }
    }

    AMBI_DEVICE void sendBox(const char *box, const WarpTile &tile, int inTile, bool transposed) {
        fenceForCopy();
        ambiSyncWave();
        if (lane != 0) return;
        const bool isInner = args.cutsBoxes && tile.column + tile.columns < args.product.b.rows;
        const int column = isInner ? inTile : tile.column + inTile;
        const int layer =
            tilingOf(args).policy == ambiSplitK ? tile.batch * tilingOf(args).slices + tile.slice : tile.batch;
        const int4 at = make_int4(transposed ? tile.row : column, transposed ? column : tile.row, layer,
                                  isInner ? tile.tileColumn : 0);
        storeBox(isInner ? args.inner : args.edge, at, box, cachePolicy(args.resultPassesOnce));
    }

    template <class T> AMBI_DEVICE void storeByTma(const Sums &sums, const WarpTile &tile) {
        constexpr int boxColumns = rowBytes / sizeof(T);
        const bool transposed = isSame<typename C::T, ambiTf32> && isTransposed();
        AMBI_UNROLL
        for (int inTile = 0; inTile < C::maxWidth; inTile += boxColumns) {
            if (inTile >= tile.columns) break;
            float values[boxColumns / 2];
            finish<T>(values, &sums[inTile / 2], tile, tile.column + inTile);
            if (lane == 0) awaitStoreSources<1>();
            ambiSyncWave();
            char *box = boxes[nextBox ^= 1];
            if constexpr (sizeof(T) == 2) fillWithNarrow(box, values);
            else fillWithFloats(box, values, transposed);
            sendBox(box, tile, inTile, transposed);
        }
    }

    /* Neighbouring lanes get neighbouring packs of the result. */
    template <int width> AMBI_DEVICE gemm::Outputs<float, width, floatSums / width> readBox(int inTile) const {
        gemm::Outputs<float, width, floatSums / width> outputs;
        const bool transposed = isTransposed();
        AMBI_UNROLL
        for (int i = 0; i < outputs.count; i++) {
            const int element = (i * warpThreads + lane) * width;
            const int y = transposed ? element / warpRows : element / floatColumns;
            const int x = transposed ? element % warpRows : element % floatColumns;
            const char *place = transposed ? placeInTransposed(boxes[0], y, 4 * x) : placeIn(boxes[0], y, 4 * x);
            const auto pack = *reinterpret_cast<const gemm::Pack<float, width> *>(place);
            AMBI_UNROLL
            for (int j = 0; j < width; j++) outputs.sums[i][j] = pack.values[j];
            outputs.rows[i] = transposed ? inTile + y : y;
            outputs.columns[i] = transposed ? x : inTile + x;
        }
        return outputs;
    }

    AMBI_DEVICE void storeByThreads(const Sums &sums, const WarpTile &tile) {
        const bool transposed = isTransposed();
        const gemm::Epilogue<Narrow> epilogue(args.product, tile.batch, tile.slice, transposed ? tile.column : tile.row,
                                              transposed ? tile.row : tile.column, transposed ? tile.columns : warpRows,
                                              transposed ? warpRows : tile.columns);
        const gemm::Assignment assignment(args.product.guard);
        const bool isPlain = !result.bias.values && !result.activation && assignment.isWhole() &&
                             !(C::pieces == 2 && args.product.guard.pending);
        epilogue.prefetchC(lane, warpThreads);
        AMBI_NO_UNROLL
        for (int inTile = 0; inTile < tile.columns; inTile += floatColumns) {
            lane = laneFromHere();
            ambiSyncWave();
            AMBI_UNROLL
            for (int first = 0; first < C::maxWidth / 2; first += floatSums) /* registers take only constant indices */
                if (2 * first == inTile) fillWithFloats(boxes[0], &sums[first], transposed);
            ambiSyncWave();
            if (!isPlain) epilogue.storeFused(readBox<4>(inTile), assignment);
            else if (epilogue.takesPacksOf(4)) epilogue.storePlain(readBox<4>(inTile));
            else epilogue.storePlain(readBox<1>(inTile));
        }
    }

  public:
    AMBI_DEVICE Storer(const ambiHopperArguments &given, char (*own)[boxBytes])
        : args(given), result(given.product.result), boxes(own) {}

    AMBI_DEVICE void store(const Sums &sums, const WarpTile &tile) {
        lane = laneFromHere();
        const bool writesAll = C::pieces < 3 || gemm::Assignment(args.product.guard).isWhole();
        if (!args.storesByTma || !writesAll) return storeByThreads(sums, tile);
        if constexpr (sizeof(Narrow) == 2)
            if (result.type != ambiF32) return storeByTma<Narrow>(sums, tile);
        storeByTma<float>(sums, tile);
    }
};

} // namespace ambi::hopper
