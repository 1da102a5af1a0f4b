/* A bias's gradient: each row's sum over k, in a fixed order. */
#include "scales.h"

namespace ambi::gemm {

/* Narrow blocks, so that a few hundred rows still spread over many units. */
constexpr int summingThreads = 512, rowsOfBlock = 8, sharers = summingThreads / rowsOfBlock;

struct RowSums {
    ambiOperand operand;
    int64_t k;
    ambiMatrix sums;
    ambiDataType type, sumsType;
};

template <class T> AMBI_DEVICE SumOf<T> termOf(const RowSums &job, T element, int64_t row, int64_t k) {
    const SumOf<T> value = widen(element, job.type);
    if constexpr (sizeof(T) > 1) return (void)row, (void)k, value;
    else return multiplyRounded(value, scaleOf(job.operand, (int)blockIdx.y, row, k / AMBI_SCALE_BLOCK));
}

template <class T> static __global__ void __launch_bounds__(summingThreads) sumRows(RowSums job) {
    using Sum = SumOf<T>;
    constexpr int inFlight = 8;
    __shared__ Sum partial[rowsOfBlock][sharers + 1];
    const ambiOperand &operand = job.operand;
    const int thread = (int)threadIdx.x;
    /* Neighbouring threads read neighbouring memory. */
    const int inBlock = operand.contiguousK ? thread / sharers : thread % rowsOfBlock;
    const int share = operand.contiguousK ? thread % sharers : thread / rowsOfBlock;
    const int64_t firstRow = (int64_t)blockIdx.x * rowsOfBlock, row = firstRow + inBlock;
    const int64_t kStride = operand.contiguousK ? 1 : operand.pitch;

    Sum sum = 0;
    for (int64_t k = share; k < job.k && row < operand.rows; k += inFlight * sharers) {
        const T *values = valuesOf<T>(operand, blockIdx.y) + row * (operand.contiguousK ? operand.pitch : 1);
        Sum terms[inFlight];
        AMBI_UNROLL
        for (int i = 0; i < inFlight; i++)
            terms[i] =
                k + i * sharers < job.k ? termOf(job, values[(k + i * sharers) * kStride], row, k + i * sharers) : 0;
        AMBI_UNROLL
        for (const Sum term : terms) sum += term;
    }
    partial[inBlock][share] = sum;
    __syncthreads();
    if (thread >= rowsOfBlock || firstRow + thread >= operand.rows) return;
    sum = 0;
    for (int i = 0; i < sharers; i++) sum += partial[thread][i];
    const int64_t place = blockIdx.y * job.sums.batchStride + firstRow + thread;
    using Narrow = Choose<sizeof(T) == 1, AnyHalf, T>;
    if (job.sumsType == dataTypeOf<Sum>) static_cast<Sum *>(job.sums.values)[place] = sum;
    else static_cast<Narrow *>(job.sums.values)[place] = narrow<Narrow>(sum, job.sumsType);
}

} // namespace ambi::gemm

ambiError_t ambiSumRows(ambiOperand operand, int64_t k, ambiDataType type, ambiMatrix sums, ambiDataType sumsType,
                        int batches, ambiStream_t stream) {
    using namespace ambi::gemm;
    const dim3 grid((unsigned)ambiDivideUp(operand.rows, rowsOfBlock), (unsigned)batches);
    const RowSums job = {operand, k, sums, type, sumsType};
    return withType(type, [&](auto element) {
        using T = typename decltype(element)::Type;
        if constexpr (ambi::isSame<T, int>) return ambiFail(ambiErrorNotSupported, "ambiGemm: ambiI32 has no gradient");
        else return ambiLaunch(sumRows<ambi::Choose<sizeof(T) == 1, AnyByte, T>>, grid, summingThreads, 0, stream, job);
    });
}
