/* Splits both operands into FP16 pieces, and sums up each row for the guard. A row's scale depends on its largest
 * value, so an operand is read twice, unless its rows are short and aligned enough to wait in registers.
 *
 * Every total is an integer, so the order of the atomics cannot change what the guard decides. */
#include "pieces.h"

namespace ambi::gemm {

constexpr unsigned magnitudeBits = 0x7FFFFFFF; /* magnitudes order as these bits do, with NaN above Inf */

/* One launch serves both operands: A has the first `blocksOfA` blocks. */
struct Splitting {
    Packing a, b;
    ambiGuard guard;
    unsigned blocksOfA;
    int threadsOfRow[2]; /* where rows wait in registers; 0 where they do not */
};

struct Tally {
    unsigned norm = 0; /* as in ambiRowSummary, without its bit 0 */
    unsigned underflows = 0;
};

/* Makes and stores the pieces of 8 values. */
AMBI_DEVICE void splitValues(const Packing &job, const ambiGuard &guard, int batch, int64_t row, int64_t k,
                             const unsigned *words, float scale, Tally &tally) {
    /* A matrix unit aligns its terms as if a subnormal were this large, which costs the other terms bits. */
    constexpr float leastNormalHalf = 0x1p-14f, mostNorm = pieceWidth * 0x1p15f;
    Pack<__half, pieceWidth> pieces[2];
    float norm = 0;
    AMBI_UNROLL
    for (int i = 0; i < pieceWidth; i++) {
        const float value = __uint_as_float(words[i]), scaled = value * scale;
        pieces[0].values[i] = __float2half(scaled);
        const float rest = scaled - __half2float(pieces[0].values[i]);
        pieces[1].values[i] = __float2half(rest);
        const float lost = fabsf(rest - __half2float(pieces[1].values[i]));
        const bool isSubnormal = value != 0 && fabsf(scaled) < leastNormalHalf;
        tally.underflows += isSubnormal || lost > guard.tolerance * fabsf(scaled);
        norm += fabsf(scaled);
    }
    tally.norm += 2 * (unsigned)ceilf(fminf(norm, mostNorm) * (1 / guard.normUnit));
    storePieces(job, batch, row, k, pieces);
}

/* Over each `lanes` neighbouring threads. */
template <int lanes, class F> AMBI_DEVICE unsigned combineLanes(unsigned value, F combine) {
    AMBI_UNROLL
    for (int step = 1; step < lanes; step *= 2) value = combine(value, ambiShflXorSync(AMBI_ALL_LANES, value, step));
    return value;
}

template <int lanes> AMBI_DEVICE Tally addLanes(Tally tally) {
    const auto add = [](unsigned a, unsigned b) { return a + b; };
    return {combineLanes<lanes>(tally.norm, add), combineLanes<lanes>(tally.underflows, add)};
}

/* Once for each row. */
AMBI_DEVICE void countIfHuge(const ambiGuard &guard, int which, unsigned largest) {
    if (largest >= hugeBits) atomicAdd(&guard.totals->hugeRows[which], 1ULL);
    if (largest >= infinityBits) atomicAdd(&guard.totals->nonFiniteRows[which], 1ULL);
}

AMBI_DEVICE ambiRowSummary *summariesOfEither(const ambiGuard &guard, int which, int batch) {
    return which == 0 ? summariesOf(guard, 0, batch) : summariesOf(guard, 1, batch);
}

constexpr int leastThreadsOfRow = 32, piecesOfThread = 4, mostRowsOfBlock = packingThreads / leastThreadsOfRow;

/* A group of threads holds a whole row in its registers, so the row is read once. */
AMBI_DEVICE void splitWholeRows(const Packing &job, const ambiGuard &guard, int which, unsigned block,
                                int threadsOfRow) {
    __shared__ unsigned largests[mostRowsOfBlock], norms[mostRowsOfBlock], underflows[mostRowsOfBlock];
    const int rowsOfBlock = packingThreads / threadsOfRow;
    const int group = (int)threadIdx.x / threadsOfRow, member = (int)threadIdx.x % threadsOfRow;
    const unsigned blocksOfMatrix = (unsigned)(job.from.rows - 1) / rowsOfBlock + 1;
    const int batch = (int)(block / blocksOfMatrix);
    const int64_t row = (int64_t)(block % blocksOfMatrix) * rowsOfBlock + group;
    const bool hasRow = row < job.from.rows, leads = threadIdx.x % leastThreadsOfRow == 0;
    if (threadIdx.x < mostRowsOfBlock) largests[threadIdx.x] = norms[threadIdx.x] = underflows[threadIdx.x] = 0;

    using Quad = Pack<unsigned, 4>;
    const unsigned *source = valuesOf<unsigned>(job.from, batch) + row * job.from.pitch;
    unsigned words[piecesOfThread][pieceWidth], largest = 0;
    AMBI_UNROLL
    for (int n = 0; n < piecesOfThread * 2; n++) {
        const int k = (n / 2 * threadsOfRow + member) * pieceWidth + n % 2 * 4;
        const Quad quad = hasRow && k < job.k ? *reinterpret_cast<const Quad *>(source + k) : Quad{};
        AMBI_UNROLL
        for (int i = 0; i < 4; i++) words[n / 2][n % 2 * 4 + i] = quad.values[i];
    }
    AMBI_UNROLL
    for (int n = 0; n < piecesOfThread * pieceWidth; n++)
        largest = max(largest, words[n / pieceWidth][n % pieceWidth] & magnitudeBits);
    largest = combineLanes<leastThreadsOfRow>(largest, [](unsigned a, unsigned b) { return max(a, b); });
    __syncthreads();
    if (leads) atomicMax(&largests[group], largest);
    __syncthreads();

    largest = largests[group];
    Tally tally;
    AMBI_UNROLL
    for (int i = 0; i < piecesOfThread; i++) {
        const int k = (i * threadsOfRow + member) * pieceWidth;
        if (hasRow && 2 * k < job.to.pitch)
            splitValues(job, guard, batch, row, k, words[i], powerOfTwo(-exponentOf(largest)), tally);
    }
    tally = addLanes<leastThreadsOfRow>(tally);
    if (leads) {
        atomicAdd(&norms[group], tally.norm);
        atomicAdd(&underflows[group], tally.underflows);
    }
    __syncthreads();
    if (member == 0 && hasRow) {
        summariesOfEither(guard, which, batch)[row] = {largest, norms[group] | (underflows[group] != 0)};
        countIfHuge(guard, which, largest);
    }
    if (threadIdx.x != 0) return;
    unsigned long long total = 0;
    for (int i = 0; i < rowsOfBlock; i++) total += underflows[i];
    if (total) atomicAdd(&guard.totals->underflows[which], total);
}

AMBI_DEVICE void findLargest(const Packing &job, const ambiGuard &guard, int which, unsigned number) {
    const Square<unsigned> square(job, number);
    const int64_t row = square.firstRow + threadIdx.x;
    if (threadIdx.x >= squareSide || row >= job.from.rows) return;
    unsigned largest = 0;
    AMBI_UNROLL
    for (int k = 0; k < squareSide; k++) largest = max(largest, square.values[threadIdx.x][k] & magnitudeBits);
    atomicMax(&summariesOfEither(guard, which, square.batch)[row].largest, largest);
}

/* The first pass, which is the only one for an operand whose rows wait in registers. */
static __global__ void __launch_bounds__(packingThreads) scanOperands(Splitting both) {
    const int which = blockIdx.x >= both.blocksOfA;
    const unsigned block = blockIdx.x - which * both.blocksOfA;
    const Packing job = which == 0 ? both.a : both.b;
    const int threadsOfRow = which == 0 ? both.threadsOfRow[0] : both.threadsOfRow[1];
    if (threadsOfRow) splitWholeRows(job, both.guard, which, block, threadsOfRow);
    else findLargest(job, both.guard, which, block);
}

/* The second goes backwards, to start with what the first has left in the cache. */
static __global__ void __launch_bounds__(packingThreads) splitSquares(Splitting both) {
    constexpr int threadsOfRow = squareSide / pieceWidth;
    __shared__ unsigned underflows;
    const unsigned number = gridDim.x - 1 - blockIdx.x;
    const int which = number >= both.blocksOfA;
    const Packing job = which == 0 ? both.a : both.b;
    const ambiGuard &guard = both.guard;
    if (threadIdx.x == 0) underflows = 0;

    const Square<unsigned> square(job, number - which * both.blocksOfA);
    ambiRowSummary *summaries = summariesOfEither(guard, which, square.batch);
    square.forEachPiece<pieceWidth>([&](int64_t row, int64_t k, const unsigned *words) {
        const bool hasRow = row < job.from.rows;
        const unsigned largest = hasRow ? summaries[row].largest : 0;
        Tally tally;
        if (hasRow) splitValues(job, guard, square.batch, row, k, words, powerOfTwo(-exponentOf(largest)), tally);
        tally = addLanes<threadsOfRow>(tally);
        if (!hasRow || threadIdx.x % threadsOfRow != 0) return;
        atomicAdd(&summaries[row].norm, tally.norm);
        if (k == 0) countIfHuge(guard, which, largest);
        if (!tally.underflows) return;
        atomicOr(&summaries[row].norm, 1u);
        atomicAdd(&underflows, tally.underflows);
    });
    __syncthreads();
    if (threadIdx.x == 0 && underflows) atomicAdd(&guard.totals->underflows[which], (unsigned long long)underflows);
}

static int threadsToHoldRow(const ambiProduct *product, ambiOperand operand) {
    if (!operand.contiguousK || !ambiIsAligned(product, operand)) return 0;
    for (int threads = leastThreadsOfRow; threads <= packingThreads; threads *= 2)
        if (product->k <= threads * piecesOfThread * pieceWidth) return threads;
    return 0;
}

static unsigned blocksToScan(const ambiProduct *product, const Packing &job, int threadsOfRow) {
    if (!threadsOfRow) return job.squares;
    return (unsigned)(ambiDivideUp(job.from.rows, packingThreads / threadsOfRow) * ambiCopiesOf(product, job.from));
}

} // namespace ambi::gemm

ambiError_t ambiSplitOperands(const ambiProduct *product, const ambiOperand halves[2], ambiStream_t stream) {
    using namespace ambi::gemm;
    Splitting both = {makePacking(product, product->a, halves[0]),
                      makePacking(product, product->b, halves[1]),
                      product->guard,
                      0,
                      {threadsToHoldRow(product, product->a), threadsToHoldRow(product, product->b)}};
    both.blocksOfA = blocksToScan(product, both.a, both.threadsOfRow[0]);
    const unsigned scanning = both.blocksOfA + blocksToScan(product, both.b, both.threadsOfRow[1]);
    AMBI_TRY(ambiLaunch<scanOperands>(scanning, packingThreads, 0, stream, both));

    both.blocksOfA = both.threadsOfRow[0] ? 0 : both.a.squares;
    const unsigned splitting = both.blocksOfA + (both.threadsOfRow[1] ? 0 : both.b.squares);
    return splitting ? ambiLaunch<splitSquares>(splitting, packingThreads, 0, stream, both) : ambiSuccess;
}
