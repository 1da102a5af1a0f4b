/* Takes a square of an operand through shared memory, so that a block's reads run along memory in any layout, and it
 * can then write rows with k contiguous. */
#pragma once

#include "numbers.h"

namespace ambi::gemm {

constexpr int squareSide = AMBI_PACKED_K_MULTIPLE, packingThreads = 256;

/* An operand's squares are numbered along its contiguous axis first, and then through the batch. */
struct Packing {
    ambiOperand from, to;
    int64_t k;
    unsigned squaresAlong, squaresOfMatrix, squares;
};

inline Packing makePacking(const ambiProduct *product, ambiOperand from, ambiOperand to) {
    const auto squaresK = (unsigned)(ambiPackedLength(product) / squareSide);
    const auto squaresRows = (unsigned)ambiDivideUp(from.rows, squareSide);
    return {from,
            to,
            product->k,
            from.contiguousK ? squaresK : squaresRows,
            squaresK * squaresRows,
            squaresK * squaresRows * (unsigned)ambiCopiesOf(product, from)};
}

template <class T> AMBI_DEVICE T *packedRow(const Packing &job, int batch, int64_t row) {
    return (T *)job.to.values + batch * job.to.batchStride + row * job.to.pitch;
}

/* Bits is an unsigned type of the elements' size. */
template <class Bits> struct Square {
    /* Whole words at an odd pitch, so that rows and columns both spread over the banks. */
    using Word = Choose<sizeof(Bits) == 8, Bits, unsigned>;
    static constexpr int pitch = squareSide + 1;
    Word (*values)[pitch];
    int batch;
    int64_t firstRow, firstK;

    /* Every thread of the block calls it. Zeros pad the square past the operand's edges. */
    AMBI_DEVICE Square(const Packing &job, unsigned number) : batch((int)(number / job.squaresOfMatrix)) {
        __shared__ Word shared[squareSide][pitch];
        values = shared;
        const ambiOperand &from = job.from;
        const unsigned inMatrix = number % job.squaresOfMatrix;
        const int64_t along = inMatrix % job.squaresAlong * (int64_t)squareSide;
        const int64_t across = inMatrix / job.squaresAlong * (int64_t)squareSide;
        firstRow = from.contiguousK ? across : along;
        firstK = from.contiguousK ? along : across;

        constexpr int runsAtOnce = packingThreads / squareSide, loads = squareSide / runsAtOnce;
        const int x = (int)threadIdx.x % squareSide, y = (int)threadIdx.x / squareSide;
        const bool inside = along + x < (from.contiguousK ? job.k : from.rows);
        const int runs = inside ? (int)least<int64_t>((from.contiguousK ? from.rows : job.k) - across, squareSide) : 0;
        const Bits *source = valuesOf<Bits>(from, batch) + (across + y) * from.pitch + along + x;
        Word fetched[loads];
        AMBI_UNROLL
        for (int i = 0; i < loads; i++)
            fetched[i] = y + i * runsAtOnce < runs ? source[i * runsAtOnce * from.pitch] : 0;
        Word *target = from.contiguousK ? &shared[y][x] : &shared[x][y];
        const int step = from.contiguousK ? runsAtOnce * pitch : runsAtOnce;
        AMBI_UNROLL
        for (int i = 0; i < loads; i++) target[i * step] = fetched[i];
        __syncthreads();
    }

    /* Calls f(row, k, words) for this thread's pieces of `width` values, whether or not the operand has that row.
     * Neighbouring threads have one row's. */
    template <int width, class F> AMBI_DEVICE void forEachPiece(F f) const {
        constexpr int piecesInRow = squareSide / width;
        AMBI_UNROLL
        for (int first = 0; first < squareSide; first += packingThreads / piecesInRow) {
            const int row = first + (int)threadIdx.x / piecesInRow, k = (int)threadIdx.x % piecesInRow * width;
            f(firstRow + row, firstK + k, &values[row][k]);
        }
    }
};

} // namespace ambi::gemm
