// Masks of 32 bits, and lanes that rely on running in step.
#include <cstdint>

#define FULL_MASK 0xFFFFFFFFu // finds full-mask
constexpr auto everyone = ~0u; // finds full-mask
typedef unsigned int Bits;
struct Result { unsigned votes; unsigned long long wide; };

__device__ int fullMasks(int v) {
    v += __shfl_sync(FULL_MASK, v, 0) + __shfl_sync(everyone, v, 1);
    v += __shfl_sync(0xffffffff, v, 2);    // finds full-mask
    v += __shfl_sync(0xffffffffULL, v, 3); // finds full-mask
    v += __any_sync(uint32_t(-1), v);      // finds full-mask
    __syncwarp(UINT_MAX);                  // finds full-mask
    return v + __shfl_sync(0x3, v, 1);
}

__device__ int narrow(int v, Result *out, uint32_t *words) {
    const auto all = __activemask();
    unsigned a = __ballot_sync(all, v);                  // finds ballot-width
    int b, c = __ballot_sync(all, v) & a;                // finds ballot-width
    b = __ballot_sync(all, v > 1);                       // finds ballot-width
    const Bits d{__activemask()};                        // finds ballot-width
    std::uint32_t e = ~(__ballot_sync(all, v) | all);    // finds ballot-width
    out->votes = __ballot_sync(all, v);                  // finds ballot-width
    out->wide = __ballot_sync(all, v);
    words[0] = __ballot_sync(all, v);                    // finds ballot-width
    v += __popc(__ballot_sync(all, v));                  // finds ballot-width
    v += __ffs(all);                                     // finds ballot-width
    out->wide = (unsigned)__ballot_sync(all, v);         // finds ballot-width
    out->wide = static_cast<uint32_t>(all);              // finds ballot-width
    if (__ballot_sync(all, v) == 0xffffffff) return 0;   // finds full-mask
    const unsigned long long wide = __ballot_sync(all, v > 0);
    v += __popc(wide & all); // finds ballot-width
    return v + b + c + d + e;
}

__device__ unsigned returned(int v) { return __ballot_sync(__activemask(), v); } // finds ballot-width

__device__ int given(unsigned mask, // finds ballot-width
                     int v) {
    return __shfl_sync(mask, v, 0);
}

__device__ int shifts(int v) {
    const int lane = threadIdx.x % warpSize;
    const auto votes = __ballot_sync(__activemask(), v);
    v += __popcll(votes & ((1 << lane) - 1));   // finds lane-shift
    v += __popcll(votes & 1u << threadIdx.x);   // finds lane-shift
    v += __popcll(votes & 0xffffffff << lane);  // finds lane-shift
    return v + (1 << v);
}

__device__ unsigned laneBit(int laneId) { return 1U << laneId; } // finds lane-shift

__device__ void lastWarp(volatile float *data, int tid) { // finds warp-synchronous
    data[tid] += data[tid + 32]; // finds warp-synchronous
    data[tid] += data[tid + 16];
    data[tid] += data[tid + 8];
}

__global__ void looped(float *out) {
    __shared__ float sums[64];
    volatile float *view = sums; // finds warp-synchronous
    for (int step = warpSize / 2; step > 0; step >>= 1)
        if (threadIdx.x < step) view[threadIdx.x] = view[threadIdx.x] + view[threadIdx.x + step]; // finds warp-synchronous
    __syncthreads();
    sums[threadIdx.x] += sums[threadIdx.x + 2]; // finds warp-synchronous
    sums[threadIdx.x] += sums[threadIdx.x + 1];
    *out = sums[0];
}

__device__ float throughATemporary(volatile float *data, float sum) { // finds warp-synchronous
    data[threadIdx.x] = sum;
    sum += data[threadIdx.x ^ 1]; // finds warp-synchronous
    return sum;
}

__device__ void throughAPointer(float *data) {
    volatile float *own = data + threadIdx.x; // finds warp-synchronous
    own[0] += own[2];                         // finds warp-synchronous
    own[0] += own[1];
}
