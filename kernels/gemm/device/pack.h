/* Copies operands of any layout and alignment into the form that every variant reads: aligned rows of k. One kernel
 * takes both, since for a small product a launch costs more than the copy. */
#pragma once

#include "square.h"

namespace ambi::gemm {

/* The grid has a block for each square of A, and then for each of B. An operand that stays as it is has no squares. */
struct Packings {
    Packing a, b;
};

inline Packings makePackings(const ambiProduct *product, const ambiOperand packed[2]) {
    return {packed[0].values ? makePacking(product, product->a, packed[0]) : Packing{},
            packed[1].values ? makePacking(product, product->b, packed[1]) : Packing{}};
}

template <class Bits> AMBI_DEVICE void copySquare(const Packings &jobs) {
    constexpr int width = AMBI_WIDE_ACCESS / sizeof(Bits);
    const bool isOfA = blockIdx.x < jobs.a.squares;
    const Packing job = isOfA ? jobs.a : jobs.b;
    const Square<Bits> square(job, isOfA ? blockIdx.x : blockIdx.x - jobs.a.squares);
    square.template forEachPiece<width>([&](int64_t row, int64_t k, const auto *words) {
        if (row >= job.from.rows) return;
        Pack<Bits, width> piece;
        AMBI_UNROLL
        for (int i = 0; i < width; i++) piece.values[i] = (Bits)words[i];
        *reinterpret_cast<Pack<Bits, width> *>(packedRow<Bits>(job, square.batch, row) + k) = piece;
    });
}

} // namespace ambi::gemm
