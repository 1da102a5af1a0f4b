/* Writes one warp's 16 rows of a tile, a box at a time through shared memory.
 *
 * Where it can be, the epilogue is applied to the sums as they lie in registers, and TMA takes the finished boxes while
 * the warp goes on. Otherwise the warp reads each box of sums back in the result's own order, for device/epilogue.h. */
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

    AMBI_DEVICE void fillWithNarrow(char *box, const float *values, bool transposed) const {
        AMBI_UNROLL
        for (int group = 0; group < 4; group++) { /* of 16 columns */
            unsigned words[4];
            AMBI_UNROLL
            for (int i = 0; i < 4; i++)
                words[i] = roundPair<Narrow>(values[8 * group + 2 * i], values[8 * group + 2 * i + 1]);
            if (transposed) { /* 64 rows of 32 bytes, with the 32-byte swizzle */
                const int row = 16 * group + lane / 16 * 8 + lane % 8;
                storeMatricesTransposed(box + 32 * row + 16 * (lane / 8 % 2 ^ lane / 4 % 2), words);
            } else {
                storeMatrices(placeIn(box, lane % warpRows, 32 * group + lane / warpRows * 16), words);
            }
        }
    }

    /* Each kind is straight code of its own, since a warp runs it too seldom to find it in the instruction cache. */
    enum Kind { Plain, Transposed, AddsBias, AddsC };

    /* A lane's part of a box of C, or of the bias, which is the same in both of the lane's rows. */
    template <class T, Kind kind> class Addend {
        using Pair = gemm::Pack<unsigned, sizeof(T) / 2>;
        static constexpr int groups = rowBytes / sizeof(T) / 8, rows = kind == AddsC ? 2 : 1;
        Pair pairs[groups][rows] = {};
        const T *starts[rows];
        int columns; /* from this lane's first one to the tile's edge */

      public:
        AMBI_DEVICE Addend(const ambiResult &result, const WarpTile &tile, int lane) {
            const ambiMatrix &matrix = kind == AddsC ? result.c : result.bias;
            const T *values = static_cast<const T *>(matrix.values) + tile.batch * matrix.batchStride;
            columns = matrix.values ? tile.columns - columnOfSum(lane, 0) : 0;
            AMBI_UNROLL
            for (int i = 0; i < rows; i++) {
                const int row = min(tile.row + rowOfSum(lane, 2 * i), (int)result.rows - 1);
                starts[i] = values + row * matrix.pitch + tile.column + columnOfSum(lane, 0);
            }
        }

        AMBI_DEVICE void load(int inTile) {
            AMBI_UNROLL
            for (int n = 0; n < groups * rows; n++) {
                const int column = inTile + n / rows * 8;
                if (column < columns)
                    pairs[n / rows][n % rows] = *reinterpret_cast<const Pair *>(starts[n % rows] + column);
            }
        }

        /* For the box's ith sum. */
        AMBI_DEVICE float operator[](int i) const {
            return (float)bitCast<gemm::Pack<T, 2>>(pairs[i / 4][i / 2 % rows]).values[i % 2];
        }
    };

    template <class T, int count> AMBI_DEVICE void activate(float (&values)[count]) const {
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

    template <class T, Kind kind> AMBI_DEVICE void storeBoxes(const Sums &sums, const WarpTile &tile) {
        constexpr int boxColumns = rowBytes / sizeof(T);
        constexpr bool adds = kind == AddsBias || kind == AddsC;
        const auto alpha = (float)result.alpha, beta = (float)result.beta;
        Addend<T, kind> addend(result, tile, lane);
        if constexpr (adds) addend.load(0);
        AMBI_UNROLL
        for (int inTile = 0; inTile < C::maxWidth; inTile += boxColumns) {
            if (inTile >= tile.columns) break;
            float values[boxColumns / 2];
            AMBI_UNROLL
            for (int i = 0; i < boxColumns / 2; i++) {
                const float rest = kind == AddsC ? gemm::multiplyRounded(beta, addend[i]) : adds ? addend[i] : -0.0f;
                values[i] = gemm::scaleAndAdd(alpha, sums[inTile / 2 + i], rest);
            }
            if (adds && inTile + boxColumns < C::maxWidth) addend.load(inTile + boxColumns); /* a box ahead */
            if constexpr (kind == AddsBias) activate<T>(values);
            if (lane == 0) awaitStoreSources<1>();
            ambiSyncWave();
            char *box = boxes[nextBox ^= 1];
            if constexpr (sizeof(T) == 2) fillWithNarrow(box, values, kind == Transposed);
            else fillWithFloats(box, values, kind == Transposed);
            sendBox(box, tile, inTile, kind == Transposed);
        }
    }

    template <class T> AMBI_DEVICE void storeByTma(const Sums &sums, const WarpTile &tile) {
        if (isTransposed()) storeBoxes<T, Transposed>(sums, tile);
        else if (args.onlyScales) storeBoxes<T, Plain>(sums, tile);
        else if (result.beta != 0) storeBoxes<T, AddsC>(sums, tile);
        else storeBoxes<T, AddsBias>(sums, tile);
    }

    /* Neighbouring lanes get neighbouring packs of the result. */
    template <int width, int count = floatSums / width>
    AMBI_DEVICE gemm::Outputs<float, width, count> readBox(int inTile, int firstPack = 0) const {
        gemm::Outputs<float, width, count> outputs;
        const bool transposed = isTransposed();
        AMBI_UNROLL
        for (int i = 0; i < outputs.count; i++) {
            const int element = ((firstPack + i) * warpThreads + lane) * width;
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

    AMBI_DEVICE gemm::Epilogue<Narrow> epilogueOf(const WarpTile &tile) const {
        if (isTransposed())
            return {args.product, tile.batch, tile.slice, tile.column, tile.row, tile.columns, warpRows};
        return {args.product, tile.batch, tile.slice, tile.row, tile.column, warpRows, tile.columns};
    }

    AMBI_DEVICE void storeByThreads(const Sums &sums, const WarpTile &tile) {
        const bool transposed = isTransposed();
        const gemm::Epilogue<Narrow> epilogue = epilogueOf(tile);
        const gemm::Assignment assignment(args.product.guard);
        const bool isPlain = !result.bias.values && !result.activation && assignment.isWhole() &&
                             !(C::pieces == 2 && args.product.guard.pending);
        AMBI_NO_UNROLL
        for (int inTile = 0; inTile < tile.columns; inTile += floatColumns) {
            lane = laneFromHere();
            ambiSyncWave();
            AMBI_UNROLL
            for (int first = 0; first < C::maxWidth / 2; first += floatSums) /* registers take only constant indices */
                if (2 * first == inTile) fillWithFloats(boxes[0], &sums[first], transposed);
            ambiSyncWave();
            if (!isPlain) { /* half a box at a time, for want of registers */
                AMBI_NO_UNROLL
                for (int first = 0; first < 4; first += 2)
                    epilogue.storeFused(readBox<4, 2>(inTile, first), assignment);
            } else if (epilogue.takesPacksOf(4)) {
                epilogue.storePlain(readBox<4>(inTile));
            } else {
                AMBI_NO_UNROLL
                for (int first = 0; first < floatSums; first += floatSums / 2)
                    epilogue.storePlain(readBox<1, floatSums / 2>(inTile, first));
            }
        }
    }

  public:
    AMBI_DEVICE Storer(const ambiHopperArguments &given, char (*own)[boxBytes])
        : args(given), result(given.product.result), boxes(own) {}

    /* Before the tile's K loop. */
    AMBI_DEVICE void prefetch(const WarpTile &tile) const {
        if (args.onlyScales || tile.columns <= 0) return;
        epilogueOf(tile).template prefetchInputs<warpThreads>(laneFromHere());
    }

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
