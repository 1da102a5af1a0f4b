/* Launches pack.h's copy. */
#include "pack.h"

namespace ambi::gemm {

template <class Bits> static __global__ void __launch_bounds__(packingThreads) copySquares(Packings jobs) {
    copySquare<Bits>(jobs);
}

} // namespace ambi::gemm

ambiError_t ambiPackOperands(const ambiProduct *product, const ambiOperand packed[2], ambiStream_t stream) {
    using namespace ambi::gemm;
    const Packings jobs = makePackings(product, packed);
    return withType(product->input, [&](auto type) {
        using Bits = ambi::Unsigned<sizeof(typename decltype(type)::Type)>;
        return ambiLaunch<copySquares<Bits>>(jobs.a.squares + jobs.b.squares, packingThreads, 0, stream, jobs);
    });
}
