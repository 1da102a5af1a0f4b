/* Writes one warp's 16 rows of a tile, a box at a time through shared memory.
 *
 * Where it can be, the epilogue is applied to the sums as they lie in registers, and TMA takes the finished boxes, a
 * tray of two at a time, while the warp goes on. Where only the result's alignment stops TMA, rows.h sends them.
 * Otherwise the warp reads each box of sums back in the result's own order, for device/epilogue.h. */
#pragma once

#include "device/byte_epilogue.h"
#include "rows.h"
#include "scales.h"

namespace ambi::hopper {

constexpr int boxBytes = warpRows * rowBytes, trayBytes = AMBI_HOPPER_TRAY_BYTES, trayBoxes = trayBytes / boxBytes;
constexpr int floatColumns = rowBytes / sizeof(float), floatSums = floatColumns / 2; /* of a box; and a lane's */

/* The card's own tanh is off by less than the rounding of x to 16 bits. */
AMBI_DEVICE float quickGelu(float x) {
    const float half = 0.5f * x;
    return gemm::fmaRounded(half, quickTanh(x * gemm::fmaRounded(x * x, gemm::geluCubic, gemm::geluLinear)), half);
}

template <class C> class Storer {
    static constexpr bool takesBytes = sizeof(typename C::T) == 1;
    using Narrow =
        Choose<takesBytes, gemm::AnyHalf, Choose<sizeof(typename C::T) == 2 && C::pieces == 1, typename C::T, float>>;
    using Sums = float[C::maxWidth / 2]; /* or for an INT32 result, its bits */

    const ambiHopperArguments &args;
    const ambiResult &result;
    char *trays;
    int lane = 0;
    int nextTray = 0;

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

    AMBI_DEVICE unsigned roundToNarrow(float first, float second) const {
        if constexpr (!takesBytes) return roundPair<Narrow>(first, second);
        else return result.type == ambiF16 ? roundPair<__half>(first, second) : roundPair<ambiBfloat16>(first, second);
    }

    AMBI_DEVICE void fillWithNarrow(char *box, const float *values, bool transposed) const {
        AMBI_UNROLL
        for (int group = 0; group < 4; group++) { /* of 16 columns */
            unsigned words[4];
            AMBI_UNROLL
            for (int i = 0; i < 4; i++)
                words[i] = roundToNarrow(values[8 * group + 2 * i], values[8 * group + 2 * i + 1]);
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
        ambiDataType type;
        int columns; /* from this lane's first one to the tile's edge */

      public:
        AMBI_DEVICE Addend(const ambiResult &result, const WarpTile &tile, int lane) : type(result.type) {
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
            return gemm::widen(bitCast<gemm::Pack<T, 2>>(pairs[i / 4][i / 2 % rows]).values[i % 2], type);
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

    /* Where TMA puts a tile's boxes. */
    struct Target {
        const ambiTensorMap &map;
        int column, layer, tile;
    };

    AMBI_DEVICE Target targetOf(const WarpTile &tile) const {
        const bool isInner = args.cutsBoxes && tile.column + tile.columns < (int)args.product.b.rows;
        const int layer =
            tilingOf(args).policy == ambiSplitK ? tile.batch * tilingOf(args).slices + tile.slice : tile.batch;
        return {isInner ? args.inner : args.edge, isInner ? 0 : tile.column, layer, isInner ? tile.tileColumn : 0};
    }

    /* Waits until TMA has read what the next tray last held. */
    AMBI_DEVICE char *takeTray() {
        if (args.trays == 1) awaitStoreSources<0>();
        else awaitStoreSources<1>();
        ambiSyncWave();
        nextTray ^= args.trays - 1;
        return trays + nextTray * trayBytes;
    }

    template <int boxColumns, bool transposed>
    AMBI_DEVICE void sendTray(const char *tray, const Target &target, const WarpTile &tile, int inTile) const {
        fenceForCopy();
        ambiSyncWave();
        AMBI_UNROLL
        for (int box = 0; box < trayBoxes; box++) {
            if (inTile + box * boxColumns >= tile.columns) break;
            const int column = target.column + inTile + box * boxColumns;
            const int4 at =
                make_int4(transposed ? tile.row : column, transposed ? column : tile.row, target.layer, target.tile);
            storeBox(target.map, at, tray + box * boxBytes, args.resultPassesOnce);
        }
        endStores();
    }

    template <class T, Kind kind> AMBI_DEVICE void storeBoxes(const Sums &sums, const WarpTile &tile) {
        constexpr int boxColumns = rowBytes / sizeof(T), trayColumns = trayBoxes * boxColumns;
        constexpr bool adds = kind == AddsBias || kind == AddsC;
        const auto alpha = (float)result.alpha, beta = (float)result.beta;
        const Target target = targetOf(tile);
        Addend<T, kind> addend(result, tile, lane);
        if constexpr (adds) addend.load(0);
        AMBI_UNROLL
        for (int first = 0; first < C::maxWidth; first += trayColumns) {
            if (first >= tile.columns) break;
            char *tray = takeTray();
            AMBI_UNROLL
            for (int inTile = first; inTile < gemm::least(first + trayColumns, C::maxWidth); inTile += boxColumns) {
                if (inTile >= tile.columns) break;
                float values[boxColumns / 2];
                AMBI_UNROLL
                for (int i = 0; i < boxColumns / 2; i++) {
                    const float sum = sums[inTile / 2 + i];
                    const float rest = kind == AddsC ? gemm::multiplyRounded(beta, addend[i]) : addend[i];
                    values[i] = adds ? gemm::scaleAndAdd(alpha, sum, rest) : sum;
                }
                if (adds && inTile + boxColumns < C::maxWidth) addend.load(inTile + boxColumns); /* a box ahead */
                if constexpr (kind == AddsBias) activate<T>(values);
                char *box = tray + (inTile - first) / boxColumns * boxBytes;
                if constexpr (sizeof(T) == 2) fillWithNarrow(box, values, kind == Transposed);
                else fillWithFloats(box, values, kind == Transposed);
            }
            sendTray<boxColumns, kind == Transposed>(tray, target, tile, first);
        }
    }

    /* The lanes' upper rows fill a tray, and then their lower rows. */
    template <class T> AMBI_DEVICE void storeRuns(const Sums &sums, const WarpTile &tile) {
        constexpr int runColumns = runBytes / sizeof(T);
        T *corner = inGlobalMemory(static_cast<T *>(result.d.values)) + tile.batch * result.d.batchStride +
                    tile.row * result.d.pitch + tile.column;
        AMBI_UNROLL
        for (int n = 0; n < 2 * ((C::maxWidth - 1) / runColumns + 1); n++) {
            const int first = n / 2 * runColumns, top = n % 2 * trayRows;
            if (first >= tile.columns) break;
            ambiSyncWave();
            AMBI_UNROLL
            for (int i = first / 2 + n % 2 * 2; i < gemm::least(first + runColumns, C::maxWidth) / 2; i += 4) {
                char *place = placeInRuns(trays, rowOfSum(lane, 0), (columnOfSum(lane, i) - first) * sizeof(T));
                if constexpr (sizeof(T) == 2)
                    *reinterpret_cast<unsigned *>(place) = roundToNarrow(sums[i], sums[i + 1]);
                else *reinterpret_cast<float2 *>(place) = make_float2(sums[i], sums[i + 1]);
            }
            ambiSyncWave();
            const int rows = min((int)result.rows - tile.row - top, trayRows);
            const int bytes = min(tile.columns - first, runColumns) * (int)sizeof(T);
#pragma unroll 2
            for (int row = 0; row < rows; row++)
                sendRun(reinterpret_cast<char *>(corner + (top + row) * result.d.pitch + first), trays, row, bytes,
                        lane);
        }
    }

    /* For the paths on which the epilogue is applied in registers. */
    template <class T> AMBI_DEVICE void storeFinished(const Sums &sums, const WarpTile &tile) {
        if (args.storePath == ambiStoreRuns) storeRuns<T>(sums, tile);
        else if (isTransposed()) storeBoxes<T, Transposed>(sums, tile);
        else if (args.onlyScales) storeBoxes<T, Plain>(sums, tile);
        else if (args.readsTiles) storeBoxes<T, AddsC>(sums, tile);
        else storeBoxes<T, AddsBias>(sums, tile);
    }

    /* Neighbouring lanes get neighbouring packs of the result. */
    template <class Sum, int width, int count = floatSums / width>
    AMBI_DEVICE gemm::Outputs<Sum, width, count> readBox(int inTile, int firstPack = 0) const {
        gemm::Outputs<Sum, width, count> outputs;
        const bool transposed = isTransposed();
        AMBI_UNROLL
        for (int i = 0; i < outputs.count; i++) {
            const int element = ((firstPack + i) * warpThreads + lane) * width;
            const int y = transposed ? element / warpRows : element / floatColumns;
            const int x = transposed ? element % warpRows : element % floatColumns;
            const char *place = transposed ? placeInTransposed(trays, y, 4 * x) : placeIn(trays, y, 4 * x);
            const auto pack = *reinterpret_cast<const gemm::Pack<Sum, width> *>(place);
            AMBI_UNROLL
            for (int j = 0; j < width; j++) outputs.sums[i][j] = pack.values[j];
            outputs.rows[i] = transposed ? inTile + y : y;
            outputs.columns[i] = transposed ? x : inTile + x;
        }
        return outputs;
    }

    template <class Output>
    static AMBI_DEVICE gemm::Epilogue<Output> epilogueOf(const ambiProduct &product, const WarpTile &tile, int rows) {
        if (C::pieces == 1 && product.result.transposed)
            return {product, tile.batch, tile.slice, tile.column, tile.row, tile.columns, rows};
        return {product, tile.batch, tile.slice, tile.row, tile.column, rows, tile.columns};
    }

    template <class Output> AMBI_DEVICE void storeByThreads(const Sums &sums, const WarpTile &tile) {
        using Sum = SumOf<Output>;
        const bool transposed = isTransposed();
        const auto epilogue = epilogueOf<Output>(args.product, tile, warpRows);
        const gemm::Assignment assignment(args.product.guard);
        const bool isPlain = !takesBytes && !result.bias.values && !result.activation && assignment.isWhole() &&
                             !(C::pieces == 2 && args.product.guard.pending);
        AMBI_NO_UNROLL
        for (int inTile = 0; inTile < tile.columns; inTile += floatColumns) {
            lane = laneFromHere();
            ambiSyncWave();
            AMBI_UNROLL
            for (int first = 0; first < C::maxWidth / 2; first += floatSums) /* registers take only constant indices */
                if (2 * first == inTile) fillWithFloats(trays, &sums[first], transposed);
            ambiSyncWave();
            if (!isPlain) { /* half a box at a time, for want of registers */
                AMBI_NO_UNROLL
                for (int first = 0; first < 4; first += 2)
                    epilogue.storeFused(readBox<Sum, 4, 2>(inTile, first), assignment);
            } else if (epilogue.takesPacksOf(4)) {
                epilogue.storePlain(readBox<Sum, 4>(inTile));
            } else {
                AMBI_NO_UNROLL
                for (int first = 0; first < floatSums; first += floatSums / 2)
                    epilogue.storePlain(readBox<Sum, 1, floatSums / 2>(inTile, first));
            }
        }
    }

    AMBI_DEVICE void storeFloats(Sums &sums, const WarpTile &tile) {
        const bool writesAll = C::pieces < 3 || gemm::Assignment(args.product.guard).isWhole();
        if (args.storePath == ambiStoreElements || !writesAll) return storeByThreads<Narrow>(sums, tile);
        if (args.scalesFirst) {
            const auto alpha = (float)result.alpha;
            AMBI_UNROLL
            for (float &sum : sums) sum = gemm::scaleAndAdd(alpha, sum);
        }
        if constexpr (sizeof(Narrow) == 2)
            if (result.type == ambiF16 || result.type == ambiBF16) return storeFinished<Narrow>(sums, tile);
        storeFinished<float>(sums, tile);
    }

    /* A tray holds a whole tile of them. */
    AMBI_DEVICE void storeResidues(const typename C::Sums &sums, const WarpTile &tile) {
        static_assert(C::maxWidth <= trayBoxes * rowBytes);
        const gemm::Modulus modulus(result.moduli[tile.batch]);
        char *tray = takeTray();
        AMBI_UNROLL
        for (int i = 0; i < C::maxWidth / 2; i += 2) {
            const int box = columnOfSum(0, i) / rowBytes, byte = columnOfSum(lane, i) - box * rowBytes;
            *reinterpret_cast<unsigned short *>(placeIn(tray + box * boxBytes, rowOfSum(lane, i), byte)) =
                (unsigned short)(modulus.residueOf(sums[i]) | modulus.residueOf(sums[i + 1]) << 8);
        }
        sendTray<rowBytes, false>(tray, targetOf(tile), tile, 0);
    }

    /* An INT32 result is finished in registers only if it is the sums themselves. */
    AMBI_DEVICE void storeSumsOfBytes(const typename C::Sums &sums, const WarpTile &tile) {
        constexpr bool areIntegers = isSame<typename C::Sum, int>;
        if constexpr (areIntegers)
            if (result.type == ambiI8) return storeResidues(sums, tile);
        Sums values;
        AMBI_UNROLL
        for (int i = 0; i < C::maxWidth / 2; i++) values[i] = bitCast<float>(sums[i]);
        if (areIntegers && result.type != ambiI32) {
            AMBI_UNROLL
            for (float &value : values) value = (float)bitCast<int>(value);
        }
        if (!C::scalesBlocks && (args.product.a.scales.values || args.product.b.scales.values))
            scaleSums(values, args.product, tile);
        if constexpr (areIntegers)
            if (result.type == ambiI32 && args.storePath == ambiStoreElements) return storeByThreads<int>(values, tile);
        storeFloats(values, tile);
    }

  public:
    AMBI_DEVICE Storer(const ambiHopperArguments &given, Shared &shared, int warp)
        : args(given), result(given.product.result),
          trays(shared.stages() + args.stages * args.stageBytes + warp * args.trays * trayBytes) {}

    /* For the whole block's tile, of which this is the first warp's part. */
    static AMBI_DEVICE void prefetch(const ambiHopperArguments &args, const WarpTile &tile) {
        if (tile.columns <= 0) return;
        const int lane = laneFromHere(), rows = tilingOf(args).tileM;
        if (args.readsTiles) epilogueOf<Narrow>(args.product, tile, rows).template prefetchInputs<warpThreads>(lane);
        if constexpr (takesBytes) {
            prefetchScales(args.product.a, tile.batch, tile.row, rows, lane);
            prefetchScales(args.product.b, tile.batch, tile.column, tile.columns, lane);
        }
        const ambiResult &result = args.product.result;
        constexpr int columnsOfLane = AMBI_SECTOR_BYTES / sizeof(float);
        if (args.storePath != ambiStoreBoxes || !result.bias.values || lane * columnsOfLane >= tile.columns) return;
        const int64_t place = tile.batch * result.bias.batchStride + tile.column + lane * columnsOfLane;
        prefetchToL1(static_cast<const char *>(result.bias.values) + place * (result.type == ambiF32 ? 4 : 2));
    }

    AMBI_DEVICE void store(typename C::Sums &sums, const WarpTile &tile) {
        lane = laneFromHere();
        if constexpr (takesBytes) storeSumsOfBytes(sums, tile);
        else storeFloats(sums, tile);
    }
};

} // namespace ambi::hopper
