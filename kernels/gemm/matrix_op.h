/* The tile operation on the matrix units, for any Layout of <ambi/tile_layouts.h>. Operands have k contiguous. */
#pragma once

#include "writer.h"

namespace ambi::gemm {

/* Lines of 128 bytes, in units of 16. The units are shuffled by the line's number, so that the lanes that are
 * served together, on NVIDIA, CDNA and RDNA alike, fall in different banks. */
template <int tileLines, int inputBytes> struct MatrixTile {
    static constexpr int lines = tileLines, depth = 128 / inputBytes, run = depth;
    using Unit = Pack<unsigned, 4>;
    template <class, int> using Piece = Unit;

    Unit units[lines][8];

    AMBI_DEVICE Unit &unit(int line, int number) { return units[line][number ^ ((line & 1) << 2 | (line >> 1 & 3))]; }
    template <bool> AMBI_DEVICE void put(int line, int k, const Unit &piece) { unit(line, k * inputBytes / 16) = piece; }
    template <class> static AMBI_DEVICE Unit filler(bool) { return {}; }
};

template <class Config> struct MatrixOp {
    using Input = typename Config::Input;
    using Sum = SumOf<Input>;
    using Layout = typename Config::Layout;
    template <int lines> using Tile = MatrixTile<lines, sizeof(Input)>;

    /* A split line holds 32 high pieces and then their 32 low ones. */
    static constexpr bool splits = Config::role == Role::Unscales;
    static constexpr int planes = splits ? 2 : 1, depthInInputs = Config::block.k / planes;
    static constexpr bool available = Layout::available, readsAhead = false;
    static constexpr int tilesM = Config::wave.m / 16, tilesN = Config::wave.n / 16, wavesN = Config::block.n / Config::wave.n;
    static constexpr int threads = Config::block.m / Config::wave.m * wavesN * Layout::lanes;
    static_assert(Config::block.k == Tile<16>::depth, "a line of the tile is 128 bytes");

    /* A lane reads whole units, which may serve several instructions. Each then sums another choice of k. */
    static constexpr int runWords = Layout::run * sizeof(Input) / 4, laneUnits = runWords > 4 ? runWords / 4 : 1;
    static constexpr int repeats = 4 * laneUnits / runWords, stepUnits = laneUnits * Layout::k / Layout::run;
    static constexpr int steps = 8 / planes / stepUnits;

    struct Lines {
        Pack<unsigned, 4> units[Layout::linesPerLane][laneUnits];
    };
    struct Fragments {
        Lines a[planes][tilesM], b[planes][tilesN];
    };

    Sum sums[tilesM][tilesN][Layout::sums] = {};
    int lane = (int)threadIdx.x % Layout::lanes;
    int firstRow = (int)threadIdx.x / Layout::lanes / wavesN * Config::wave.m;
    int firstColumn = (int)threadIdx.x / Layout::lanes % wavesN * Config::wave.n;

    template <class SharedTile> AMBI_DEVICE void readLines(Lines &lines, SharedTile &tile, int firstLine, int firstUnit) const {
        AMBI_UNROLL
        for (int i = 0; i < Layout::linesPerLane * laneUnits; i++)
            lines.units[i / laneUnits][i % laneUnits] =
                tile.unit(firstLine + Layout::line(lane, i / laneUnits), firstUnit + Layout::group(lane) * laneUnits + i % laneUnits);
    }

    template <class Stage> AMBI_DEVICE void read(Fragments &fragments, Stage &stage, int step) const {
        AMBI_UNROLL
        for (int plane = 0; plane < planes; plane++) {
            AMBI_UNROLL
            for (int i = 0; i < tilesM; i++) readLines(fragments.a[plane][i], stage.a, firstRow + 16 * i, 4 * plane + step * stepUnits);
            AMBI_UNROLL
            for (int j = 0; j < tilesN; j++) readLines(fragments.b[plane][j], stage.b, firstColumn + 16 * j, 4 * plane + step * stepUnits);
        }
    }

    static AMBI_DEVICE void multiplyLines(Sum *tile, const Lines &a, const Lines &b, int repeat) {
        unsigned left[Layout::linesPerLane * runWords], right[Layout::linesPerLane * runWords];
        AMBI_UNROLL
        for (int i = 0; i < Layout::linesPerLane * runWords; i++) {
            const int word = repeat * runWords + i % runWords;
            left[i] = a.units[i / runWords][word / 4].values[word % 4];
            right[i] = b.units[i / runWords][word / 4].values[word % 4];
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
            for (int j = 0; j < tilesN; j++) multiplyLines(fresh[j], fragments.a[term == 0][i], fragments.b[term == 1][j], pass % repeats);
        }
        AMBI_UNROLL
        for (int e = 0; e < tilesN * Layout::sums; e++) sums[i][e / Layout::sums][e % Layout::sums] += fresh[e / Layout::sums][e % Layout::sums];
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

    template <bool> static constexpr int outputWidth = 1;

    template <int, class F> AMBI_DEVICE void forEachOutput(F f) const {
        AMBI_UNROLL
        for (int n = 0; n < tilesM * tilesN; n++) {
            const int i = n / tilesN, j = n % tilesN;
            AMBI_UNROLL
            for (int e = 0; e < Layout::sums; e++)
                f(firstRow + 16 * i + Layout::row(lane, e), firstColumn + 16 * j + Layout::column(lane, e), &sums[i][j][e]);
        }
    }
};

} // namespace ambi::gemm
