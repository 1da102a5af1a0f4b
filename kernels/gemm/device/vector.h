/* One row of A times an aligned B. Memory is the limit, so each value of B is loaded once, 16 bytes at a time,
 * straight into registers. */
#pragma once

#include "epilogue.h"
#include "scheduler.h"
#include "variant.h"

namespace ambi::gemm {

constexpr ambiVariantSpeed vectorSpeed = {/* blocksPerUnit */ 2, /* fmasPerCycle */ 48, /* kTileCycles */ 100,
                                          /* rampDepth */ 0};

template <class Input> struct VectorProduct {
    using Sum = SumOf<Input>;
    static constexpr int threads = sizeof(Input) == 2 ? 1024 : 512, width = 16 / sizeof(Input), inFlight = 8;
    static constexpr int piecesAcross = 8, rows = piecesAcross * width; /* a block's: 128 bytes */
    static constexpr int layers = threads / piecesAcross, depth = 512;
    using Piece = Pack<Input, width>;

    const Input *vector, *matrix;
    int64_t firstRow, firstK, endK;

    AMBI_DEVICE VectorProduct(const ambiProduct &product, const Task &task)
        : vector(valuesOf<Input>(product.a, task.batch)), matrix(valuesOf<Input>(product.b, task.batch)),
          firstRow((int64_t)task.tileColumn * rows), firstK((int64_t)task.firstKTile * depth),
          endK(least(firstK + (int64_t)task.kTiles * depth, product.k)) {}

    static AMBI_DEVICE Piece load(const Input *from) {
        return bitCast<Piece>(__ldg(reinterpret_cast<const uint4 *>(from)));
    }

    /* Calls use(k, piece) for each k from `first` in steps, with several loads under way before the first use. */
    template <class F>
    AMBI_DEVICE void stream(const Input *start, int64_t kStride, int64_t first, int step, F use) const {
        int64_t k = first;
        for (; k + (inFlight - 1) * step < endK; k += inFlight * step) {
            Piece pieces[inFlight];
            AMBI_UNROLL
            for (int i = 0; i < inFlight; i++) pieces[i] = load(start + (k + i * step) * kStride);
            AMBI_UNROLL
            for (int i = 0; i < inFlight; i++) use(k + i * step, pieces[i]);
        }
        for (; k < endK; k += step) use(k, load(start + k * kStride));
    }

    /* Each of these leaves partial sums in shared memory, and returns how many there are for a row. */
    AMBI_DEVICE int sumAlongRows(const ambiProduct &product, Sum (*partial)[rows + 1]) const {
        constexpr int sharers = threads / rows;
        const int row = (int)threadIdx.x / sharers, share = (int)threadIdx.x % sharers;
        Sum sum = 0;
        if (firstRow + row < product.b.rows) {
            stream(matrix + (firstRow + row) * product.b.pitch, 1, firstK + share * width, sharers * width,
                   [&](int64_t k, const Piece &piece) {
                       const Piece factors = load(vector + k);
                       AMBI_UNROLL
                       for (int i = 0; i < width; i++) sum += (Sum)factors.values[i] * (Sum)piece.values[i];
                   });
        }
        partial[share][row] = sum;
        return sharers;
    }

    AMBI_DEVICE int sumAcrossRows(const ambiProduct &product, Sum (*partial)[rows + 1]) const {
        const int row = (int)threadIdx.x % piecesAcross * width, layer = (int)threadIdx.x / piecesAcross;
        const int64_t vectorStride = product.a.contiguousK ? 1 : product.a.pitch;
        Sum sums[width] = {};
        if (firstRow + row < product.b.rows) {
            stream(matrix + firstRow + row, product.b.pitch, firstK + layer, layers,
                   [&](int64_t k, const Piece &piece) {
                       const auto factor = (Sum)vector[k * vectorStride];
                       AMBI_UNROLL
                       for (int i = 0; i < width; i++) sums[i] += factor * (Sum)piece.values[i];
                   });
        }
        AMBI_UNROLL
        for (int i = 0; i < width; i++) partial[layer][row + i] = sums[i];
        return layers;
    }
};

template <class Input, bool contiguousK>
__global__ void AMBI_LAUNCH_BOUNDS(VectorProduct<Input>::threads, 1024 / VectorProduct<Input>::threads)
    multiplyVector(ambiProduct product) {
    using Block = VectorProduct<Input>;
    __shared__ SumOf<Input> partial[Block::layers][Block::rows + 1];
    const Task task = taskOfBlock(product.schedule);
    const Block block(product, task);
    const int count = contiguousK ? block.sumAlongRows(product, partial) : block.sumAcrossRows(product, partial);
    __syncthreads();
    if (threadIdx.x >= Block::rows || block.firstRow + threadIdx.x >= product.b.rows) return;
    SumOf<Input> sum = 0;
    for (int i = 0; i < count; i++) sum += partial[i][threadIdx.x];
    storeElement<Input>(product, task.batch, task.slice, 0, block.firstRow + threadIdx.x, sum,
                        Assignment(product.guard));
}

} // namespace ambi::gemm

#define AMBI_GEMM_VECTOR_KERNEL(name, Input, contiguousK)                                                              \
    AMBI_DESCRIBE_KERNEL("ambiGemm " #name, VectorProduct<Input>::threads, ambiProduct,                                \
                         multiplyVector<Input, contiguousK>)

/* A row of a table of variants. */
#define AMBI_GEMM_VECTOR_VARIANT(name, Input)                                                                          \
    {                                                                                                                  \
        {#name,                                                                                                        \
         "generic",                                                                                                    \
         "a vector times a matrix, streamed once from memory",                                                         \
         /* waveSize */ 0,                                                                                             \
         /* tileM */ 1,                                                                                                \
         VectorProduct<Input>::rows,                                                                                   \
         VectorProduct<Input>::depth,                                                                                  \
         VectorProduct<Input>::threads,                                                                                \
         dataTypeOf<Input>,                                                                                            \
         ambiPrecisionDefault},                                                                                        \
            /* archs */ nullptr, /* needs */ 0, ambiCanSplitK | ambiCanSwapOperands, /* widthStep */ 0, vectorSpeed,   \
            &ambiVectorKind, /* widePieces */ nullptr, /* sharedBytes */ 0, {                                          \
            AMBI_GEMM_VECTOR_KERNEL(name, Input, false), AMBI_GEMM_VECTOR_KERNEL(name, Input, false),                  \
                AMBI_GEMM_VECTOR_KERNEL(name, Input, true), AMBI_GEMM_VECTOR_KERNEL(name, Input, true)                 \
        }                                                                                                              \
    }
