/* The tile operation on the matrix units, for any Layout of <ambi/tile_layouts.h>. */
#pragma once

#include "writer.h"

namespace ambi::gemm {

/* Lines of 128 bytes, in units of 16. The units are shuffled by the line's number, so that the lanes that are
 * served together fall in different banks. */
template <int tileLines, int inputBytes, int lanes> struct MatrixTile {
    static constexpr int lines = tileLines, depth = 128 / inputBytes, run = depth;
    using Unit = Pack<unsigned, 4>;
    template <class, int> using Piece = Unit;

    Unit units[lines * 8];

    /* The line is `first` + `further`. That is a multiple of 8, so it costs the address no register. */
    AMBI_DEVICE Unit &unit(int first, int further, int number) {
        return (units + (8 * first + (number ^ ((first & 3) << 1 | (lanes == 32 && (first & 4))))))[8 * further];
    }
    template <class Part> AMBI_DEVICE Part &at(int first, int further, int k) {
        constexpr int parts = sizeof(Unit) / sizeof(Part);
        return reinterpret_cast<Part *>(&unit(first, further, k * inputBytes / 16))[k & (parts - 1)];
    }
    template <bool> AMBI_DEVICE void put(int first, int further, int k, const Unit &piece) {
        at<Unit>(first, further, k) = piece;
    }
    template <class> static AMBI_DEVICE Unit filler(bool) { return {}; }
};

/* Rows of k, for an FP64 operand whose lines lie side by side. A lane reads single values, so nothing need transpose
 * it. The padding puts the four lines by four k of half a wave in different banks. */
template <int tileLines> struct alignas(16) TurnedTile {
    static constexpr int lines = tileLines, depth = 16, run = depth;
    template <class, int> using Piece = Pack<unsigned, 4>;

    double values[depth][lines + 4];

    template <class Part> AMBI_DEVICE Part &at(int first, int further, int k) {
        return reinterpret_cast<Part &>(values[k][first + further]);
    }
};

template <class Config> struct MatrixOp {
    using Input = typename Config::Input;
    using Sum = SumOf<Input>;
    using Layout = typename Config::Layout;
    template <int lines, bool contiguousK>
    using Tile = Choose<contiguousK || sizeof(Input) < 8 || Layout::linesPerLane == 1,
                        MatrixTile<lines, sizeof(Input), Layout::lanes>, TurnedTile<lines>>;

    /* A split line holds 32 high pieces and then their 32 low ones. */
    static constexpr bool splits = Config::role == Role::Unscales;
    static constexpr int planes = splits ? 2 : 1, depthInInputs = Config::block.k / planes;
    static constexpr bool available = Layout::available, readsAhead = Config::readsAhead;
    static constexpr int tilesM = Config::wave.m / 16, tilesN = Config::wave.n / 16,
                         wavesN = Config::block.n / Config::wave.n;
    static constexpr int threads = Config::block.m / Config::wave.m * wavesN * Layout::lanes;
    static_assert(Config::block.k == Tile<16, true>::depth, "a line of the tile is 128 bytes");

    /* On AMD a lane reads whole units, which may serve several instructions; each then sums another choice of k.
     * mma.sync wants two lines' words interleaved, so there a lane reads one instruction's worth. */
    static constexpr bool interleaves = Layout::linesPerLane == 2;
    static constexpr int runWords = Layout::run * sizeof(Input) / 4,
                         laneWords = interleaves || runWords > 4 ? runWords : 4;
    static constexpr int repeats = laneWords / runWords, stepUnits = laneWords * Layout::k / Layout::run / 4;
    static constexpr int steps = 8 / planes / stepUnits;

    struct Lines {
        unsigned words[Layout::linesPerLane][laneWords];
    };
    struct Fragments {
        Lines a[planes][tilesM], b[planes][tilesN];
    };

    Sum sums[tilesM][tilesN][Layout::sums] = {};
    int lane = (int)threadIdx.x % Layout::lanes;
    int firstRow = (int)threadIdx.x / Layout::lanes / wavesN * Config::wave.m;
    int firstColumn = (int)threadIdx.x / Layout::lanes % wavesN * Config::wave.n;

    /* Reading ahead, the last turn reads a stage that nothing may have filled, and does not use it. */
    template <bool ofA, class SharedTile>
    AMBI_DEVICE void readLines(Lines &lines, SharedTile &tile, int firstLine, int further, int firstUnit) const {
        if constexpr (interleaves && sizeof(Input) < 8) {
            /* The four matrices come in the order in which the instruction takes its registers. */
            const int matrix = lane / 8, half = ofA ? matrix % 2 : matrix / 2, word = ofA ? matrix / 2 : matrix % 2;
            const auto *row = &tile.unit(firstLine + 8 * half + lane % 8, further, firstUnit + word);
            unsigned words[4];
            loadMatrices(words, row); /* ambi-check: ignore uninitialised-read */
            lines = {{{words[0], words[ofA ? 2 : 1]}, {words[ofA ? 1 : 2], words[3]}}};
        } else if constexpr (interleaves) {
            AMBI_UNROLL
            for (int n = 0; n < 4; n++) {
                const double *place = &tile.template at<double>(firstLine + Layout::line(lane, 0), further + n / 2 * 8,
                                                                2 * firstUnit + n % 2 * 4 + Layout::group(lane));
                const double value = *place; /* ambi-check: ignore uninitialised-read */
                __builtin_memcpy(&lines.words[n / 2][n % 2 * 2], &value, sizeof value);
            }
        } else {
            AMBI_UNROLL
            for (int n = 0; n < laneWords / 4; n++) {
                const auto unit = tile.unit(firstLine + Layout::line(lane, 0), further,
                                            firstUnit + Layout::group(lane) * laneWords / 4 + n);
                AMBI_UNROLL
                for (int i = 0; i < 4; i++) lines.words[0][4 * n + i] = unit.values[i];
            }
        }
    }

    template <class Stage> AMBI_DEVICE void read(Fragments &fragments, Stage &stage, int step) const {
        AMBI_UNROLL
        for (int plane = 0; plane < planes; plane++) {
            AMBI_UNROLL
            for (int i = 0; i < tilesM; i++)
                readLines<true>(fragments.a[plane][i], stage.a, firstRow, 16 * i, 4 * plane + step * stepUnits);
            AMBI_UNROLL
            for (int j = 0; j < tilesN; j++)
                readLines<false>(fragments.b[plane][j], stage.b, firstColumn, 16 * j, 4 * plane + step * stepUnits);
        }
    }

    static AMBI_DEVICE void multiplyLines(Sum *tile, const Lines &a, const Lines &b, int repeat) {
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
    AMBI_DEVICE void multiplySplit(const Fragments &fragments, int i) {
        Sum fresh[tilesN][Layout::sums] = {};
        AMBI_UNROLL
        for (int pass = 0; pass < 3 * repeats; pass++) {
            const int term = pass / repeats;
            AMBI_UNROLL
            for (int j = 0; j < tilesN; j++)
                multiplyLines(fresh[j], fragments.a[term == 0][i], fragments.b[term == 1][j], pass % repeats);
        }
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
                multiplyLines(sums[i][j], fragments.a[0][i], fragments.b[0][j], n / (tilesM * tilesN));
            }
        }
    }

    /* mma.sync gives a lane two adjacent sums. */
    template <bool> static constexpr int outputWidth = interleaves && !splits ? 2 : 1;
    static constexpr bool mayBeUnaligned = true;

    template <int width, class F> AMBI_DEVICE void forEachOutput(F f) const {
        AMBI_UNROLL
        for (int n = 0; n < tilesM * tilesN; n++) {
            const int i = n / tilesN, j = n % tilesN;
            AMBI_UNROLL
            for (int e = 0; e < Layout::sums; e += width)
                f(firstRow + 16 * i + Layout::row(lane, e), firstColumn + 16 * j + Layout::column(lane, e),
                  &sums[i][j][e]);
        }
    }
};

} // namespace ambi::gemm
