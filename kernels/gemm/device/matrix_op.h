/* The tile operation on the matrix units, for any Layout of <ambi/tile_layouts.h>. */
#pragma once

#include "epilogue.h"

namespace ambi::gemm {

/* Rows of 128 bytes, in units of 16. The units are shuffled by the row's number, so that the lanes that are
 * served together fall in different banks. */
template <int tileRows, int inputBytes, int lanes> struct MatrixTile {
    static constexpr int rows = tileRows, depth = 128 / inputBytes, run = depth;
    using Unit = Pack<unsigned, 4>;
    template <class, int width> using Piece = Choose<width == 1, Unsigned<inputBytes>, Unit>;

    Unit units[rows * 8];

    /* The row is `first` + `further`. That is a multiple of 8, so it costs the address no register. */
    AMBI_DEVICE Unit &unit(int first, int further, int number) {
        const int shuffle = lanes == 64 ? first & 7 : (first & 3) << 1 | ((first & 4) != 0);
        return (units + (8 * first + (number ^ shuffle)))[8 * further];
    }
    template <class Part> AMBI_DEVICE Part &at(int first, int further, int k) {
        constexpr int parts = sizeof(Unit) / sizeof(Part);
        return reinterpret_cast<Part *>(&unit(first, further, k * inputBytes / 16))[k & (parts - 1)];
    }
    template <bool, class Part> AMBI_DEVICE void put(int first, int further, int k, const Part &piece) {
        if constexpr (sizeof(Part) < sizeof(Unit)) at<Part>(first + further % 8, further / 8 * 8, k) = piece;
        else at<Part>(first, further, k) = piece;
    }
    template <class Part> static AMBI_DEVICE Part filler(bool) { return {}; }
};

/* Rows of 32 values in three pieces: 12 units. An odd pitch spreads neighbouring rows over the banks. */
template <int tileRows> struct WidePiecesTile {
    static constexpr int rows = tileRows, run = 32, depth = 3 * run, pitch = 13, unitValues = 8;
    using Unit = Pack<unsigned, 4>;
    template <class, int> using Piece = Unit;

    Unit units[rows * pitch];

    AMBI_DEVICE Unit &unit(int first, int further, int number) {
        return (units + (pitch * first + number))[pitch * further];
    }
    template <class> AMBI_DEVICE Unit &at(int first, int further, int k) {
        return unit(first, further, k / unitValues);
    }
    template <bool> AMBI_DEVICE void put(int first, int further, int k, const Unit &piece) {
        at<Unit>(first, further, k) = piece;
    }
    template <class> static AMBI_DEVICE Unit filler(bool) { return {}; }
};

/* For each k, that value of every row: for an FP64 operand whose rows lie side by side. A lane reads single values, so
 * nothing need transpose it. The padding puts the four rows by four k of half a wave in different banks. */
template <int tileRows> struct alignas(16) TurnedTile {
    static constexpr int rows = tileRows, depth = 16, run = depth;
    template <class, int> using Piece = Pack<unsigned, 4>;

    double values[depth][rows + 4];

    template <class Part> AMBI_DEVICE Part &at(int first, int further, int k) {
        return reinterpret_cast<Part &>(values[k][first + further]);
    }
};

template <class Config> struct MatrixOp {
    using Input = typename Config::Input;
    using Sum = SumOf<Input>;
    using Layout = typename Config::Layout;
    template <int rows, bool contiguousK>
    using WholeTile = Choose<contiguousK || sizeof(Input) < 8 || Layout::linesPerLane == 1,
                             MatrixTile<rows, sizeof(Input), Layout::lanes>, TurnedTile<rows>>;
    template <int rows, bool contiguousK>
    using Tile = Choose<Config::pieces == 3, WidePiecesTile<rows>, WholeTile<rows, contiguousK>>;

    /* A split row holds the largest pieces of 32 values in 4 units, then their next pieces, and so on. */
    static constexpr bool splits = Config::pieces > 1;
    static constexpr int planes = Config::pieces, planeUnits = splits ? 4 : 8;
    static constexpr int depthInInputs = Config::block.k / planes;
    static constexpr bool available = Layout::available, readsAhead = Config::readsAhead, isPhased = false;
    static constexpr int tilesM = Config::wave.m / 16, tilesN = Config::wave.n / 16,
                         wavesN = Config::block.n / Config::wave.n;
    static constexpr int threads = Config::block.m / Config::wave.m * wavesN * Layout::lanes;
    static_assert(Config::block.k == Tile<16, true>::depth, "a k-tile is one row of the tile");

    /* On AMD a lane reads whole units, which may serve several instructions; each then sums another choice of k.
     * mma.sync wants two rows' words interleaved, so there a lane reads one instruction's worth. */
    static constexpr bool interleaves = Layout::linesPerLane == 2;
    static constexpr int runWords = Layout::run * sizeof(Input) / 4,
                         laneWords = interleaves || runWords > 4 ? runWords : 4;
    static constexpr int repeats = laneWords / runWords, stepUnits = laneWords * Layout::k / Layout::run / 4;
    static constexpr int steps = planeUnits / stepUnits;

    struct Rows {
        unsigned words[Layout::linesPerLane][laneWords];
    };
    struct Fragments {
        Rows a[planes][tilesM], b[planes][tilesN];
    };

    Sum sums[tilesM][tilesN][Layout::sums] = {};
    int lane = (int)threadIdx.x % Layout::lanes;
    int firstRow = (int)threadIdx.x / Layout::lanes / wavesN * Config::wave.m;
    int firstColumn = (int)threadIdx.x / Layout::lanes % wavesN * Config::wave.n;

    /* Reading ahead, the last k-tile reads a stage that nothing may have filled, and does not use it. */
    template <bool ofA, class SharedTile>
    AMBI_DEVICE void readRows(Rows &rows, SharedTile &tile, int first, int further, int firstUnit) const {
        if constexpr (interleaves && sizeof(Input) < 8) {
            /* The four matrices come in the order in which the instruction takes its registers. */
            const int matrix = lane / 8, half = ofA ? matrix % 2 : matrix / 2, word = ofA ? matrix / 2 : matrix % 2;
            const auto *row = &tile.unit(first + 8 * half + lane % 8, further, firstUnit + word);
            unsigned words[4];
            loadMatrices(words, row); /* ambi-check: ignore uninitialised-read */
            rows = {{{words[0], words[ofA ? 2 : 1]}, {words[ofA ? 1 : 2], words[3]}}};
        } else if constexpr (interleaves) {
            AMBI_UNROLL
            for (int n = 0; n < 4; n++) {
                const double *place = &tile.template at<double>(first + Layout::line(lane, 0), further + n / 2 * 8,
                                                                2 * firstUnit + n % 2 * 4 + Layout::group(lane));
                const double value = *place; /* ambi-check: ignore uninitialised-read */
                __builtin_memcpy(&rows.words[n / 2][n % 2 * 2], &value, sizeof value);
            }
        } else {
            AMBI_UNROLL
            for (int n = 0; n < laneWords / 4; n++) {
                const auto unit = tile.unit(first + Layout::line(lane, 0), further,
                                            firstUnit + Layout::group(lane) * laneWords / 4 + n);
                AMBI_UNROLL
                for (int i = 0; i < 4; i++) rows.words[0][4 * n + i] = unit.values[i];
            }
        }
    }

    template <class Stage> AMBI_DEVICE void read(Fragments &fragments, Stage &stage, int step) const {
        AMBI_UNROLL
        for (int plane = 0; plane < planes; plane++) {
            AMBI_UNROLL
            for (int i = 0; i < tilesM; i++)
                readRows<true>(fragments.a[plane][i], stage.a, firstRow, 16 * i, planeUnits * plane + step * stepUnits);
            AMBI_UNROLL
            for (int j = 0; j < tilesN; j++)
                readRows<false>(fragments.b[plane][j], stage.b, firstColumn, 16 * j,
                                planeUnits * plane + step * stepUnits);
        }
    }

    static AMBI_DEVICE void multiplyRows(Sum *tile, const Rows &a, const Rows &b, int repeat) {
        unsigned left[Layout::linesPerLane * runWords], right[Layout::linesPerLane * runWords];
        AMBI_UNROLL
        for (int i = 0; i < Layout::linesPerLane * runWords; i++) {
            const int word = repeat * runWords + i % runWords;
            left[i] = a.words[i / runWords][word];
            right[i] = b.words[i / runWords][word];
        }
        Layout::multiply(tile, left, right);
    }

    /* The matrix unit truncates as it adds, so a short run of products starts from zero, the small terms first,
     * and then joins the sums by a rounded addition. */
    template <int count>
    static AMBI_DEVICE void multiplyPieces(Sum (&fresh)[count][Layout::sums], const Fragments &fragments, int i,
                                           int firstJ) {
        AMBI_UNROLL
        for (int order = planes - 1; order >= 0; order--) { /* the sum of the two pieces' planes */
            AMBI_UNROLL
            for (int n = 0; n < planes * repeats * count; n++) {
                const int planeA = n / (repeats * count), j = n % count;
                if (planeA <= order)
                    multiplyRows(fresh[j], fragments.a[planeA][i], fragments.b[order - planeA][firstJ + j],
                                 n / count % repeats);
            }
        }
    }

    AMBI_DEVICE void multiplySplit(const Fragments &fragments, int i) {
        Sum fresh[tilesN][Layout::sums] = {};
        multiplyPieces(fresh, fragments, i, 0);
        AMBI_UNROLL
        for (int e = 0; e < tilesN * Layout::sums; e++)
            sums[i][e / Layout::sums][e % Layout::sums] += fresh[e / Layout::sums][e % Layout::sums];
    }

    template <Sweep> AMBI_DEVICE void multiply(const Fragments &fragments) {
        if constexpr (splits) {
            AMBI_UNROLL
            for (int i = 0; i < tilesM; i++) multiplySplit(fragments, i);
        } else {
            AMBI_UNROLL
            for (int n = 0; n < repeats * tilesM * tilesN; n++) {
                const int i = n / tilesN % tilesM, j = n % tilesN;
                multiplyRows(sums[i][j], fragments.a[0][i], fragments.b[0][j], n / (tilesM * tilesN));
            }
        }
    }

    /* mma.sync gives a lane two adjacent sums. */
    template <bool> static constexpr int outputWidth = interleaves && !splits ? 2 : 1;
    static constexpr bool takesUnalignedResult = true;

    /* Puts the sums of the wave's 16 by 16 tile number `tile` into `outputs`, from its pack `first` on. */
    template <class Group> AMBI_DEVICE void gather(Group &outputs, int first, int tile) const {
        AMBI_UNROLL
        for (int e = 0; e < Layout::sums; e++) {
            const int pack = first + e / Group::width, leader = e / Group::width * Group::width;
            AMBI_UNROLL
            for (int n = 0; n < groups; n++) /* registers take only constant indices */
                if (n == tile) outputs.sums[pack][e % Group::width] = sums[n / tilesN][n % tilesN][e];
            outputs.rows[pack] = firstRow + 16 * (tile / tilesN) + Layout::row(lane, leader);
            outputs.columns[pack] = firstColumn + 16 * (tile % tilesN) + Layout::column(lane, leader);
        }
    }

    /* A group is one such tile. */
    static constexpr int groups = tilesM * tilesN;

    template <int width> AMBI_DEVICE Outputs<Sum, width, Layout::sums / width> group(int number) const {
        Outputs<Sum, width, Layout::sums / width> outputs = {};
        gather(outputs, 0, number);
        return outputs;
    }

    /* Calls f with all of the thread's sums, in Outputs of this width. Where registers allow, two tiles at a time keep
     * more of C's loads in flight. */
    template <int width, class F> AMBI_DEVICE void forEachGroup(F f) const {
        constexpr int tilePacks = Layout::sums / width, together = groups % 2 == 0 && groups <= 4 && width > 1 ? 2 : 1;
        AMBI_UNROLL
        for (int first = 0; first < groups; first += together) {
            Outputs<Sum, width, together *tilePacks> outputs = {};
            AMBI_UNROLL
            for (int i = 0; i < together; i++) gather(outputs, i * tilePacks, first + i);
            f(outputs);
        }
    }
};

} // namespace ambi::gemm
