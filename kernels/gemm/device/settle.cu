/* What follows the FP16 kernel of a split product. It is one kernel with a fixed grid, since nearly every call has
 * nothing for it to do. */
#include "epilogue.h"
#include "pieces.h"

namespace ambi::gemm {

AMBI_DEVICE void countFallbackTiles(const ambiProduct &product, bool all) {
    const ambiGuard &guard = product.guard;
    const int64_t tiles = (int64_t)product.batches * guard.tilesM * guard.tilesN;
    unsigned count = 0;
    for (int64_t tile = blockIdx.x * packingThreads + threadIdx.x; tile < tiles; tile += gridDim.x * packingThreads)
        count += all || guard.tileStates[tile];
    if (count) atomicAdd(guard.fallbackTiles, count);
}

/* The whole block works out one element from the operands as they came, in FP32. Every thread gets the sum. */
AMBI_DEVICE float dotProduct(const ambiProduct &product, ambiDoubt element) {
    const int64_t strideA = product.a.contiguousK ? 1 : product.a.pitch;
    const int64_t strideB = product.b.contiguousK ? 1 : product.b.pitch;
    const float *a =
        valuesOf<float>(product.a, element.batch) + element.row * (product.a.contiguousK ? product.a.pitch : 1);
    const float *b =
        valuesOf<float>(product.b, element.batch) + element.column * (product.b.contiguousK ? product.b.pitch : 1);
    constexpr int inFlight = 8;
    float sum = 0;
    for (int64_t first = threadIdx.x; first < product.k; first += inFlight * packingThreads) {
        float left[inFlight] = {}, right[inFlight] = {};
        AMBI_UNROLL
        for (int i = 0; i < inFlight; i++) {
            const int64_t k = first + i * packingThreads;
            if (k < product.k) left[i] = a[k * strideA];
            if (k < product.k) right[i] = b[k * strideB];
        }
        AMBI_UNROLL
        for (int i = 0; i < inFlight; i++) sum = fmaRounded(left[i], right[i], sum);
    }
    return ambiBlockReduce(sum, ambiSum());
}

/* Three BF16 pieces hold all 24 bits, in FP32's range. */
AMBI_DEVICE void makeWidePieces(const Packing &job, unsigned number) {
    constexpr int planes = 3;
    const Square<unsigned> square(job, number);
    square.forEachPiece<pieceWidth>([&](int64_t row, int64_t k, const unsigned *words) {
        if (row >= job.from.rows) return;
        Pack<ambiBfloat16, pieceWidth> pieces[planes];
        AMBI_UNROLL
        for (int i = 0; i < pieceWidth; i++) {
            float rest = multiplyRounded(__uint_as_float(words[i]), powerOfTwo(wideExponent));
            AMBI_UNROLL
            for (auto &plane : pieces) {
                plane.values[i] = (ambiBfloat16)rest;
                rest -= (float)plane.values[i];
            }
        }
        storePieces(job, square.batch, row, k, pieces);
    });
    __syncthreads();
}

static __global__ void __launch_bounds__(packingThreads) settleDoubts(ambiProduct product, Packing a, Packing b) {
    const ambiGuard guard = product.guard;
    const ambiSplitStage first = firstStageOf(guard);
    const unsigned long long doubts = guard.totals->doubts;
    if (guard.fallbackTiles && (first != ambiByHalves || doubts)) countFallbackTiles(product, first != ambiByHalves);

    if (first == ambiByHalves && !redoesTiles(guard)) {
        product.guard = {}; /* these sums are true ones, NaN or not */
        for (unsigned i = blockIdx.x; i < doubts; i += gridDim.x) {
            const ambiDoubt element = guard.doubts[i];
            const float sum = dotProduct(product, element);
            if (threadIdx.x == 0)
                storeElement<float>(product, element.batch, 0, element.row, element.column, sum,
                                    Assignment(product.guard));
        }
    } else if (first != ambiByFmas && guard.hasWidePieces) {
        for (unsigned square = blockIdx.x; square < a.squares; square += gridDim.x) makeWidePieces(a, square);
        for (unsigned square = blockIdx.x; square < b.squares; square += gridDim.x) makeWidePieces(b, square);
    }
}

} // namespace ambi::gemm

ambiError_t ambiSettleDoubts(const ambiProduct *product, const ambiOperand wide[2], int units, ambiStream_t stream) {
    using namespace ambi::gemm;
    constexpr int blocksPerUnit = 4;
    return ambiLaunch<settleDoubts>(blocksPerUnit * units, packingThreads, 0, stream, *product,
                                    makePacking(product, product->a, wide[0]),
                                    makePacking(product, product->b, wide[1]));
}
