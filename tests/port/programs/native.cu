// CUDA source that becomes native. Its warps must stay 32 lanes wide on a wave of 64.
#include <cuda_fp16.h>
#include <cuda_runtime.h>
#include <stdio.h>

#define FULL 0xffffffff
#define CHECK(call) assert((call) == cudaSuccess)

const int N = 96;
struct Result {
    int sum, first, any, low, mirrored, active;
    unsigned votes;
};

template <class T> __device__ T warpSum(T v) {
    for (int step = warpSize / 2; step > 0; step /= 2) v += __shfl_xor_sync(FULL, v, step);
    return v;
}

template <int scale> __global__ void __launch_bounds__(N, 2) probe(Result *out, const int *unused) {
    extern __shared__ int lanes[];
    const int t = threadIdx.x, lane = t % warpSize;
    out[t].active = __popc(__activemask());
    out[t].sum = warpSum(t) * scale;
    out[t].first = __shfl_sync(-1, __shfl_up_sync(0xffffffff, t, 1), 1);
    out[t].any = __any_sync(FULL, t == 40);
    out[t].votes = ~__ballot_sync(FULL, t % 3);
    const unsigned lowHalf = __ballot_sync(FULL, lane < 16);
    out[t].low = lane < 16 ? __shfl_down_sync(lowHalf, t, 1, 16) : 0;
    lanes[t] = t;
    __syncwarp();
    out[t].mirrored = lanes[t ^ 31] + (int)__half2float(half(unused ? 1.0f : 0.0f));
}

int main() {
    Result *out;
    CHECK(cudaMallocManaged(&out, N * sizeof *out));
    memset(out, 0, N * sizeof *out);
    probe<2><<<1, N, N * sizeof(int)>>>(out, 0);
    CHECK(cudaThreadSynchronize());
    for (int t = 0; t < N; t++) {
        const int first = t & ~31;
        unsigned votes = 0;
        for (int lane = 0; lane < 32; lane++) votes |= unsigned((first + lane) % 3 == 0) << lane;
        const Result wanted = {64 * first + 992, first, first == 32, t % 32 < 16 ? t + (t % 16 < 15) : 0,
                               t ^ 31,           32,    votes};
        assert(memcmp(&out[t], &wanted, sizeof wanted) == 0);
    }
    puts("ok");
}
