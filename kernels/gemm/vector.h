/* One row of A times an aligned B. Memory is the limit, so each value of B is loaded once, 16 bytes at a time,
 * straight into registers. */
#pragma once

#include "variant.h"
#include "writer.h"

namespace ambi::gemm {

template <class Input> struct VectorProduct {
    using Sum = SumOf<Input>;
    static constexpr int threads = sizeof(Input) == 2 ? 1024 : 512, width = 16 / sizeof(Input), inFlight = 8;
    static constexpr int piecesAcross = 8, lines = piecesAcross * width; /* a block's: 128 bytes */
    static constexpr int layers = threads / piecesAcross;
    using Piece = Pack<Input, width>;

    const Input *vector, *matrix;
    int64_t firstLine, firstK, endK;

    AMBI_DEVICE explicit VectorProduct(const ambiProduct &product)
        : vector(static_cast<const Input *>(product.a.values) + blockIdx.z * product.a.batchStride),
          matrix(static_cast<const Input *>(product.b.values) + blockIdx.z * product.b.batchStride),
          firstLine((int64_t)blockIdx.x * lines), firstK(blockIdx.y * product.partDepth),
          endK(least(firstK + product.partDepth, product.k)) {}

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

    /* Each of these leaves partial sums in shared memory, and returns how many there are for a line. */
    AMBI_DEVICE int sumAlongLines(const ambiProduct &product, Sum (*partial)[lines + 1]) const {
        constexpr int sharers = threads / lines;
        const int line = (int)threadIdx.x / sharers, share = (int)threadIdx.x % sharers;
        Sum sum = 0;
        if (firstLine + line < product.b.lines) {
            stream(matrix + (firstLine + line) * product.b.pitch, 1, firstK + share * width, sharers * width,
                   [&](int64_t k, const Piece &piece) {
                       const Piece factors = load(vector + k);
                       AMBI_UNROLL
                       for (int i = 0; i < width; i++) sum += (Sum)factors.values[i] * (Sum)piece.values[i];
                   });
        }
        partial[share][line] = sum;
        return sharers;
    }

    AMBI_DEVICE int sumAcrossLines(const ambiProduct &product, Sum (*partial)[lines + 1]) const {
        const int line = (int)threadIdx.x % piecesAcross * width, layer = (int)threadIdx.x / piecesAcross;
        const int64_t vectorStride = product.a.contiguousK ? 1 : product.a.pitch;
        Sum sums[width] = {};
        if (firstLine + line < product.b.lines) {
            stream(matrix + firstLine + line, product.b.pitch, firstK + layer, layers,
                   [&](int64_t k, const Piece &piece) {
                       const auto factor = (Sum)vector[k * vectorStride];
                       AMBI_UNROLL
                       for (int i = 0; i < width; i++) sums[i] += factor * (Sum)piece.values[i];
                   });
        }
        AMBI_UNROLL
        for (int i = 0; i < width; i++) partial[layer][line + i] = sums[i];
        return layers;
    }
};

template <class Input, bool contiguousK>
__global__ void __launch_bounds__(VectorProduct<Input>::threads) multiplyVector(ambiProduct product) {
    using Block = VectorProduct<Input>;
    __shared__ SumOf<Input> partial[Block::layers][Block::lines + 1];
    const Block block(product);
    const int count = contiguousK ? block.sumAlongLines(product, partial) : block.sumAcrossLines(product, partial);
    __syncthreads();
    if (threadIdx.x >= Block::lines || block.firstLine + threadIdx.x >= product.b.lines) return;
    SumOf<Input> sum = 0;
    for (int i = 0; i < count; i++) sum += partial[i][threadIdx.x];
    Writer<Input>(product, (int)blockIdx.z, (int)blockIdx.y).template write<1>(0, block.firstLine + threadIdx.x, &sum);
}

} // namespace ambi::gemm

#define AMBI_GEMM_VECTOR_KERNEL(name, Input, contiguousK)                                                              \
    AMBI_DESCRIBE_KERNEL("ambiGemm " #name, VectorProduct<Input>::threads, ambiProduct,                                \
                         multiplyVector<Input, contiguousK>)

#define AMBI_GEMM_VECTOR_VARIANT(name, Input)                                                                          \
    extern "C" ambiVariant ambiGemm_##name;                                                                            \
    ambiVariant ambiGemm_##name = {                                                                                    \
        {#name, "generic", "a vector times a matrix, streamed once from memory", 0, 1, VectorProduct<Input>::lines,    \
         512, VectorProduct<Input>::threads, dataTypeOf<Input>, ambiPrecisionDefault},                                 \
        nullptr,                                                                                                       \
        ambiReadsVector,                                                                                               \
        {2, 48, 100, 0, false},                                                                                        \
        ambiLaunchTiles,                                                                                               \
        ambiAddParts,                                                                                                  \
        0,                                                                                                             \
        {AMBI_GEMM_VECTOR_KERNEL(name, Input, false), AMBI_GEMM_VECTOR_KERNEL(name, Input, false),                     \
         AMBI_GEMM_VECTOR_KERNEL(name, Input, true), AMBI_GEMM_VECTOR_KERNEL(name, Input, true)}}
