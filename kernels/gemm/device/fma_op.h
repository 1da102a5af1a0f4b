/* The tile operation on the FMA units: for each k in order, every thread adds an outer product to its registers.
 *
 * A thread owns blocks of 4 by 4, spread across its wave's tile, so that it reads shared memory 16 bytes at a
 * time and a wave's reads lie side by side. */
#pragma once

#include "epilogue.h"

namespace ambi::gemm {

struct RoundedFma {
    template <class T> static AMBI_DEVICE T apply(T a, T b, T c) { return fmaRounded(a, b, c); }
};

/* A GPU's compiler fuses this. A CPU's does so only where it has the instruction, and never calls libm. */
struct ContractedFma {
    template <class T> static AMBI_DEVICE T apply(T a, T b, T c) { return a * b + c; }
};

/* For each k, that value of every row. The padding puts a wave's transposed stores in 32 banks. */
template <class Sum, int tileRows, int tileDepth> struct alignas(16) FmaTile {
    static constexpr int rows = tileRows, depth = tileDepth, run = 8;
    template <class Input, int width> using Piece = Pack<Input, width>;

    Sum values[depth][rows + 4];

    template <int width> AMBI_DEVICE Pack<Sum, width> &pack(int k, int row) {
        return *reinterpret_cast<Pack<Sum, width> *>(&values[k][row]);
    }

    template <bool contiguousK, class Input, int width>
    AMBI_DEVICE void put(int first, int further, int k, const Pack<Input, width> &piece) {
        const int row = first + further;
        if constexpr (contiguousK || width == 1) {
            AMBI_UNROLL
            for (int i = 0; i < width; i++) values[k + i][row] = (Sum)piece.values[i];
        } else {
            pack<width>(k, row) = piece;
        }
    }

    /* -0 in A times +0 in B adds -0, which leaves every sum's bits as they are. */
    template <class P> static AMBI_DEVICE P filler(bool inA) {
        P piece;
        AMBI_UNROLL
        for (auto &value : piece.values) value = inA ? -0.0f : 0.0f;
        return piece;
    }
};

template <class Config> struct FmaOp {
    using Input = typename Config::Input;
    using Sum = SumOf<Input>;
    template <int tileRows, bool = true> using Tile = FmaTile<Sum, tileRows, Config::block.k>;
    static constexpr bool available = true, readsAhead = true;
    static constexpr int steps = Config::block.k, depthInInputs = Config::block.k;
    static constexpr int rows = Config::thread.m, columns = Config::thread.n;
    static constexpr int lanesM = Config::wave.m / rows, lanesN = Config::wave.n / columns, lanes = lanesM * lanesN;
    static constexpr int wavesN = Config::block.n / Config::wave.n;
    static constexpr int threads = Config::block.m / Config::wave.m * wavesN * lanes;
    static_assert(rows % 4 == 0 && columns % 4 == 0, "a thread owns blocks of 4 by 4");
    static_assert((lanes == 32 || lanes == 64) && lanesM >= 2 && lanesN >= 2, "the wave tile must suit one wave");

    struct Fragments {
        Pack<Sum, 4> a[rows / 4], b[columns / 4];
    };

    Sum sums[rows][columns] = {};
    int firstRow, firstColumn;

    /* Each four lanes form a square. Lanes in pairs then read one address, which halves the cost of a read. */
    AMBI_DEVICE FmaOp() {
        const int wave = (int)threadIdx.x / lanes, lane = (int)threadIdx.x % lanes, square = lane / 4;
        firstRow = wave / wavesN * Config::wave.m + 4 * (square / (lanesN / 2) * 2 + lane / 2 % 2);
        firstColumn = wave % wavesN * Config::wave.n + 4 * (square % (lanesN / 2) * 2 + lane % 2);
    }

    AMBI_DEVICE int rowOf(int i) const { return firstRow + i / 4 * 4 * lanesM + i % 4; }
    AMBI_DEVICE int columnOf(int j) const { return firstColumn + j / 4 * 4 * lanesN + j % 4; }

    template <class Stage> AMBI_DEVICE void read(Fragments &fragments, Stage &stage, int k) const {
        AMBI_UNROLL
        for (int i = 0; i < rows; i += 4) fragments.a[i / 4] = stage.a.template pack<4>(k, rowOf(i));
        AMBI_UNROLL
        for (int j = 0; j < columns; j += 4) fragments.b[j / 4] = stage.b.template pack<4>(k, columnOf(j));
    }

    template <Sweep sweep> AMBI_DEVICE void multiply(const Fragments &fragments) {
        constexpr int passes = sweep == ByColumns ? columns : rows, length = rows * columns / passes;
        AMBI_UNROLL
        for (int pass = 0; pass < passes; pass++) {
            AMBI_UNROLL
            for (int step = 0; step < length; step++) {
                const int along = sweep != Straight && pass % 2 ? length - 1 - step : step;
                const int i = sweep == ByColumns ? along : pass, j = sweep == ByColumns ? pass : along;
                sums[i][j] =
                    Config::Fma::apply(fragments.a[i / 4].values[i % 4], fragments.b[j / 4].values[j % 4], sums[i][j]);
            }
        }
    }

    template <bool aligned> static constexpr int outputWidth = aligned ? 4 : 1;
    static constexpr bool isPhased = false;
    static constexpr bool takesUnalignedResult = false; /* in a kernel for aligned operands */

    /* A group is one of the thread's rows. Registers take only constant indices, so a number that is not constant
     * costs a comparison for each row. */
    static constexpr int groups = rows;

    template <int width> AMBI_DEVICE Outputs<Sum, width, columns / width> group(int number) const {
        Outputs<Sum, width, columns / width> outputs = {};
        AMBI_UNROLL
        for (int j = 0; j < columns; j++) {
            AMBI_UNROLL
            for (int i = 0; i < rows; i++)
                if (i == number) outputs.sums[j / width][j % width] = sums[i][j];
            outputs.rows[j / width] = rowOf(number);
            outputs.columns[j / width] = columnOf(j / width * width);
        }
        return outputs;
    }

    /* One row of each lane's sums. A block's four columns lie apart: stored as one, they would tie the sums to
     * registers whose banks clash in the K loop. */
    struct Strip {
        Sum planes[4][lanesM * Config::wave.n / 4 + 8];
        AMBI_DEVICE Sum &at(int row, int column) { return planes[column % 4][row * (Config::wave.n / 4) + column / 4]; }
    };

    /* A variant that is shaped for 64 lanes may run on waves of 32. */
    static AMBI_DEVICE void syncLanes() {
        if constexpr (lanes > ambiWaveSize()) __syncthreads();
        else ambiSyncWave();
    }

    /* The same row after a trip through the stages' memory, so that neighbouring lanes have neighbouring elements. */
    AMBI_DEVICE Outputs<Sum, 1, columns> sideBySide(int i) const {
        static_assert(threads / lanes * sizeof(Strip) <=
                          2 * (sizeof(Tile<Config::block.m>) + sizeof(Tile<Config::block.n>)),
                      "two stages hold the strips");
        const int wave = (int)threadIdx.x / lanes, lane = (int)threadIdx.x % lanes;
        const int waveRow = wave / wavesN * Config::wave.m, waveColumn = wave % wavesN * Config::wave.n;
        Strip &strip = ambiDynamicShared<Strip>()[wave];
        AMBI_UNROLL
        for (int j = 0; j < columns; j++) strip.at((firstRow - waveRow) / 4, columnOf(j) - waveColumn) = sums[i][j];
        syncLanes();
        Outputs<Sum, 1, columns> outputs;
        AMBI_UNROLL
        for (int j = 0; j < columns; j++) {
            const int row = (j * lanes + lane) / Config::wave.n, column = (j * lanes + lane) % Config::wave.n;
            outputs.sums[j][0] = strip.at(row, column);
            outputs.rows[j] = rowOf(i) - firstRow + waveRow + 4 * row;
            outputs.columns[j] = waveColumn + column;
        }
        syncLanes();
        return outputs;
    }

    /* Calls f with all of the block's sums, in Outputs of this width. Every thread of the block calls it. */
    template <int width, class F> AMBI_DEVICE void forEachGroup(F f) const {
        if constexpr (width == 1) __syncthreads();
        AMBI_UNROLL
        for (int i = 0; i < rows; i++) {
            if constexpr (width == 1) f(sideBySide(i));
            else f(group<width>(i));
        }
    }
};

} // namespace ambi::gemm
