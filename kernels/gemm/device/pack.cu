/* Copies an operand of any layout and alignment into the form that every variant reads: aligned rows of k. */
#include "square.h"

namespace ambi::gemm {

template <class Bits> static __global__ void __launch_bounds__(packingThreads) copySquares(Packing job) {
    constexpr int width = AMBI_WIDE_ACCESS / sizeof(Bits);
    const Square<Bits> square(job, blockIdx.x);
    square.template forEachPiece<width>([&](int64_t row, int64_t k, const auto *words) {
        if (row >= job.from.rows) return;
        Pack<Bits, width> piece;
        AMBI_UNROLL
        for (int i = 0; i < width; i++) piece.values[i] = (Bits)words[i];
        *reinterpret_cast<Pack<Bits, width> *>(packedRow<Bits>(job, square.batch, row) + k) = piece;
    });
}

} // namespace ambi::gemm

ambiError_t ambiPackOperand(const ambiProduct *product, ambiOperand from, ambiOperand to, ambiStream_t stream) {
    using namespace ambi::gemm;
    const Packing job = makePacking(product, from, to);
    return withType(product->input, [&](auto type) {
        using Bits = ambi::Unsigned<sizeof(typename decltype(type)::Type)>;
        return ambiLaunch<copySquares<Bits>>(job.squares, packingThreads, 0, stream, job);
    });
}
