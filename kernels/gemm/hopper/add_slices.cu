/* The same sum of slices, launched while the product drains, which hides the launch. */
#include "device/add_slices.h"

#include "arguments.h"
#include "sm90/instructions.h"

template <class Narrow>
static __global__ void __launch_bounds__(ambi::gemm::addingThreads)
    addSlicesEarly(ambiProduct product, ambiResult slices) {
    ambi::sm90::letNextKernelStart();
    ambi::sm90::awaitPreviousKernel();
    ambi::gemm::addSlices<Narrow>(product, slices);
}

ambiError_t ambiAddSlicesOnHopper(const ambiProduct *product, const ambiResult *slices, ambiStream_t stream) {
    const ambi::gemm::AddingShape shape = ambi::gemm::addingShape(*product);
    void *arguments[] = {(void *)product, (void *)slices};
    return ambi::gemm::withOutputType(product->result.type, [&](auto type) {
        const auto entry = (const void *)addSlicesEarly<typename decltype(type)::Type>;
        const ambiKernel kernel = {"ambiGemm", entry, ambi::gemm::addingThreads, {}};
        return ambiLaunchEarly(&kernel, shape.grid, shape.block, 0, 0, stream, arguments);
    });
}
