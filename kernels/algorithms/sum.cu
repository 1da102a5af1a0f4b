/* The sum. Each block adds its share, and a second launch of the same kernel adds the blocks' sums. */
#include <ambi/ambi.h>

#include "arrays.h"

constexpr int threads = 256, loads = 8; /* of 16 bytes, which a thread has in flight at once */
constexpr int64_t blockFloats = threads * loads * 4, mostBlocks = 8192;

static __global__ void __launch_bounds__(threads) sumBlocks(const float *values, int64_t count, float *sums) {
    const int64_t thread = (int64_t)blockIdx.x * threads + threadIdx.x, stride = (int64_t)gridDim.x * threads;
    /* Up to three floats lie before the first aligned vector, and up to three after the last. */
    const int64_t head = min(count, (int64_t)(-(uintptr_t)values / 4 % 4)), vectors = (count - head) / 4;
    const int64_t tail = head + vectors * 4;
    float sum = (thread < head ? values[thread] : 0) + (tail + thread < count ? values[tail + thread] : 0);

    for (int64_t first = (int64_t)blockIdx.x * threads * loads + threadIdx.x; first < vectors;
         first += stride * loads) {
        float4 v[loads];
        AMBI_UNROLL
        for (int i = 0; i < loads; i++) {
            const int64_t at = first + (int64_t)i * threads;
            v[i] = at < vectors ? __ldg((const float4 *)(values + head) + at) : make_float4(0, 0, 0, 0);
        }
        AMBI_UNROLL
        for (int i = 0; i < loads; i++) sum += (v[i].x + v[i].y) + (v[i].z + v[i].w);
    }
    sum = ambiBlockReduce(sum);
    if (threadIdx.x == 0) sums[blockIdx.x] = sum;
}

ambiError_t ambiSumF32(const float *values, int64_t count, float *sum, ambiStream_t stream) {
    AMBI_TRY(ambiValidateArray(__func__, {"values", values, 1, count, count}));
    AMBI_TRY(ambiValidateArray(__func__, {"sum", sum, 1, 1, 1}));
    const int64_t blocks = min(count / blockFloats, mostBlocks);
    if (blocks <= 1) return ambiLaunch<sumBlocks>(1, threads, 0, stream, values, count, sum);

    void *sums = nullptr;
    AMBI_TRY(ambiMallocWorkspace(&sums, blocks * sizeof(float), stream));
    ambiError_t status = ambiLaunch<sumBlocks>((unsigned)blocks, threads, 0, stream, values, count, (float *)sums);
    if (status == ambiSuccess) status = ambiLaunch<sumBlocks>(1, threads, 0, stream, (float *)sums, blocks, sum);
    const ambiError_t released = ambiFreeAsync(sums, stream);
    return status == ambiSuccess ? released : status;
}
