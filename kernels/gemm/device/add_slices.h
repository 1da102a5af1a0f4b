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

template <class Sum> struct Total { Sum sum, magnitudes; };

/* The threads along the block's z share an element's slices, each taking every so many. */
template <class Sum> AMBI_DEVICE Total<Sum> addOwnSlices(const ambiResult &slices, int count, int64_t offset) {
    constexpr int inFlight = 8;
    const int sharers = (int)blockDim.z;
    const Sum *values = inGlobalMemory(static_cast<const Sum *>(slices.d.values)) + offset;
    Total<Sum> total = {};
    for (int first = (int)threadIdx.z; first < count; first += inFlight * sharers) {
        Sum terms[inFlight];
        AMBI_UNROLL
        for (int i = 0; i < inFlight; i++)
            terms[i] = values[least(first + i * sharers, count - 1) * slices.sliceStride];
        AMBI_UNROLL
        for (int i = 0; i < inFlight; i++) {
            const Sum term = first + i * sharers < count ? terms[i] : 0;
            total.sum += term;
            total.magnitudes += term < 0 ? -term : term;
        }
    }
    return total;
}

/* Every thread of the block calls it, and those whose z is 0 get their element's total. */
template <class Sum> AMBI_DEVICE Total<Sum> addSharers(Total<Sum> total) {
    __shared__ Total<Sum> shared[addingThreads];
    shared[ambiThreadRank()] = total;
    __syncthreads();
    for (unsigned z = 1; z < blockDim.z && threadIdx.z == 0; z++) {
        const Total<Sum> theirs = shared[ambiThreadRank() + z * blockDim.x * blockDim.y];
        total.sum += theirs.sum;
        total.magnitudes += theirs.magnitudes;
    }
    __syncthreads();
    return total;
}

/* The grid's z is the batch. */
template <class Narrow> AMBI_DEVICE void addSlices(const ambiProduct &product, const ambiResult &slices) {
    using Sum = SumOf<Narrow>;
    const int batch = (int)blockIdx.z;
    const Assignment assignment(product.guard);
    if (assignment.isEmpty()) return;
    for (int64_t top = blockIdx.y * blockDim.y; top < product.a.rows; top += (int64_t)gridDim.y * blockDim.y) {
        for (int64_t left = blockIdx.x * blockDim.x; left < product.b.rows; left += (int64_t)gridDim.x * blockDim.x) {
            const int64_t row = top + threadIdx.y, column = left + threadIdx.x;
            const bool isInside = row < product.a.rows && column < product.b.rows;
            Total<Sum> total = addOwnSlices<Sum>(slices, isInside ? product.schedule.tiling.slices : 0,
                                                 batch * slices.d.batchStride + row * slices.d.pitch + column);
            if (blockDim.z > 1) total = addSharers(total);
            if (!isInside || threadIdx.z > 0) continue;
            if constexpr (isSame<Narrow, float>)
                if (product.guard.totals)
                    total.sum =
                        settleSlices(product.guard, {batch, (int)row, (int)column}, total.sum, total.magnitudes);
            storeElement<Narrow>(product, batch, 0, row, column, total.sum, assignment);
        }
    }
}

struct AddingShape {
    dim3 grid, block;
};

inline AddingShape addingShape(const ambiProduct &product) {
    constexpr unsigned mostBlocks = 65535, mostSharers = 32, slicesOfThread = 8;
    constexpr double threadsToFillCard = 1 << 16;
    const auto blocksAlong = [](int64_t length, unsigned step) {
        return (unsigned)least<int64_t>(ambiDivideUp(length, step), mostBlocks);
    };
    const double elements = (double)product.a.rows * (double)product.b.rows * product.batches;
    unsigned sharers = 1, width = 1;
    while (sharers < mostSharers && sharers * slicesOfThread < (unsigned)product.schedule.tiling.slices &&
           elements * sharers < threadsToFillCard)
        sharers *= 2;
    while (width * sharers < addingThreads && width < product.b.rows) width *= 2;
    const dim3 block(width, (unsigned)least<int64_t>(addingThreads / sharers / width, product.a.rows), sharers);
    return {dim3(blocksAlong(product.b.rows, block.x), blocksAlong(product.a.rows, block.y), product.batches), block};
}

} // namespace ambi::gemm
