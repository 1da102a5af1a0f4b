/* Copies an operand of any layout and alignment into the form that the matrix units read. Each block takes a
 * square through shared memory, so that its reads and its writes both run along memory. */
#include "ranges.h"

namespace ambi::gemm {

constexpr int side = 64, packingThreads = 256;

struct Packing {
    ambiOperand from, to;
    int64_t k;
    unsigned squaresAlong; /* the source's contiguous axis */
    unsigned strayLimit;
};

template <class Bits> struct Square {
    /* Whole words at an odd pitch, so that rows and columns both spread over the banks. */
    using Word = Choose<sizeof(Bits) == 8, Bits, unsigned>;
    Word (*values)[side + 1];
    int64_t firstLine, firstK;

    /* Zeros pad it past the operand's edges. */
    AMBI_DEVICE explicit Square(const Packing &job) {
        __shared__ Word shared[side][side + 1];
        values = shared;
        const ambiOperand &from = job.from;
        const int64_t along = blockIdx.x % job.squaresAlong * (int64_t)side,
                      across = blockIdx.x / job.squaresAlong * (int64_t)side;
        firstLine = from.contiguousK ? across : along;
        firstK = from.contiguousK ? along : across;

        constexpr int runsAtOnce = packingThreads / side;
        const int x = (int)threadIdx.x % side, y = (int)threadIdx.x / side;
        const bool inside = along + x < (from.contiguousK ? job.k : from.lines);
        const int runs = inside ? (int)least<int64_t>((from.contiguousK ? from.lines : job.k) - across, side) : 0;
        const Bits *source = static_cast<const Bits *>(from.values) + blockIdx.y * from.batchStride +
                             (across + y) * from.pitch + along + x;
        Word fetched[side / runsAtOnce];
        AMBI_UNROLL
        for (int i = 0; i < side / runsAtOnce; i++)
            fetched[i] = y + i * runsAtOnce < runs ? source[i * runsAtOnce * from.pitch] : 0;
        Word *target = from.contiguousK ? &shared[y][x] : &shared[x][y];
        const int step = from.contiguousK ? runsAtOnce * (side + 1) : runsAtOnce;
        AMBI_UNROLL
        for (int i = 0; i < side / runsAtOnce; i++) target[i * step] = fetched[i];
        __syncthreads();
    }

    /* Calls f(line, k, words) for this thread's pieces of `width` values. */
    template <int width, class F> AMBI_DEVICE void forEachPiece(const Packing &job, F f) const {
        constexpr int piecesInLine = side / width;
        AMBI_UNROLL
        for (int first = 0; first < side; first += packingThreads / piecesInLine) {
            const int line = first + (int)threadIdx.x / piecesInLine, k = (int)threadIdx.x % piecesInLine * width;
            if (firstLine + line < job.from.lines) f(firstLine + line, firstK + k, &values[line][k]);
        }
    }
};

template <class T> AMBI_DEVICE T *packedLine(const Packing &job, int64_t line) {
    return (T *)job.to.values + blockIdx.y * job.to.batchStride + line * job.to.pitch;
}

template <class Bits> static __global__ void __launch_bounds__(packingThreads) copySquares(Packing job) {
    constexpr int width = 16 / sizeof(Bits);
    Square<Bits>(job).template forEachPiece<width>(job, [&](int64_t line, int64_t k, const auto *words) {
        Pack<Bits, width> piece;
        AMBI_UNROLL
        for (int i = 0; i < width; i++) piece.values[i] = (Bits)words[i];
        *reinterpret_cast<Pack<Bits, width> *>(packedLine<Bits>(job, line) + k) = piece;
    });
}

AMBI_DEVICE ambiLineRange *rangeToFill(const Packing &job, int64_t line) {
    return const_cast<ambiLineRange *>(job.to.ranges) + blockIdx.y * job.to.lines + line;
}

/* Magnitudes order as their bits do, with NaN above Inf. */
static __global__ void __launch_bounds__(packingThreads) findLargest(Packing job) {
    const Square<unsigned> square(job);
    const int64_t line = square.firstLine + threadIdx.x;
    if (threadIdx.x >= side || line >= job.from.lines) return;
    unsigned largest = 0;
    AMBI_UNROLL
    for (int k = 0; k < side; k++) largest = max(largest, square.values[threadIdx.x][k] & 0x7FFFFFFF);
    atomicMax(&rangeToFill(job, line)->largest, largest);
}

static __global__ void __launch_bounds__(packingThreads) splitSquares(Packing job) {
    /* Scaled below the first, a value loses some of its 22 bits to FP16's range; below the second, nearly all. */
    constexpr float strayBelow = 0x1p-3f, lostBelow = 0x1p-22f, smallestNormal = 0x1p-126f;
    constexpr int width = 8, run = 32;
    Square<unsigned>(job).forEachPiece<width>(job, [&](int64_t line, int64_t k, const unsigned *words) {
        ambiLineRange *range = rangeToFill(job, line);
        const float scale = powerOfTwo(-exponentOf({range->largest, 0}));
        Pack<__half, width> high, low;
        unsigned strays = 0;
        bool lost = false;
        AMBI_UNROLL
        for (int i = 0; i < width; i++) {
            const float value = __uint_as_float(words[i]), scaled = value * scale;
            high.values[i] = __float2half(scaled);
            low.values[i] = __float2half(scaled - __half2float(high.values[i]));
            strays += value != 0 && fabsf(scaled) < strayBelow;
            lost |= value != 0 && (fabsf(scaled) < lostBelow || fabsf(value) < smallestNormal);
        }
        __half *target = packedLine<__half>(job, line) + k / run * 2 * run + k % run;
        *reinterpret_cast<Pack<__half, width> *>(target) = high;
        *reinterpret_cast<Pack<__half, width> *>(target + run) = low;
        if (lost) atomicMax(&range->strays, job.strayLimit + 1);
        else if (strays) atomicAdd(&range->strays, strays);
    });
}

template <auto kernel>
static ambiError_t launchPacking(const ambiProduct *product, ambiOperand from, ambiOperand to, ambiStream_t stream) {
    const int64_t squaresK = ambiDivideUp(product->k, side), squaresLines = ambiDivideUp(from.lines, side);
    const Packing job = {from, to, product->k, (unsigned)(from.contiguousK ? squaresK : squaresLines),
                         product->strayLimit};
    return ambiLaunch<kernel>(dim3((unsigned)(squaresK * squaresLines), ambiCopiesOf(product, from)), packingThreads, 0,
                              stream, job);
}

} // namespace ambi::gemm

ambiError_t ambiPackOperand(const ambiProduct *product, ambiOperand from, ambiOperand to, ambiStream_t stream) {
    using namespace ambi::gemm;
    if (product->input == ambiF64) return launchPacking<copySquares<unsigned long long>>(product, from, to, stream);
    if (product->input == ambiF32) return launchPacking<copySquares<unsigned>>(product, from, to, stream);
    return launchPacking<copySquares<unsigned short>>(product, from, to, stream);
}

ambiError_t ambiSplitOperand(const ambiProduct *product, ambiOperand from, ambiOperand to, ambiStream_t stream) {
    using namespace ambi::gemm;
    AMBI_TRY(launchPacking<findLargest>(product, from, to, stream));
    return launchPacking<splitSquares>(product, from, to, stream);
}
