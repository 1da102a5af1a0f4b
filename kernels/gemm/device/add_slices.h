/* Adds the slices of a split K in a fixed order, so that every run gives the same bits. */
#pragma once

#include "epilogue.h"

namespace ambi::gemm {

/* The sum of the slices' magnitudes is at most the element's sum of |a| |b|, so it serves as a witness. */
AMBI_DEVICE float settleSlices(const ambiGuard &guard, ambiDoubt element, float sum, float magnitudes) {
    const RowBound row(guard, summariesOf(guard, 0, element.batch)[element.row]);
    const RowBound column(guard, summariesOf(guard, 1, element.batch)[element.column]);
    return vouchOrDoubt(guard, element, sum, isWitness(magnitudes, row, column));
}

constexpr unsigned addingThreads = 256;
constexpr int addingWidth = 4; /* a thread's adjacent elements; the slices' rows are padded to it */

template <class Sum> struct Totals {
    Sum sums[addingWidth];
    float magnitudes[addingWidth];
};

/* The threads along the block's z share the slices, each taking every so many. */
template <class Sum> AMBI_DEVICE Totals<Sum> addOwnSlices(const ambiResult &slices, int count, int64_t offset) {
    using Terms = Pack<Sum, addingWidth>;
    constexpr int inFlight = 4;
    const int sharers = (int)blockDim.z;
    Totals<Sum> totals = {};
    for (int first = (int)threadIdx.z; first < count; first += inFlight * sharers) {
        const Sum *values = static_cast<const Sum *>(slices.d.values) + offset;
        Terms terms[inFlight] = {};
        AMBI_UNROLL
        for (int i = 0; i < inFlight; i++) {
            const int slice = first + i * sharers;
            if (slice < count) terms[i] = *reinterpret_cast<const Terms *>(values + slice * slices.sliceStride);
        }
        AMBI_UNROLL
        for (int n = 0; n < inFlight * addingWidth; n++) {
            const Sum term = terms[n / addingWidth].values[n % addingWidth];
            addTo(totals.sums[n % addingWidth], term);
            totals.magnitudes[n % addingWidth] += fabsf((float)term);
        }
    }
    return totals;
}

/* Every thread of the block calls it, and those whose z is 0 get the whole totals. */
template <class Sum> AMBI_DEVICE Totals<Sum> addSharers(Totals<Sum> totals) {
    __shared__ Totals<Sum> shared[addingThreads];
    shared[ambiThreadRank()] = totals;
    __syncthreads();
    for (unsigned z = 1; z < blockDim.z && threadIdx.z == 0; z++) {
        const Totals<Sum> theirs = shared[ambiThreadRank() + z * blockDim.x * blockDim.y];
        AMBI_UNROLL
        for (int i = 0; i < addingWidth; i++) {
            addTo(totals.sums[i], theirs.sums[i]);
            totals.magnitudes[i] += theirs.magnitudes[i];
        }
    }
    __syncthreads();
    return totals;
}

template <class Narrow>
AMBI_DEVICE void storeTotals(const ambiProduct &product, int64_t row, int64_t column,
                             const Totals<SumOf<Narrow>> &totals, const Assignment &assignment) {
    using Sum = SumOf<Narrow>;
    const int batch = (int)blockIdx.z, inside = (int)least<int64_t>(product.b.rows - column, addingWidth);
    Outputs<Sum, addingWidth, 1> outputs = {};
    AMBI_UNROLL
    for (int i = 0; i < addingWidth; i++) {
        Sum &sum = outputs.sums[0][i] = totals.sums[i];
        if constexpr (isSame<Narrow, float>)
            if (product.guard.totals && i < inside)
                sum = settleSlices(product.guard, {batch, (int)row, (int)column + i}, sum, totals.magnitudes[i]);
    }
    if (product.result.transposed) {
        AMBI_UNROLL
        for (int i = 0; i < addingWidth; i++)
            if (i < inside) storeElement<Narrow>(product, batch, 0, row, column + i, outputs.sums[0][i], assignment);
        return;
    }
    const Epilogue<Narrow> epilogue(product, batch, 0, row, column, 1, addingWidth);
    if (epilogue.takesPacksOf(addingWidth) && !isFused(product)) epilogue.storePlain(outputs);
    else epilogue.storeFused(outputs, assignment);
}

/* The grid's z is the batch. */
template <class Narrow> AMBI_DEVICE void addSlices(const ambiProduct &product, const ambiResult &slices) {
    const Assignment assignment(product.guard);
    if (assignment.isEmpty()) return;
    const int64_t blockColumns = (int64_t)blockDim.x * addingWidth;
    for (int64_t top = blockIdx.y * blockDim.y; top < product.a.rows; top += (int64_t)gridDim.y * blockDim.y) {
        for (int64_t left = blockIdx.x * blockColumns; left < product.b.rows; left += gridDim.x * blockColumns) {
            const int64_t row = top + threadIdx.y, column = left + (int64_t)threadIdx.x * addingWidth;
            const bool isInside = row < product.a.rows && column < product.b.rows;
            auto totals =
                addOwnSlices<SumOf<Narrow>>(slices, isInside ? product.schedule.tiling.slices : 0,
                                            blockIdx.z * slices.d.batchStride + row * slices.d.pitch + column);
            if (blockDim.z > 1) totals = addSharers(totals);
            if (isInside && threadIdx.z == 0) storeTotals<Narrow>(product, row, column, totals, assignment);
        }
    }
}

struct AddingShape {
    dim3 grid, block;
};

inline AddingShape addingShape(const ambiProduct &product) {
    constexpr unsigned mostBlocks = 65535, mostSharers = 32, slicesOfThread = 4;
    constexpr double threadsToFillCard = 1 << 16;
    const auto blocksAlong = [](int64_t length, unsigned step) {
        return (unsigned)least<int64_t>(ambiDivideUp(length, step), mostBlocks);
    };
    const int64_t packs = ambiDivideUp(product.b.rows, addingWidth); /* in a row */
    const double allPacks = (double)product.a.rows * (double)packs * product.batches;
    unsigned sharers = 1, width = 1;
    while (sharers < mostSharers && sharers * slicesOfThread < (unsigned)product.schedule.tiling.slices &&
           allPacks * sharers < threadsToFillCard)
        sharers *= 2;
    while (width * sharers < addingThreads && width < packs) width *= 2;
    const dim3 block(width, (unsigned)least<int64_t>(addingThreads / sharers / width, product.a.rows), sharers);
    return {dim3(blocksAlong(packs, block.x), blocksAlong(product.a.rows, block.y), product.batches), block};
}

} // namespace ambi::gemm
