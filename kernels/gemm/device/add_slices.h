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

/* A thread takes one element at a time, and the grid's z is the batch. */
template <class Narrow> AMBI_DEVICE void addSlices(const ambiProduct &product, const ambiResult &slices) {
    using Sum = SumOf<Narrow>;
    constexpr int inFlight = 8;
    const int batch = (int)blockIdx.z;
    const Assignment assignment(product.guard);
    if (assignment.isEmpty()) return;
    for (int64_t row = blockIdx.y * blockDim.y + threadIdx.y; row < product.a.rows;
         row += (int64_t)gridDim.y * blockDim.y) {
        for (int64_t column = blockIdx.x * blockDim.x + threadIdx.x; column < product.b.rows;
             column += (int64_t)gridDim.x * blockDim.x) {
            int64_t offset = batch * slices.d.batchStride + row * slices.d.pitch + column;
            Sum sum = 0, magnitudes = 0;
            for (int left = product.schedule.tiling.slices; left > 0; left -= inFlight) {
                Sum terms[inFlight];
                AMBI_UNROLL
                for (int i = 0; i < inFlight; i++, offset += slices.sliceStride)
                    terms[i] = i < left ? static_cast<const Sum *>(slices.d.values)[offset] : 0;
                AMBI_UNROLL
                for (const Sum term : terms) {
                    sum += term;
                    magnitudes += term < 0 ? -term : term;
                }
            }
            if constexpr (isSame<Narrow, float>)
                if (product.guard.totals)
                    sum = settleSlices(product.guard, {batch, (int)row, (int)column}, sum, magnitudes);
            storeElement<Narrow>(product, batch, 0, row, column, sum, assignment);
        }
    }
}

struct AddingShape {
    dim3 grid, block;
};

inline AddingShape addingShape(const ambiProduct &product) {
    constexpr unsigned threads = 256, mostBlocks = 65535;
    const auto blocksAlong = [](int64_t length, unsigned step) {
        return (unsigned)least<int64_t>(ambiDivideUp(length, step), mostBlocks);
    };
    unsigned width = 1;
    while (width < threads && width < product.b.rows) width *= 2;
    const dim3 block(width, (unsigned)least<int64_t>(threads / width, product.a.rows));
    return {dim3(blocksAlong(product.b.rows, block.x), blocksAlong(product.a.rows, block.y), product.batches), block};
}

} // namespace ambi::gemm
