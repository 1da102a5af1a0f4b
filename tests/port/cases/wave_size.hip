// Each marked line assumes a wave size, and no other line does.
#include <hip/hip_runtime.h>

#define WARP_SIZE 32             // finds wave-size
#define HALF_WARP (WARP_SIZE / 2)
#define LANE (threadIdx.x & 0x1f) // finds wave-size
#define WAVE_SUM(v) for (int o = 32; o; o >>= 1) v += __shfl_xor(v, o) // finds wave-size
constexpr unsigned kWavefrontSize = 0x40; // finds wave-size
enum { LOG2_WARP_SIZE = 5, OTHER = 7 };   // finds wave-size
const int WIDTH = 32;

__device__ int waveNumber() { return threadIdx.x >> 6; } // finds wave-size

template <class T> __device__ T waveSum(T v) {
    for (int step = warpSize / 2; step > 0; step /= 2) v += __shfl_down(v, step);
    return v;
}

__global__ void indices(float *out, int n) {
    const int tid = blockIdx.x * blockDim.x + threadIdx.x;
    int a = threadIdx.x % 32;        // finds wave-size
    int b = tid / 64;                // finds wave-size
    int c = (int)hipThreadIdx_x & 63; // finds wave-size legacy-name
    int d = (threadIdx.y * blockDim.x + threadIdx.x) >> 5; // finds wave-size
    int e = tid & ~31;               // finds wave-size
    int f = (blockDim.x + 31) / 32;  // finds wave-size
    int g = tid % WIDTH;             // finds wave-size
    int h = n / 32;
    float sum = 0;
    for (int i = a; i < n; i += 32) sum += out[i]; // finds wave-size
    if (tid < 32) sum = waveSum(sum);              // finds wave-size
    if (a == 31) out[b + c + d + e + f + g + h] = sum; // finds wave-size
}

__global__ void named(float *out) {
    out[threadIdx.x / kWavefrontSize + waveNumber()] = waveSum(out[LANE + (threadIdx.x >> LOG2_WARP_SIZE)]);
}

__device__ float loops(float v) {
#pragma unroll
    for (int offset = 16; offset > 0; offset >>= 1) v += __shfl_down(v, offset); // finds wave-size
    for (unsigned mask = 32; mask >= 1; mask /= 2) { // finds wave-size
        v += __shfl_xor(v, mask);
    }
    for (int d = 1; d < 32; d *= 2) v += __shfl_up(v, d);  // finds wave-size
    for (int d = 1; d <= 16; d <<= 1) v += __shfl_up(v, d); // finds wave-size
    for (int i = 0; i < 5; i++) v += __shfl_xor(v, 1 << i); // finds wave-size
    for (int from = 0; from < 64; ++from) v += __shfl(v, from); // finds wave-size
    for (int offset = HALF_WARP; offset; offset /= 2) v += __shfl_down(v, offset);
    int left = 16; // finds wave-size
    while (left) {
        v += __shfl_down(v, left, warpSize);
        left /= 2;
    }
    return __shfl(v, 31); // finds wave-size
}

__device__ float unrolled32(float v) {
    v += __shfl_xor(v, 16); // finds wave-size
    v += __shfl_xor(v, 8);
    v += __shfl_xor(v, 4);
    return v;
}

__device__ float unrolled64(float v) {
    v += __shfl_down(v, 32); // finds wave-size
    v += __shfl_down(v, 16);
    v += __shfl_down(v, 8);
    return __shfl(v, 0, 64); // finds wave-size
}

__global__ void ballotWords(unsigned long long *words, const int *in) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    words[i / 64] = __ballot(in[i]); // finds wave-size
}

__device__ int votes(int v) {
    const unsigned long long mask = __ballot(v > 0);
    for (int bit = 0; bit < 32; bit++) v += mask >> bit & 1; // finds wave-size
    return __popcll(mask) == 64 ? v : 0;                     // finds wave-size
}

__global__ void leaderNamedAsAColumn(float *out) {
    const int col = threadIdx.x % 32; // finds wave-size
    const float sum = waveSum(out[col]);
    if (col == 0) atomicAdd(out, sum);
}

__global__ void mixesSizes(int *out) { out[threadIdx.x / 32] = threadIdx.x % warpSize; } // finds wave-size

__global__ void waitsForTheWave(int *out) {
    out[threadIdx.x % 32] = out[threadIdx.x / 32];
    __syncwarp();
    out[0] = out[threadIdx.x / 64]; // finds wave-size
}

#ifdef __HIP_PLATFORM_AMD__
#define WAVE_SIZE 64 // finds wave-size
#else
#define WAVE_SIZE 32
#endif

struct Reducer {
    __device__ float first(float v) const { return threadIdx.x % WAVE_SIZE ? 0 : later(v); }
    __device__ float later(float v) const { return waveSum(v); }
};

__global__ void silenced(float *out) {
    out[threadIdx.x % 32] = waveSum(1.0f); // ambi-port: ignore wave-size
    /* ambi-port: ignore lane-shift, wave-size (NVIDIA only) */
    out[threadIdx.x / 32] = 0;
    out[threadIdx.x & 31] = 0; // ambi-port: ignore
    out[threadIdx.x >> 5] = 0; // ambi-port: ignore full-mask; finds wave-size
}
