/* What an 8-bit product's sums become: scaled floats, INT32 elements, or residues. */
#pragma once

#include "epilogue.h"
#include "scales.h"
#include "scheduler.h"

namespace ambi::gemm {

/* From 2 to 256. It reduces with no division. */
class Modulus {
    unsigned modulus;
    int reciprocal; /* in units of 2^-32, and at most one unit too small */

  public:
    AMBI_DEVICE explicit Modulus(int value) : modulus((unsigned)value), reciprocal((int)(~0u / modulus)) {}

    /* From 0 to the modulus less 1. The quotient is at most one off, either way. */
    AMBI_DEVICE unsigned residueOf(int sum) const {
        const auto quotient = (unsigned)((int64_t)sum * reciprocal >> 32);
        const unsigned nearly = (unsigned)sum - quotient * modulus;
        return least(nearly, least(nearly + modulus, nearly - modulus));
    }
};

/* Otherwise the totals over k are floats. */
AMBI_DEVICE bool sumsIntegers(const ambiProduct &product) { return product.input == ambiI8 && !scalesBlocks(product); }

AMBI_DEVICE bool isSkipped(const ambiProduct &product, int batch) {
    return product.result.moduli && product.result.moduli[batch] == 0;
}

/* For one tile of a result that is not transposed. Its stores are long, so a kernel calls them from a loop that is not
 * unrolled. */
class ByteEpilogue {
    const ambiProduct &product;
    int batch, slice;
    int64_t firstRow, firstColumn;
    int rows, columns;

    template <class Narrow, class Group> AMBI_DEVICE void finish(const Group &group) const {
        const Epilogue<Narrow> epilogue(product, batch, slice, firstRow, firstColumn, rows, columns);
        epilogue.storeFused(group, Assignment(product.guard));
    }

    template <int width, int count> AMBI_DEVICE void storeResidues(const Outputs<int, width, count> &group) const {
        using Bytes = Pack<unsigned char, width>;
        const ambiResult &result = product.result;
        const Modulus modulus(result.moduli[batch]);
        unsigned char *matrix = static_cast<unsigned char *>(result.d.values) + batch * result.d.batchStride;
        AMBI_UNROLL
        for (int i = 0; i < count; i++) {
            const int64_t row = firstRow + group.rows[i], column = firstColumn + group.columns[i];
            Bytes residues;
            AMBI_UNROLL
            for (int j = 0; j < width; j++) residues.values[j] = (unsigned char)modulus.residueOf(group.sums[i][j]);
            if (row < result.rows && column < result.columns)
                *reinterpret_cast<Bytes *>(matrix + row * result.d.pitch + column) = residues;
        }
    }

  public:
    AMBI_DEVICE ByteEpilogue(const ambiProduct &whole, int batchNumber, int sliceNumber, int64_t row, int64_t column,
                             int tileM, int tileN)
        : product(whole), batch(batchNumber), slice(sliceNumber), firstRow(row), firstColumn(column), rows(tileM),
          columns(tileN) {}

    AMBI_DEVICE ByteEpilogue(const ambiProduct &whole, const Task &task, int tileM, int tileN)
        : ByteEpilogue(whole, task.batch, task.slice, (int64_t)task.tileRow * tileM, (int64_t)task.tileColumn * tileN,
                       tileM, tileN) {}

    /* Totals that are integers if the product sumsIntegers, and otherwise the bits of floats. */
    template <int width, int count> AMBI_DEVICE void storeWords(const Outputs<int, width, count> &group) const {
        if (product.result.type == ambiI8) return storeResidues(group);
        if (product.result.type == ambiI32) return finish<int>(group);
        auto floats = bitCast<Outputs<float, width, count>>(group);
        AMBI_UNROLL
        for (int n = 0; n < count * width; n++) {
            const int i = n / width, j = n % width;
            if (sumsIntegers(product)) floats.sums[i][j] = (float)group.sums[i][j];
        }
        storeFloats(floats);
    }

    /* The sums are already scaled if the product scalesBlocks. */
    template <int width, int count> AMBI_DEVICE void storeFloats(Outputs<float, width, count> group) const {
        if (!scalesBlocks(product)) {
            AMBI_UNROLL
            for (int n = 0; n < count * width; n++) {
                const int i = n / width, j = n % width;
                const float rowScale = scaleOf(product.a, batch, firstRow + group.rows[i], 0);
                const float columnScale = scaleOf(product.b, batch, firstColumn + group.columns[i] + j, 0);
                group.sums[i][j] = addScaled(-0.0f, group.sums[i][j], rowScale, columnScale);
            }
        }
        finish<AnyHalf>(group);
    }
};

} // namespace ambi::gemm
