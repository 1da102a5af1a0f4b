/* Adds the parts of a split K in a fixed order, so that every run gives the same bits. */
#pragma once

#include "writer.h"

namespace ambi::gemm {

template <class Narrow> AMBI_DEVICE void addParts(const ambiProduct &product, const ambiResult &parts) {
    using Sum = SumOf<Narrow>;
    constexpr int inFlight = 8;
    const Writer<Narrow, isSame<Narrow, float> ? Role::Unscales : Role::Plain> writer(product, (int)blockIdx.z, 0);
    for (int64_t row = blockIdx.y * blockDim.y + threadIdx.y; row < product.a.lines;
         row += (int64_t)gridDim.y * blockDim.y) {
        for (int64_t column = blockIdx.x * blockDim.x + threadIdx.x; column < product.b.lines;
             column += (int64_t)gridDim.x * blockDim.x) {
            const Sum *term = static_cast<const Sum *>(parts.values) + blockIdx.z * parts.batchStride +
                              row * parts.rowStride + column;
            Sum sum = 0;
            for (int left = product.parts; left > 0; left -= inFlight) {
                Sum terms[inFlight];
                AMBI_UNROLL
                for (int i = 0; i < inFlight; i++, term += parts.partStride) terms[i] = i < left ? *term : 0;
                AMBI_UNROLL
                for (const Sum value : terms) sum += value;
            }
            writer.template write<1>(row, column, &sum);
        }
    }
}

struct AddingShape {
    dim3 grid, block;
};

inline AddingShape addingShape(const ambiProduct &product) {
    constexpr unsigned threads = 256;
    const auto blocksAlong = [](int64_t length, unsigned step) {
        return (unsigned)least<int64_t>(ambiDivideUp(length, step), 65535);
    };
    unsigned width = 1;
    while (width < threads && width < product.b.lines) width *= 2;
    const dim3 block(width, (unsigned)least<int64_t>(threads / width, product.a.lines));
    return {dim3(blocksAlong(product.b.lines, block.x), blocksAlong(product.a.lines, block.y), product.batches), block};
}

} // namespace ambi::gemm
