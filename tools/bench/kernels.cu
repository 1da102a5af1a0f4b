#include "kernels.h"

#include <ambi/ambi.h>
#include <ambi/half.h>

namespace {

AMBI_DEVICE double read(const void *values, ambiDataType type, int64_t i) {
    switch (type) {
    case ambiF16: return __half2float(static_cast<const __half *>(values)[i]);
    case ambiBF16: return __bfloat162float(static_cast<const ambiBfloat16 *>(values)[i]);
    case ambiF64: return static_cast<const double *>(values)[i];
    default: return static_cast<const float *>(values)[i];
    }
}

AMBI_DEVICE void write(void *values, ambiDataType type, int64_t i, double value) {
    switch (type) {
    case ambiF16: static_cast<__half *>(values)[i] = __float2half((float)value); break;
    case ambiBF16: static_cast<ambiBfloat16 *>(values)[i] = __float2bfloat16((float)value); break;
    case ambiF64: static_cast<double *>(values)[i] = value; break;
    default: static_cast<float *>(values)[i] = (float)value;
    }
}

/* SplitMix64's output at step `i`. */
AMBI_DEVICE uint64_t randomBits(uint64_t i) {
    i *= 0x9E3779B97F4A7C15;
    i = (i ^ i >> 30) * 0xBF58476D1CE4E5B9;
    i = (i ^ i >> 27) * 0x94D049BB133111EB;
    return i ^ i >> 31;
}

AMBI_DEVICE double uniform(uint64_t i) { return (double)(int64_t)randomBits(i) * 0x1p-63; }

AMBI_DEVICE double randomValue(const FillArguments &args, int64_t i) {
    const uint64_t first = args.seed << 48, second = first + (1ULL << 47);
    const double value = uniform(first + i);
    switch (args.distribution) {
    case NORMAL: return sqrt(-2 * log(fabs(value) + 0x1p-64)) * cos(M_PI * uniform(second + i));
    case POSITIVE: return fabs(value);
    case ROW_SCALED:
        return value * exp2((args.type == ambiF16 ? 2 : 20) *
                            uniform(second + (args.contiguousK ? i / args.k : i % args.lines)));
    default: return value;
    }
}

/* Carries each rounding error along, so that it can judge an FP64 product too. */
AMBI_DEVICE double dotProduct(const SampleArguments &args, int64_t row, int64_t column) {
    const ambiGemmDesc &desc = args.desc;
    double sum = 0, lost = 0;
    for (int64_t i = 0; i < desc.k; i++) {
        const double a = read(args.a, desc.input, desc.transA == ambiTrans ? i * desc.lda + row : row * desc.lda + i);
        const double b =
            read(args.b, desc.input, desc.transB == ambiTrans ? column * desc.ldb + i : i * desc.ldb + column);
        const double term = fma(a, b, lost), total = sum + term;
        lost = term - (total - sum);
        sum = total;
    }
    return sum;
}

} // namespace

AMBI_KERNEL(fillRandom, args) {
    for (int64_t i = blockIdx.x * blockDim.x + threadIdx.x; i < args.lines * args.k;
         i += (int64_t)gridDim.x * blockDim.x)
        write(args.values, args.type, i, randomValue(args, i));
}

AMBI_KERNEL(sampleRows, args) {
    const int64_t column = (int64_t)blockIdx.x * blockDim.x + threadIdx.x;
    const int64_t row = gridDim.y == 1 ? 0 : (args.desc.m - 1) * blockIdx.y / (gridDim.y - 1);
    if (column >= args.desc.n) return;
    args.samples[blockIdx.y * args.desc.n + column] =
        args.multiplies ? dotProduct(args, row, column) : read(args.c, args.desc.output, row * args.desc.ldc + column);
}

AMBI_KERNEL(doNothing, unused) { (void)unused; }
