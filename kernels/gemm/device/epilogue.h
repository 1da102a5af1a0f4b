/* Turns sums into elements of the result, for every kernel: d = activation(alpha sum + beta c + bias). Its arithmetic
 * is spelled out, so that every back end rounds alike.
 *
 * A thread hands over several packs of sums at once, and all that they need is loaded before anything is stored. */
#pragma once

#include "activations.h"
#include "guard.h"

namespace ambi::gemm {

/* `count` packs of `width` sums that are adjacent in a row of the result. Places count from the epilogue's corner. */
template <class Sum, int packWidth, int packCount> struct Outputs {
    static constexpr int width = packWidth, count = packCount;
    int rows[count], columns[count];
    Sum sums[count][width];
};

/* Adding -0 changes nothing, so it stands for a term that the call lacks. */
template <class Sum> AMBI_DEVICE Sum scaleAndAdd(Sum alpha, Sum sum, Sum rest = -(Sum)0) {
    return fmaRounded(alpha, sum, rest);
}

/* Whether a kernel must use storeFused. */
AMBI_DEVICE bool isFused(const ambiProduct &product) {
    return product.result.bias.values || product.result.activation || product.guard.totals;
}

/* The result has the type Narrow, or is of sums. An 8-bit product takes AnyHalf for its floats, and int for ambiI32. */
template <class Narrow> class Epilogue {
    using Sum = SumOf<Narrow>;

    const ambiProduct &product;
    const ambiResult &result;
    int batch;
    int64_t firstRow, firstColumn;
    int rows, columns; /* that are both in the block and in the result */
    Sum alpha, beta;
    bool isUnscaled;
    char *d, *c; /* the latter is NULL if beta is 0 */

    AMBI_DEVICE bool isNarrow() const { return sizeof(Narrow) < sizeof(Sum) && result.type != dataTypeOf<Sum>; }
    AMBI_DEVICE int64_t elementBytes() const { return isNarrow() ? sizeof(Narrow) : sizeof(Sum); }

    AMBI_DEVICE char *cornerOf(const ambiMatrix &matrix) const {
        char *start = matrix.indirect
                          ? static_cast<char **>(matrix.values)[batch]
                          : static_cast<char *>(matrix.values) + batch * matrix.batchStride * elementBytes();
        return start + (firstRow * matrix.pitch + firstColumn) * elementBytes();
    }

    /* Moves values between a matrix and registers. Bit j of masks[i] selects element j of pack i. With `wholePacks`, a
     * pack is aligned, and is selected whole or not at all. */
    template <class T, bool stores, bool wholePacks, class Group>
    AMBI_DEVICE void moveAs(char *corner, int64_t pitch, const Group &group, const unsigned *masks,
                            Sum (&values)[Group::count][Group::width]) const {
        constexpr int width = Group::width;
        AMBI_UNROLL
        for (int i = 0; i < Group::count; i++) {
            T *elements = inGlobalMemory(reinterpret_cast<T *>(corner)) + (group.rows[i] * pitch + group.columns[i]);
            const bool asPack =
                wholePacks || width == 1 ? masks[i] != 0 : masks[i] == (1u << width) - 1 && result.packWidth >= width;
            if (asPack) {
                Pack<T, width> pack;
                if constexpr (!stores) pack = *reinterpret_cast<const Pack<T, width> *>(elements);
                AMBI_UNROLL
                for (int j = 0; j < width; j++) {
                    if constexpr (stores) pack.values[j] = narrow<T>(values[i][j], result.type);
                    else values[i][j] = widen(pack.values[j], result.type);
                }
                if constexpr (stores) storePack(elements, pack);
            } else if constexpr (!wholePacks && width > 1) {
                AMBI_UNROLL
                for (int j = 0; j < width; j++) {
                    if (!(masks[i] >> j & 1)) continue;
                    if constexpr (stores) elements[j] = narrow<T>(values[i][j], result.type);
                    else values[i][j] = widen(elements[j], result.type);
                }
            }
        }
    }

    template <bool stores, bool wholePacks, class Group>
    AMBI_DEVICE void move(char *corner, int64_t pitch, const Group &group, const unsigned *masks,
                          Sum (&values)[Group::count][Group::width]) const {
        if (isNarrow()) moveAs<Narrow, stores, wholePacks>(corner, pitch, group, masks, values);
        else moveAs<Sum, stores, wholePacks>(corner, pitch, group, masks, values);
    }

    template <class Group, class F> static AMBI_DEVICE void forEachElement(F f) {
        AMBI_UNROLL
        for (int n = 0; n < Group::count * Group::width; n++) f(n / Group::width, n % Group::width);
    }

    /* Each card makes a NaN of its own, so one replaces them all. FP64's is told by its bits, and an alpha of 1 is
     * passed over below, since FP64 instructions wait behind other waves' matrix instructions. */
    static AMBI_DEVICE float withOneNan(float value) { return value != value ? NAN : value; }
    static AMBI_DEVICE int withOneNan(int value) { return value; }
    static AMBI_DEVICE double withOneNan(double value) {
        constexpr unsigned magnitudeBits = 0x7FFFFFFF, infinityHighWord = 0x7FF00000;
        return ((unsigned)(bitCast<uint64_t>(value) >> 32) & magnitudeBits) > infinityHighWord ? (double)NAN : value;
    }

    template <bool wholePacks, class Group> AMBI_DEVICE void scale(Group &group, const unsigned *masks) const {
        if (!c) {
            if (isSame<Sum, double> && isUnscaled) return;
            forEachElement<Group>([&](int i, int j) { group.sums[i][j] = scaleAndAdd(alpha, group.sums[i][j]); });
            return;
        }
        Sum old[Group::count][Group::width] = {};
        move<false, wholePacks>(c, result.c.pitch, group, masks, old);
        forEachElement<Group>([&](int i, int j) {
            group.sums[i][j] = scaleAndAdd(alpha, group.sums[i][j], multiplyRounded(beta, old[i][j]));
        });
    }

    template <class Group> AMBI_DEVICE void applyActivation(Group &group, const unsigned *masks) const {
        Sum before[Group::count][Group::width] = {};
        if (isGradient(result.activation)) {
            move<false, false>(cornerOf(result.aux), result.aux.pitch, group, masks, before);
        } else if (result.aux.values) {
            forEachElement<Group>([&](int i, int j) { before[i][j] = withOneNan(group.sums[i][j]); });
            move<true, false>(cornerOf(result.aux), result.aux.pitch, group, masks, before);
        }
        forEachElement<Group>(
            [&](int i, int j) { group.sums[i][j] = activate(result.activation, group.sums[i][j], before[i][j]); });
    }

  public:
    /* For a block of the result, in the result's own rows and columns. */
    AMBI_DEVICE Epilogue(const ambiProduct &whole, int batchNumber, int slice, int64_t row, int64_t column,
                         int blockRows, int blockColumns)
        : product(whole), result(whole.result), batch(batchNumber), firstRow(row), firstColumn(column),
          rows((int)least<int64_t>(result.rows - row, blockRows)),
          columns((int)least<int64_t>(result.columns - column, blockColumns)), alpha((Sum)result.alpha),
          beta((Sum)result.beta), isUnscaled(alpha == 1),
          d(cornerOf(result.d) + slice * result.sliceStride * elementBytes()),
          c(beta == 0 ? nullptr : cornerOf(result.c)) {}

    /* Whether storePlain may be given packs of this width. */
    AMBI_DEVICE bool takesPacksOf(int width) const {
        return result.packWidth >= width && (result.columns & (width - 1)) == 0;
    }

    /* Asks the cache for what the block's epilogue will read. Two threads share a row. */
    template <int threads> AMBI_DEVICE void prefetchInputs(int thread) const {
        const int rowBytes = columns * (int)elementBytes();
        AMBI_NO_UNROLL
        for (int row = thread / 2; row < rows; row += threads / 2) {
            AMBI_NO_UNROLL
            for (int byte = thread % 2 * AMBI_CACHE_LINE_BYTES; byte < rowBytes; byte += 2 * AMBI_CACHE_LINE_BYTES) {
                if (c) prefetchToCache(c + row * result.c.pitch * elementBytes() + byte);
                if (isGradient(result.activation))
                    prefetchToCache(cornerOf(result.aux) + row * result.aux.pitch * elementBytes() + byte);
            }
        }
    }

    /* Alpha and beta alone. It is short enough to unroll over a whole tile. */
    template <class Group> AMBI_DEVICE void storePlain(Group group) const {
        unsigned masks[Group::count];
        AMBI_UNROLL
        for (int i = 0; i < Group::count; i++) masks[i] = group.rows[i] < rows && group.columns[i] < columns;
        scale<true>(group, masks);
        forEachElement<Group>([&](int i, int j) { group.sums[i][j] = withOneNan(group.sums[i][j]); });
        move<true, true>(d, result.d.pitch, group, masks, group.sums);
    }

    /* Everything, at any alignment. It is long, so a kernel calls it from a loop that is not unrolled. */
    template <class Group> AMBI_DEVICE void storeFused(Group group, const Assignment &assignment) const {
        unsigned masks[Group::count];
        AMBI_UNROLL
        for (int i = 0; i < Group::count; i++) {
            const int inside = group.rows[i] < rows ? least(columns - group.columns[i], Group::width) : 0;
            masks[i] = inside <= 0 ? 0
                                   : ((1u << inside) - 1) & assignment.select(batch, firstRow + group.rows[i],
                                                                              firstColumn + group.columns[i]);
        }
        if (product.guard.pending && product.guard.stage == ambiByHalves)
            forEachElement<Group>([&](int i, int j) {
                const bool isDoubt = group.sums[i][j] != group.sums[i][j];
                masks[i] &= ~((unsigned)isDoubt << j);
            });
        scale<false>(group, masks);
        if constexpr (isSame<Sum, float>) {
            if (result.bias.values) {
                Sum bias[Group::count][Group::width] = {};
                move<false, false>(cornerOf(result.bias), 0, group, masks, bias);
                forEachElement<Group>([&](int i, int j) { group.sums[i][j] += bias[i][j]; });
            }
            if (result.activation) applyActivation(group, masks);
        }
        forEachElement<Group>([&](int i, int j) { group.sums[i][j] = withOneNan(group.sums[i][j]); });
        move<true, false>(d, result.d.pitch, group, masks, group.sums);
    }
};

/* One sum, at its place in the product, which the result may hold transposed. */
template <class Narrow>
AMBI_DEVICE void storeElement(const ambiProduct &product, int batch, int slice, int64_t row, int64_t column,
                              SumOf<Narrow> sum, const Assignment &assignment) {
    const bool transposed = product.result.transposed;
    const Epilogue<Narrow> epilogue(product, batch, slice, transposed ? column : row, transposed ? row : column, 1, 1);
    epilogue.storeFused(Outputs<SumOf<Narrow>, 1, 1>{{0}, {0}, {{sum}}}, assignment);
}

} // namespace ambi::gemm
