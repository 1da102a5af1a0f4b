#include "add_parts.h"

template <class Narrow> static __global__ void addPartsKernel(ambiProduct product, ambiResult parts) {
    ambi::gemm::addParts<Narrow>(product, parts);
}

ambiError_t ambiAddParts(const ambiProduct *product, const ambiResult *parts, ambiStream_t stream) {
    const auto kernel = product->input == ambiF16    ? addPartsKernel<__half>
                        : product->input == ambiBF16 ? addPartsKernel<ambiBfloat16>
                        : product->input == ambiF64  ? addPartsKernel<double>
                                                     : addPartsKernel<float>;
    const ambi::gemm::AddingShape shape = ambi::gemm::addingShape(*product);
    return ambiLaunch(kernel, shape.grid, shape.block, 0, stream, *product, *parts);
}
