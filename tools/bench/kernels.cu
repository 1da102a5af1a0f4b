#include "kernels.h"

#include <ambi/ambi.h>
#include <ambi/tile.h>

namespace {

AMBI_DEVICE double read(const void *values, ambiDataType type, int64_t i) {
    switch (type) {
    case ambiF16: return __half2float(static_cast<const __half *>(values)[i]);
    case ambiBF16: return __bfloat162float(static_cast<const ambiBfloat16 *>(values)[i]);
    case ambiF64: return static_cast<const double *>(values)[i];
    case ambiF8E4M3: return static_cast<const ambiFloat8E4M3 *>(values)[i];
    case ambiF8E5M2: return static_cast<const ambiFloat8E5M2 *>(values)[i];
    case ambiI8: return static_cast<const int8_t *>(values)[i];
    case ambiI32: return static_cast<const int32_t *>(values)[i];
    default: return static_cast<const float *>(values)[i];
    }
}

/* Integers take [-1, 1] to INT8's whole range, and have 0 for NaN. */
AMBI_DEVICE int quantise(double value) {
    return (int)(value != value ? 0 : rint(INT8_MAX * fmin(fmax(value, -1.0), 1.0)));
}

AMBI_DEVICE void write(void *values, ambiDataType type, int64_t i, double value) {
    switch (type) {
    case ambiF16: static_cast<__half *>(values)[i] = __float2half((float)value); break;
    case ambiBF16: static_cast<ambiBfloat16 *>(values)[i] = __float2bfloat16((float)value); break;
    case ambiF64: static_cast<double *>(values)[i] = value; break;
    case ambiF8E4M3: static_cast<ambiFloat8E4M3 *>(values)[i] = ambiFloat8E4M3((float)value); break;
    case ambiF8E5M2: static_cast<ambiFloat8E5M2 *>(values)[i] = ambiFloat8E5M2((float)value); break;
    case ambiI8: static_cast<int8_t *>(values)[i] = (int8_t)quantise(value); break;
    case ambiI32: static_cast<int32_t *>(values)[i] = quantise(value); break;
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

/* Independent sequences of random values. */
enum Sequence { VALUES, ANGLES, FACTORS, SCALES, POINTS, LABELS };

struct Random {
    uint64_t seed;

    AMBI_DEVICE uint64_t bits(Sequence sequence, uint64_t i) const {
        return randomBits((seed << 48) + ((uint64_t)sequence << 44) + i);
    }
    AMBI_DEVICE double uniform(Sequence sequence, uint64_t i) const {
        return (double)(int64_t)bits(sequence, i) * 0x1p-63;
    }
    /* By the Box-Muller transform. */
    AMBI_DEVICE double normal(Sequence sequence, uint64_t i) const {
        const double radius = sqrt(-2 * log(fabs(uniform(sequence, i)) + 0x1p-64));
        return radius * cos(M_PI * uniform(ANGLES, bits(sequence, i)));
    }
};

AMBI_DEVICE double softmaxTerm(const FillArguments &args, int64_t vector, int64_t position) {
    const double deviation = args.distribution == SOFTMAX ? 1 : 4;
    return exp(deviation * Random{args.seed}.normal(VALUES, vector * args.k + position));
}

/* Between normal points in space. A and B share the points along k, as kernel matrices that are multiplied do. */
AMBI_DEVICE double gaussianKernel(Random own, int64_t vector, int64_t position) {
    constexpr int dimensions = 3;
    constexpr double bandwidth = 0.5;
    const Random shared{0};
    double squaredDistance = 0;
    for (int axis = 0; axis < dimensions; axis++) {
        const double offset =
            own.normal(POINTS, vector * dimensions + axis) - shared.normal(POINTS, position * dimensions + axis);
        squaredDistance += offset * offset;
    }
    return exp(-squaredDistance / (2 * bandwidth * bandwidth));
}

/* FP16 has so few exponents that its wide distributions are narrowed, to keep the products finite. */
AMBI_DEVICE double randomValue(const FillArguments &args, int64_t vector, int64_t position) {
    const Random random{args.seed};
    const int64_t i = vector * args.k + position;
    const bool narrow = args.type == ambiF16;
    const double uniform = random.uniform(VALUES, i);
    if (args.distribution == UNIFORM) return uniform;

    const double normal = random.normal(VALUES, i), k = (double)args.k;
    const bool isLabel = (int64_t)(random.bits(LABELS, vector) % args.k) == position;
    switch (args.distribution) {
    case POSITIVE: return fabs(uniform);
    case ROW_SCALED: return uniform * exp2((narrow ? 2 : 20) * random.uniform(SCALES, vector));
    case RELU: return fmax(normal, 0.0);
    case ORTHOGONAL:
        return copysign(sqrt(2 / k), random.uniform(SCALES, position)) *
               cos(M_PI / k * ((double)position + 0.5) * ((double)(vector % args.k) + 0.5));
    case SOFTMAX:
    case PEAKED_SOFTMAX: return softmaxTerm(args, vector, position) / args.softmaxSums[vector];
    case GRADIENT: return softmaxTerm(args, vector, position) / args.softmaxSums[vector] - (isLabel ? 1 : 0);
    case PRODUCT: return normal * random.normal(FACTORS, i);
    case GELU: return 3 * normal * erfc(-3 * normal * M_SQRT1_2) / 2;
    case LOG_NORMAL: return exp((narrow ? 0.5 : 2) * normal);
    case GAUSSIAN_KERNEL: return gaussianKernel(random, vector, position);
    case OUTLIER: return position == args.k / 3 ? normal * (narrow ? 30 : 1e4) : normal;
    case WIDE: return uniform * exp2((narrow ? 3 : 50) * random.uniform(SCALES, i));
    case SOME_NAN: return vector % 8 == 1 && isLabel ? NAN : normal;
    default: return normal;
    }
}

AMBI_DEVICE double scaleAt(const ambiGemmScale &scale, int64_t row, int64_t k) {
    if (!scale.values) return 1;
    const int64_t scaleRow = scale.kind == ambiScalePerBlock ? row / SCALE_BLOCK : row;
    return scale.values[scaleRow * scale.rowStride + k / SCALE_BLOCK * scale.kStride];
}

/* Carries each rounding error along, so that it can judge an FP64 product too. */
AMBI_DEVICE SliceSum sumSlice(const ReferenceArguments &args, Place place, int64_t first) {
    const ambiGemmDesc &desc = args.desc;
    const bool transA = desc.transA == ambiTrans, transB = desc.transB == ambiTrans;
    const int64_t startA = place.matrix * desc.strideA + place.row * (transA ? 1 : desc.lda);
    const int64_t startB = place.matrix * desc.strideB + place.column * (transB ? desc.ldb : 1);
    SliceSum slice{};
    for (int64_t i = first; i < desc.k && i < first + SLICE_LENGTH; i++) {
        const double a =
            read(args.a, desc.input, startA + i * (transA ? desc.lda : 1)) * scaleAt(desc.scaleA, place.row, i);
        const double b =
            read(args.b, desc.input, startB + i * (transB ? 1 : desc.ldb)) * scaleAt(desc.scaleB, place.column, i);
        const double term = fma(a, b, slice.lost), total = slice.sum + term;
        slice.lost = term - (total - slice.sum);
        slice.sum = total;
        slice.magnitude += fabs(a * b);
    }
    return slice;
}

AMBI_DEVICE int64_t threadInGrid() { return (int64_t)blockIdx.x * blockDim.x + threadIdx.x; }
AMBI_DEVICE int64_t threadsInGrid() { return (int64_t)gridDim.x * blockDim.x; }

} // namespace

AMBI_KERNEL(sumSoftmaxTerms, args) {
    for (int64_t vector = threadInGrid(); vector < args.batch * args.vectors; vector += threadsInGrid()) {
        double sum = 0;
        for (int64_t position = 0; position < args.k; position++) sum += softmaxTerm(args, vector, position);
        args.softmaxSums[vector] = sum;
    }
}

AMBI_KERNEL(fillRandom, args) {
    constexpr double clippedAt = 4; /* INT8's values, unless they lie in [-1, 1] */
    const int64_t matrixSize = args.vectors * args.k;
    for (int64_t i = threadInGrid(); i < args.batch * matrixSize; i += threadsInGrid()) {
        const int64_t vector = args.contiguousK ? i / args.k : i / matrixSize * args.vectors + i % args.vectors;
        const int64_t position = args.contiguousK ? i % args.k : i / args.vectors % args.k;
        const bool hasTails = args.type == ambiI8 && args.distribution != UNIFORM && args.distribution != POSITIVE;
        write(args.values, args.type, i, randomValue(args, vector, position) / (hasTails ? clippedAt : 1));
    }
}

AMBI_KERNEL(sumSlices, args) {
    for (int64_t i = threadInGrid(); i < args.placeCount * args.sliceCount; i += threadsInGrid())
        args.sums[i] = sumSlice(args, args.places[i / args.sliceCount], i % args.sliceCount * SLICE_LENGTH);
}

AMBI_KERNEL(gatherValues, args) {
    for (int64_t i = threadInGrid(); i < args.placeCount; i += threadsInGrid()) {
        const Place place = args.places[i];
        const int64_t offset = place.matrix * args.matrixStride + place.row * args.rowStride + place.column;
        args.gathered[i] = read(args.values, args.type, offset);
    }
}

AMBI_KERNEL(doNothing, unused) { (void)unused; }
