/* Adds the parts of a split K in a fixed order, so that every run gives the same bits. */
#include <ambi/ambi.h>

#include "product.h"

namespace {

constexpr unsigned blockThreads = 256;

__global__ void addParts(ambiProduct product, const float *parts, int count) {
    const int64_t partStride = product.m * product.n;
    for (int64_t row = blockIdx.y * blockDim.y + threadIdx.y; row < product.m; row += (int64_t)gridDim.y * blockDim.y) {
        for (int64_t column = blockIdx.x * blockDim.x + threadIdx.x; column < product.n;
             column += (int64_t)gridDim.x * blockDim.x) {
            float *target = product.c + row * product.ldc + column;
            float sum = 0;
            for (int part = 0; part < count; part++) sum += parts[part * partStride + row * product.n + column];
            *target = product.beta == 0 ? product.alpha * sum : product.alpha * sum + product.beta * *target;
        }
    }
}

unsigned blocksAlong(int64_t length, unsigned threads) {
    const int64_t blocks = ambiDivideUp(length, threads);
    return blocks < 65535 ? (unsigned)blocks : 65535;
}

} // namespace

ambiError_t ambiAddParts(const ambiProduct *product, const float *parts, int count, ambiStream_t stream) {
    unsigned width = 1;
    while (width < blockThreads && width < product->n) width *= 2;
    const dim3 block(width, blockThreads / width);
    const dim3 grid(blocksAlong(product->n, block.x), blocksAlong(product->m, block.y));
    return ambiLaunch<addParts>(grid, block, 0, stream, *product, parts, count);
}
