/* The guard of device/guard.h, for one warp's 16 rows of a tile of FP16 pieces. */
#pragma once

#include "device/guard.h"
#include "warp_tile.h"

namespace ambi::hopper {

template <class C> class Witnesses {
    using Sums = typename C::Sums;
    using SummaryPair = gemm::Pack<ambiRowSummary, 2>;
    static constexpr int count = C::maxWidth / 2, words = count / gemm::wordBits;

    const ambiGuard &guard;
    int lane = laneFromHere();
    int batch, firstRow, firstColumn;
    unsigned lacking[words]; /* a bit for each sum that has had no witness */

    AMBI_DEVICE ambiRowSummary rowOf(int i) const {
        return gemm::summariesOf(guard, 0, batch)[firstRow + rowOfSum(lane, i)];
    }

    /* Calls f(i, the summary of its column) for each sum. */
    template <class F> AMBI_DEVICE void forEachSum(F f) const {
        const ambiRowSummary *columns = gemm::summariesOf(guard, 1, batch) + firstColumn;
        AMBI_UNROLL
        for (int first = 0; first < count; first += 4) {
            const auto pair = *reinterpret_cast<const SummaryPair *>(columns + columnOfSum(lane, first));
            AMBI_UNROLL
            for (int i = first; i < first + 4; i++) f(i, pair.values[i % 2]);
        }
    }

    AMBI_DEVICE void recordDoubts() const {
        int doubts = 0;
        AMBI_UNROLL
        for (const unsigned word : lacking) doubts += __popc(word);
        unsigned long long place = doubts ? gemm::reserveDoubts(guard, doubts) : 0;
        ambiSyncWave();
        AMBI_UNROLL
        for (int word = 0; word < words; word++) { /* the lanes loop together, so the warp is known to stay whole */
            for (unsigned bits = lacking[word]; ambiAnySync(AMBI_ALL_LANES, bits != 0); bits &= bits - 1) {
                const int i = word * gemm::wordBits + __ffs((int)bits) - 1;
                const ambiDoubt doubt = {batch, firstRow + rowOfSum(lane, i), firstColumn + columnOfSum(lane, i)};
                if (bits) gemm::recordDoubt(guard, place++, doubt);
            }
        }
    }

  public:
    /* The block of `rows` by `columns` is all that lies within C. */
    AMBI_DEVICE Witnesses(const ambiGuard &given, int batchNumber, int row, int column, int rows, int columns)
        : guard(given), batch(batchNumber), firstRow(row), firstColumn(column) {
        /* In each four bits: the upper row's two columns, then the lower row's. */
        constexpr unsigned upperRow = 0x33333333, leftColumn = 0x55555555;
        const unsigned inRows = (rowOfSum(lane, 0) < rows ? upperRow : 0) | (rowOfSum(lane, 2) < rows ? ~upperRow : 0);
        const auto inColumns = [&](int i) {
            const int quads = min(max((columns - columnOfSum(lane, i) + 7) / 8, 0), gemm::wordBits / 4);
            return (unsigned)((1ULL << 4 * quads) - 1);
        };
        AMBI_UNROLL
        for (int word = 0; word < words; word++) {
            const int first = word * gemm::wordBits;
            lacking[word] = inRows & ((inColumns(first) & leftColumn) | (inColumns(first + 1) & ~leftColumn));
        }
    }

    /* Anywhere in the warp. */
    AMBI_DEVICE bool anyLacking() const {
        unsigned any = 0;
        AMBI_UNROLL
        for (const unsigned word : lacking) any |= word;
        return ambiAnySync(AMBI_ALL_LANES, any != 0);
    }

    AMBI_DEVICE void lookIn(const Sums &sums) {
        if (!anyLacking()) return;
        const gemm::RowBound rows[] = {{guard, rowOf(0)}, {guard, rowOf(2)}};
        forEachSum([&](int i, ambiRowSummary column) {
            if (gemm::isWitness(sums[i], rows[i / 2 % 2], {guard, column}))
                lacking[i / gemm::wordBits] &= ~(1u << i % gemm::wordBits);
        });
    }

    /* As vouchOrDoubt, for all the sums. */
    AMBI_DEVICE void settle(Sums &sums) const {
        const int exponents[] = {gemm::exponentOf(rowOf(0).largest), gemm::exponentOf(rowOf(2).largest)};
        forEachSum([&](int i, ambiRowSummary column) {
            sums[i] = gemm::unscale(sums[i], exponents[i / 2 % 2] + gemm::exponentOf(column.largest));
        });
        if (!anyLacking()) return;
        recordDoubts();
        AMBI_UNROLL
        for (int i = 0; i < count; i++)
            if (lacking[i / gemm::wordBits] >> i % gemm::wordBits & 1) sums[i] = NAN;
    }
};

} // namespace ambi::hopper
