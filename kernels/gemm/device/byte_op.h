/* The tile operation on the matrix units for the 8-bit types. A k-tile is one block of the scales. The unit's sums of
 * FP8 keep few bits on some cards, so after each k-tile they move into FP32 totals. INT8's stay as they are, unless
 * they are scaled along k. */
#pragma once

#include "byte_epilogue.h"
#include "matrix_op.h"

namespace ambi::gemm {

/* For gfx942. Recoding each value on its way to shared memory is half the work of doing so in each wave that reads it.
 */
template <class Plain> struct FnuzTile : Plain {
    template <bool contiguousK> AMBI_DEVICE void put(int first, int further, int k, typename Plain::Unit piece) {
        AMBI_UNROLL
        for (unsigned &codes : piece.values) codes = recodeAsFnuz(codes);
        Plain::template put<contiguousK>(first, further, k, piece);
    }
};

/* One operand's scales for a wave's `rows` rows, in one k-tile. Lane i holds those of rows i, i + lanes, and so on. */
template <int rows, int lanes> struct WaveScales {
    static constexpr int count = (rows + lanes - 1) / lanes;
    const float *ofRow[count] = {};
    float held[count] = {};

    AMBI_DEVICE WaveScales(const ambiOperand &operand, int batch, int64_t firstRow) {
        AMBI_UNROLL
        for (int i = 0; i < count; i++)
            ofRow[i] = scalesOfRow(operand, batch, firstRow + i * lanes + (int)threadIdx.x % lanes);
    }

    AMBI_DEVICE void fetch(const ambiScales &scales, int kTile) {
        AMBI_UNROLL
        for (int i = 0; i < count; i++) held[i] = scales.values ? ofRow[i][kTile * scales.kStride] : 1;
    }

    /* Of a row of the wave's 16 by 16 tile number `tile`. */
    AMBI_DEVICE float at(int tile, int row) const {
        return ambiShfl(held[16 * tile / lanes], 16 * tile % lanes + row, lanes);
    }
};

template <class Config> struct ByteMatrixOp : MatrixOp<Config> {
    using Base = MatrixOp<Config>;
    using Layout = typename Config::Layout;
    using Base::interleaves, Base::tilesM, Base::tilesN, Base::sums, Base::lane;
    static constexpr bool isIntegral = isInteger<typename Config::Input>;
    static constexpr bool recodes = isSame<Layout, ambiMfmaLayout<E4M3Fnuz>>;
    static constexpr float gain = recodes ? fnuzGain : 1;
    template <int rows> using PlainTile = MatrixTile<rows, 1, Layout::lanes>;
    template <int rows, bool> using Tile = Choose<recodes, FnuzTile<PlainTile<rows>>, PlainTile<rows>>;
    static_assert(Config::block.k == AMBI_SCALE_BLOCK);

    const ambiProduct &product;
    const Task &task;
    float totals[tilesM][tilesN][Layout::sums] = {};
    WaveScales<Config::wave.m, Layout::lanes> rowScales;
    WaveScales<Config::wave.n, Layout::lanes> columnScales;
    int nextKTile; /* the K loop takes the last k-tile first, and then the others in order */

    AMBI_DEVICE ByteMatrixOp(const ambiProduct &whole, const Task &own)
        : product(whole), task(own),
          rowScales(product.a, task.batch, (int64_t)task.tileRow * Config::block.m + this->firstRow),
          columnScales(product.b, task.batch, (int64_t)task.tileColumn * Config::block.n + this->firstColumn),
          nextKTile(own.firstKTile) {
        if (scalesBlocks(product)) fetchScales(task.firstKTile + task.kTiles - 1);
    }

    AMBI_DEVICE void fetchScales(int kTile) {
        rowScales.fetch(product.a.scales, kTile);
        columnScales.fetch(product.b.scales, kTile);
    }

    template <class F> static AMBI_DEVICE void forEachSum(F f) {
        AMBI_UNROLL
        for (int n = 0; n < tilesM * tilesN * Layout::sums; n++)
            f(n / Layout::sums / tilesN, n / Layout::sums % tilesN, n % Layout::sums);
    }

    /* The first of a lane's sums in a tile that lies in the row of sum e, and in its column. */
    static AMBI_DEVICE constexpr int firstInRow(int e) { return interleaves ? e & 2 : e; }
    static AMBI_DEVICE constexpr int firstInColumn(int e) { return interleaves ? e & ~2 : 0; }

    AMBI_DEVICE void addScaledSums() {
        float ofRows[Layout::sums] = {}, ofColumns[tilesN][Layout::sums] = {};
        forEachSum([&](int i, int j, int e) {
            if (j == 0 && e == firstInRow(e)) ofRows[e] = gain * rowScales.at(i, Layout::row(lane, e));
            if (i == 0 && e == firstInColumn(e)) ofColumns[j][e] = columnScales.at(j, Layout::column(lane, e));
            totals[i][j][e] =
                addScaled(totals[i][j][e], (float)sums[i][j][e], ofRows[firstInRow(e)], ofColumns[j][firstInColumn(e)]);
            sums[i][j][e] = 0;
        });
    }

    AMBI_DEVICE void endKTile() {
        if (scalesBlocks(product)) {
            addScaledSums();
            fetchScales(nextKTile++);
        } else if constexpr (!isIntegral) {
            forEachSum([&](int i, int j, int e) {
                totals[i][j][e] = fmaRounded(gain, sums[i][j][e], totals[i][j][e]);
                sums[i][j][e] = 0;
            });
        }
    }

    /* The totals first take the sums' registers, as bits, so that one loop can gather either. */
    AMBI_DEVICE void store() {
        constexpr int width = Base::template outputWidth<true>;
        if (!isIntegral || scalesBlocks(product))
            forEachSum([&](int i, int j, int e) { sums[i][j][e] = bitCast<typename Base::Sum>(totals[i][j][e]); });
        const ByteEpilogue epilogue(product, task, Config::block.m, Config::block.n);
        AMBI_NO_UNROLL
        for (int number = 0; number < Base::groups; number++) {
            const auto group = this->template group<width>(number);
            if constexpr (isIntegral) epilogue.storeWords(group);
            else epilogue.storeFloats(group);
        }
    }
};

} // namespace ambi::gemm
