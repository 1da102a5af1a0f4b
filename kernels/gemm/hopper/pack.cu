/* The same packing, launched while the kernel before it drains. The product's own launch overlaps it in turn. */
#include "device/pack.h"

#include "arguments.h"
#include "sm90/instructions.h"

using namespace ambi::gemm;

template <class Bits> static __global__ void __launch_bounds__(packingThreads) copySquaresEarly(Packings jobs) {
    ambi::sm90::letNextKernelStart();
    ambi::sm90::awaitPreviousKernel();
    copySquare<Bits>(jobs);
}

ambiError_t ambiPackOperandsOnHopper(const ambiProduct *product, const ambiOperand packed[2], ambiStream_t stream) {
    Packings jobs = makePackings(product, packed);
    void *arguments = &jobs;
    return withType(product->input, [&](auto type) {
        using Bits = ambi::Unsigned<sizeof(typename decltype(type)::Type)>;
        const ambiKernel kernel = {"ambiGemm", (const void *)copySquaresEarly<Bits>, packingThreads, {}};
        return ambiLaunchEarly(&kernel, jobs.a.squares + jobs.b.squares, packingThreads, 0, 0, stream, &arguments);
    });
}
