// Nothing here assumes a wave size, for all its 32s and 64s.
#include <hip/hip_runtime.h>
#include <stdint.h>

#define TILE 32
#define BLOCK_SIZE 64
#define WARP_SIZE 32 // only ever a shuffle's width
constexpr int BITS_PER_WORD = 32;

__device__ float waveSum(float v) {
    for (int step = warpSize / 2; step > 0; step >>= 1) v += __shfl_down(v, step);
    return v;
}

__global__ void transpose(float *out, const float *in, int n) {
    __shared__ float tile[32][33];
    const int x = threadIdx.x % 32, y = threadIdx.x / 32;
    tile[y][x] = in[(blockIdx.y * 32 + y) * n + blockIdx.x * 32 + x];
    __syncthreads();
    out[(blockIdx.x * 32 + y) * n + blockIdx.y * 32 + x] = tile[x][y];
}

__global__ void tilesBesideAWave(float *out, const float *in) {
    __shared__ float tile[TILE][TILE + 1], partial[32];
    const int col = threadIdx.x % 32, row = threadIdx.x / 32;
    tile[threadIdx.x / TILE][threadIdx.x % TILE] = in[blockIdx.x * BLOCK_SIZE + threadIdx.x];
    __syncthreads();
    float sum = 0;
    for (int k = 0; k < 32; k++) sum += tile[row][k] * tile[k][col];
    sum = waveSum(sum);
    if (threadIdx.x % warpSize == 0) partial[threadIdx.x / warpSize] = sum;
    __syncthreads();
    if (threadIdx.x < 32) out[threadIdx.x] = partial[threadIdx.x];
}

__global__ void bitsBesideAWave(float *out, const uint32_t *bits, uint64_t key) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    const bool isSet = bits[i >> 5] >> (i & 31) & 1, isAlso = bits[i / BITS_PER_WORD] & 1u << i % BITS_PER_WORD;
    const int word = i / 32, bit = i % 32;
    const uint32_t high = key >> 32, low = key & 0xffffffff, zeros = 32 - __clz(bits[word]), flag = 1u << bit;
    out[i] = waveSum(isSet + isAlso + high + low + zeros + flag + bits[i] % 32);
}

__device__ float segments(float v) {
    const int lane = threadIdx.x % 32;
    for (int step = 16; step > 0; step /= 2) v += __shfl_down(v, step, 32);
    for (int step = WARP_SIZE / 2; step > 0; step /= 2) v += __shfl_xor(v, step, WARP_SIZE);
    return lane == 31 ? __shfl(v, 31, 32) : v;
}

__device__ float neighbours(float v) {
    for (int step = 8; step > 0; step /= 2) v += __shfl_xor(v, step);
    return v + __shfl_xor(v, 16) + __shfl(v, 0) + __shfl(v, warpSize - 1);
}

__device__ float guarded(float v) {
    if (warpSize == 64) v += __shfl_xor(v, 32);
    v += __shfl_xor(v, 16);
    v += __shfl_xor(v, 8);
    const int shift = warpSize == 64 ? 6 : 5;
    if (warpSize > 32) {
        v += threadIdx.x % 64 + (threadIdx.x >> shift);
    } else {
        const unsigned votes = __ballot(v > 0);
        v += threadIdx.x % 32 + __popc(votes);
    }
    return v;
}

template <int WaveSize> __device__ float chosenByCaller(float v) {
    if constexpr (WaveSize == 64) v += __shfl_down(v, 32);
    for (int step = 16; step; step /= 2) v += __shfl_down(v, step);
    return v;
}

__device__ float asserted(float v) {
    static_assert(warpSize == 32, "RDNA only");
    for (int step = 16; step; step /= 2) v += __shfl_down(v, step);
    return v;
}

#if defined(__GFX9__)
constexpr int waveLanes = 64;
typedef uint64_t Mask;
#else
constexpr int waveLanes = 32;
typedef uint32_t Mask;
#endif

__device__ int perArchitecture(bool vote) {
    const Mask votes = __ballot(vote);
    return __popcll(votes) + threadIdx.x % waveLanes;
}

__device__ int wideMasks(bool vote) {
    const int lane = threadIdx.x % warpSize;
    const unsigned long long votes = __ballot(vote), below = (1ULL << lane) - 1;
    const auto same = __ballot_sync(~0ULL, vote);
    const int count = __popcll(votes & below), any = __ballot(vote) != 0, first = __ffsll(same), mine = votes >> lane & 1;
    return count + any + first + mine + (votes & (uint64_t)1 << lane ? 1 : 0);
}

#ifdef __HIP_PLATFORM_NVIDIA__
__device__ int onlyOnNvidia(int v) { return __popc(__ballot_sync(0xffffffff, v)) + threadIdx.x % 32; }
#endif

#if 0
__device__ int dead(int v) { return __shfl(v, 31) + threadIdx.x % 32; }
#endif

__global__ void treeWithBarriers(volatile float *shared) {
    const int t = threadIdx.x;
    for (int step = 32; step > 0; step /= 2) {
        if (t < step) shared[t] += shared[t + step];
        __syncthreads();
    }
    shared[t] += shared[t + 2];
    __syncwarp();
    shared[t] += shared[t + 1];
}

int main() {
    const char *text = "threadIdx.x % 32, __shfl_sync(0xffffffff, v, 31)"; // __ballot(threadIdx.x & 31)
    const int hipCount = 64, texture = 32;
    transpose<<<dim3(hipCount / 32, texture / 32), 32 * 32>>>(nullptr, nullptr, 64);
    return hipGetLastError() != hipSuccess && text;
}
