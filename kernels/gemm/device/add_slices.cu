/* The portable launch of add_slices.h. */
#include "add_slices.h"

template <class Narrow>
static __global__ void __launch_bounds__(ambi::gemm::addingThreads)
    addSlicesKernel(ambiProduct product, ambiResult slices) {
    ambi::gemm::addSlices<Narrow>(product, slices);
}

ambiError_t ambiAddSlices(const ambiProduct *product, const ambiResult *slices, ambiStream_t stream) {
    const ambi::gemm::AddingShape shape = ambi::gemm::addingShape(*product);
    return ambi::gemm::withOutputType(product->result.type, [&](auto type) {
        return ambiLaunch(addSlicesKernel<typename decltype(type)::Type>, shape.grid, shape.block, 0, stream, *product,
                          slices ? *slices : ambiResult{});
    });
}
