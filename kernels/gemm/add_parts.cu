/* Adds the parts of a split K in a fixed order, so that every run gives the same bits. */
#include "writer.h"

namespace ambi::gemm {

constexpr unsigned addingThreads = 256;

template <class Narrow, Role role> static __global__ void addParts(ambiProduct product, ambiResult parts) {
    using Sum = SumOf<Narrow>;
    const Writer<Narrow, role> writer(product, (int)blockIdx.z, 0);
    const Sum *values = static_cast<const Sum *>(parts.values) + (product.parts ? blockIdx.z * parts.batchStride : 0);
    for (int64_t row = blockIdx.y * blockDim.y + threadIdx.y; row < product.a.lines; row += (int64_t)gridDim.y * blockDim.y) {
        for (int64_t column = blockIdx.x * blockDim.x + threadIdx.x; column < product.b.lines; column += (int64_t)gridDim.x * blockDim.x) {
            Sum sum = 0;
            constexpr int inFlight = 16;
            for (int first = 0; first < product.parts; first += inFlight) {
                Sum terms[inFlight];
                AMBI_UNROLL
                for (int i = 0; i < inFlight; i++)
                    terms[i] = first + i < product.parts ? values[(first + i) * parts.partStride + row * parts.rowStride + column] : 0;
                AMBI_UNROLL
                for (const Sum term : terms) sum += term;
            }
            writer.template write<1>(row, column, &sum);
        }
    }
}

static unsigned blocksAlong(int64_t length, unsigned threads) { return (unsigned)least<int64_t>(ambiDivideUp(length, threads), 65535); }

} // namespace ambi::gemm

ambiError_t ambiAddParts(const ambiProduct *product, const ambiResult *parts, ambiStream_t stream) {
    using namespace ambi::gemm;
    unsigned width = 1;
    while (width < addingThreads && width < product->b.lines) width *= 2;
    const dim3 block(width, (unsigned)least<int64_t>(addingThreads / width, product->a.lines));
    const dim3 grid(blocksAlong(product->b.lines, block.x), blocksAlong(product->a.lines, block.y), product->batches);
    const auto kernel = product->input == ambiF16    ? addParts<__half, Role::Plain>
                        : product->input == ambiBF16 ? addParts<ambiBfloat16, Role::Plain>
                        : product->input == ambiF64  ? addParts<double, Role::Plain>
                                                     : addParts<float, Role::Unscales>;
    return ambiLaunch(kernel, grid, block, 0, stream, *product, *parts);
}
