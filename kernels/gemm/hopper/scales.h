/* The scales of device/scales.h, for the sums of one warp. */
#pragma once

#include <float.h>

#include "device/scales.h"
#include "warp_tile.h"

namespace ambi::hopper {

/* Where a row's scale for a k-tile is, or NULL if the operand has none. A row past its edge gets the last row's. */
AMBI_DEVICE const float *placeOfScale(const ambiOperand &operand, int batch, int row, int kTile) {
    const ambiScales &scales = operand.scales;
    const int scaleRow = min(row, (int)operand.rows - 1) >> scales.rowShift;
    return scales.values + batch * scales.batchStride + scaleRow * scales.rowStride + kTile * scales.kStride;
}

AMBI_DEVICE float loadScale(const ambiOperand &operand, int batch, int row, int kTile) {
    return operand.scales.values ? *inGlobalMemory(placeOfScale(operand, batch, row, kTile)) : 1;
}

/* The scales of a lane's two rows and of the first column, for one k-tile or for all of k. */
struct LaneScales {
    float rows[2], column;
};

AMBI_DEVICE LaneScales loadScales(const ambiProduct &product, const WarpTile &tile, int kTile) {
    const int lane = laneFromHere();
    return {{loadScale(product.a, tile.batch, tile.row + rowOfSum(lane, 0), kTile),
             loadScale(product.a, tile.batch, tile.row + rowOfSum(lane, 2), kTile)},
            loadScale(product.b, tile.batch, tile.column, kTile)};
}

/* If two scales' product is, one multiplication serves for both. */
AMBI_DEVICE bool isNormal(float factor) { return (fabsf(factor) >= FLT_MIN) & (fabsf(factor) <= FLT_MAX); }

/* Whether each of the lane's rows has one factor in all the tile's columns. */
AMBI_DEVICE bool hasOneFactor(const ambiScales &ofB, const WarpTile &tile, const LaneScales &scales) {
    const bool sharesScale = !ofB.rowStride || (tile.column ^ (tile.column + tile.columns - 1)) >> ofB.rowShift == 0;
    return sharesScale & isNormal(scales.rows[0] * scales.column) & isNormal(scales.rows[1] * scales.column);
}

template <int count> AMBI_DEVICE void scaleByRows(float (&sums)[count], const LaneScales &scales) {
    const float factors[] = {scales.rows[0] * scales.column, scales.rows[1] * scales.column};
    AMBI_UNROLL
    for (int i = 0; i < count; i++) sums[i] = gemm::multiplyRounded(sums[i], factors[i / 2 % 2]);
}

/* The scaled sums are added to the totals, or else replace them. The two may be one array. Each lane loads every 32nd
 * column's scale, and the lanes that need it take it from there. */
template <bool adds, int count>
AMBI_DEVICE void scaleEach(float *totals, const float (&sums)[count], const LaneScales &scales, const ambiOperand &b,
                           const WarpTile &tile, int kTile) {
    constexpr int sumsOfLoad = warpThreads / 2;
    const int lane = laneFromHere();
    float loaded[count / sumsOfLoad];
    AMBI_UNROLL
    for (int i = 0; i < count / sumsOfLoad; i++)
        loaded[i] = loadScale(b, tile.batch, tile.column + i * warpThreads + lane, kTile);
    AMBI_UNROLL
    for (int first = 0; first < count; first += 4) {
        const float held = loaded[first / sumsOfLoad];
        const float columns[] = {ambiShflSync(AMBI_ALL_LANES, held, columnOfSum(lane, first % sumsOfLoad)),
                                 ambiShflSync(AMBI_ALL_LANES, held, columnOfSum(lane, first % sumsOfLoad + 1))};
        AMBI_UNROLL
        for (int i = first; i < first + 4; i++)
            totals[i] = gemm::addScaled(adds ? totals[i] : -0.0f, sums[i], scales.rows[i / 2 % 2], columns[i % 2]);
    }
}

/* For scales that do not change along k. */
template <int count>
AMBI_DEVICE void scaleSums(float (&sums)[count], const ambiProduct &product, const WarpTile &tile) {
    const LaneScales scales = loadScales(product, tile, 0);
    if (ambiAllSync(AMBI_ALL_LANES, hasOneFactor(product.b.scales, tile, scales))) scaleByRows(sums, scales);
    else scaleEach<false>(sums, sums, scales, product.b, tile, 0);
}

/* The rest is for scales that do, in a tile of one or two blocks of columns. */

AMBI_DEVICE bool sharesScaleInBlocks(const ambiScales &ofB) {
    return !ofB.rowStride || 1 << ofB.rowShift >= AMBI_SCALE_BLOCK;
}

/* A load may take longer than a k-tile, so the four lanes that share rows each load for one of four k-tiles, while the
 * four before are multiplied. */
class ScaleQueue {
  protected:
    static constexpr int group = 4;
    enum { UpperRow, LowerRow, FirstBlock, SecondBlock, Count };
    using Values = gemm::Pack<float, Count>;

    const ambiProduct &product;
    const Task &task;
    const WarpTile &tile;
    const float *places[Count]; /* of the next values to load */
    Values next, held = {};
    int kTilesDone = 0;

    AMBI_DEVICE int kTileAfter(int done) const { return task.firstKTile + done * task.kTileStep; }

    AMBI_DEVICE void loadGroupAfter(int done) {
        const bool isInside = done + (int)(threadIdx.x % group) < task.kTiles;
        AMBI_UNROLL
        for (int i = 0; i < Count; i++) {
            const ambiScales &scales = (i < FirstBlock ? product.a : product.b).scales;
            next.values[i] = scales.values && isInside ? *inGlobalMemory(places[i]) : 1;
            places[i] += group * task.kTileStep * scales.kStride;
        }
    }

    /* Calls adopt() when `held` has a new group's values, and share() before anything that need not be waited for. */
    template <class Adopt, class Share> AMBI_DEVICE void advance(int done, Adopt adopt, Share share) {
        kTilesDone = done;
        if (done % group == 0) {
            held = next;
            adopt();
        }
        share();
        if (done % group == 1) loadGroupAfter(done - 1 + group);
    }

    template <class T> AMBI_DEVICE T ofThisKTile(T ofLane) const {
        return ambiShflSync(AMBI_ALL_LANES, ofLane, kTilesDone % group, group);
    }

  public:
    AMBI_DEVICE ScaleQueue(const ambiProduct &whole, const Task &given, const WarpTile &own)
        : product(whole), task(given), tile(own) {
        const int lane = laneFromHere(), first = kTileAfter(lane % group);
        places[UpperRow] = placeOfScale(product.a, tile.batch, tile.row + rowOfSum(lane, 0), first);
        places[LowerRow] = placeOfScale(product.a, tile.batch, tile.row + rowOfSum(lane, 2), first);
        places[FirstBlock] = placeOfScale(product.b, tile.batch, tile.column, first);
        places[SecondBlock] = placeOfScale(product.b, tile.batch, tile.column + AMBI_SCALE_BLOCK, first);
        loadGroupAfter(0);
    }
};

/* In both of these, moveTo is called for each k-tile, in order, while its products run. Then add takes the sums of each
 * block of columns, by its first column in the tile. */

/* Each of a block's columns has a scale of its own. */
class ScalesOfColumns : public ScaleQueue {
    LaneScales current = {};

  public:
    using ScaleQueue::ScaleQueue;

    AMBI_DEVICE void moveTo(int done) {
        const auto share = [&] {
            current = {{ofThisKTile(held.values[UpperRow]), ofThisKTile(held.values[LowerRow])}, 1};
        };
        advance(
            done, [] {}, share);
    }

    template <int count> AMBI_DEVICE void add(float *totals, const float (&sums)[count], int column) const {
        WarpTile block = tile;
        block.column += column;
        scaleEach<true>(totals, sums, current, product.b, block, kTileAfter(kTilesDone));
    }
};

/* They share one, so a row has one factor in each block. */
class ScalesOfBlocks : public ScaleQueue {
    static constexpr int rows = 2, blocks = 2;
    using Factors = gemm::Pack<float, blocks * rows>;
    Factors heldFactors = {}, current = {};
    bool hasBothScales = false; /* each factor, in all the group's k-tiles; or else it is the block's scale alone */

    AMBI_DEVICE void findFactors() {
        bool areNormal = true;
        AMBI_UNROLL
        for (int i = 0; i < blocks * rows; i++) {
            heldFactors.values[i] = held.values[i % rows] * held.values[FirstBlock + i / rows];
            areNormal &= isNormal(heldFactors.values[i]);
        }
        hasBothScales = ambiAllSync(AMBI_ALL_LANES, areNormal);
        AMBI_UNROLL
        for (int i = 0; i < blocks * rows; i++)
            if (!hasBothScales) heldFactors.values[i] = held.values[FirstBlock + i / rows];
    }

  public:
    using ScaleQueue::ScaleQueue;

    AMBI_DEVICE void moveTo(int done) {
        advance(
            done, [&] { findFactors(); }, [&] { current = ofThisKTile(heldFactors); });
    }

    template <int count> AMBI_DEVICE void add(float *totals, float (&sums)[count], int column) const {
        static_assert(2 * count == AMBI_SCALE_BLOCK);
        if (__builtin_expect(!hasBothScales, false)) {
            const float ofRows[] = {ofThisKTile(held.values[UpperRow]), ofThisKTile(held.values[LowerRow])};
            AMBI_UNROLL
            for (int i = 0; i < count; i++) sums[i] = gemm::multiplyRounded(sums[i], ofRows[i / 2 % rows]);
        }
        const int first = column / AMBI_SCALE_BLOCK * rows;
        AMBI_UNROLL
        for (int i = 0; i < count; i++)
            totals[i] = gemm::fmaRounded(sums[i], current.values[first + i / 2 % rows], totals[i]);
    }
};

/* For a whole block's tile. */
AMBI_DEVICE void prefetchScales(const ambiOperand &operand, int batch, int firstRow, int rows, int lane) {
    constexpr int rowsOfLane = AMBI_SECTOR_BYTES / sizeof(float);
    if (operand.scales.values && lane * rowsOfLane < rows)
        prefetchToL1(placeOfScale(operand, batch, firstRow + lane * rowsOfLane, 0));
}

} // namespace ambi::hopper
