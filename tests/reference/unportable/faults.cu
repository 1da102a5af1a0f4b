/* Forms that hang, trap or race on a card, so only the CPU's checker runs them. The argument names one. */
#include "../../dialect/programs/check.h"

__global__ void fullMask(int *values) {
    int value = values[threadIdx.x];
    // [full-mask] Goes wrong on 64 lanes, once it compiles: lanes 32 to 63 are not in their own mask
    value = __shfl_sync(0xffffffff, value, 0);
    // [end]
    values[threadIdx.x] = value;
}

__global__ void lockstep(int *values) {
    int value = values[threadIdx.x];
    // [warp-synchronous] Goes wrong: nothing says that the neighbour has written
    __shared__ volatile int slots[64];
    slots[threadIdx.x] = value;
    value += slots[threadIdx.x ^ 1];
    // [end]
    values[threadIdx.x] = value;
}

__global__ void lockEachLane(int *values) {
    int *lock = values, *count = values + 1;
    // [spin-lock] Hangs on AMD: the winner waits at the loop's end for the lanes that it has locked out
    while (atomicCAS(lock, 0, 1) != 0) {}
    __threadfence();
    *count += 1;
    __threadfence();
    atomicExch(lock, 0);
    // [end]
}

__global__ void skipBarrier(int *values) {
    __shared__ int tile[64];
    const unsigned count = 40;
    // [divergent-barrier] Goes wrong: the other threads skip this barrier, and meet these at the next
    if (threadIdx.x < count) {
        tile[threadIdx.x] = values[threadIdx.x];
        __syncthreads();
    }
    // [end]
    __syncthreads();
    if (threadIdx.x == 0) values[0] = tile[1];
}

__global__ void unfenced(int *values) {
    unsigned *done = (unsigned *)values;
    int *total = values + 1, *parts = values + 2;
    const int part = 1;
    // [missing-fence] Goes wrong, rarely: with either fence missing, the last block may read an old part
    parts[blockIdx.x] = part;
    if (atomicAdd(done, 1) == gridDim.x - 1)
        for (unsigned i = 0; i < gridDim.x; i++) *total += parts[i];
    // [end]
}

__global__ void clear(char *bytes, size_t count) {
    const size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) bytes[i] = 0;
}

static void clearAll(char *bytes, size_t count) {
    // [grid-size] Fails on AMD once count nears 2^32
    clear<<<(count + 255) / 256, 256>>>(bytes, count);
    // [end]
}

int main(int, char **arguments) {
    const auto chosen = [&](const char *name) { return strcmp(arguments[1], name) == 0; };
    int *values = managed<int>(64);
    if (chosen("full-mask")) fullMask<<<1, 64>>>(values);
    if (chosen("warp-synchronous")) lockstep<<<1, 64>>>(values);
    if (chosen("spin-lock")) lockEachLane<<<1, 64>>>(values);
    if (chosen("divergent-barrier")) skipBarrier<<<1, 64>>>(values);
    if (chosen("missing-fence")) unfenced<<<4, 1>>>(values);
    if (chosen("grid-size")) clearAll(nullptr, (size_t)1 << 32);
    if (cudaGetLastError() != cudaSuccess || cudaDeviceSynchronize() != cudaSuccess)
        return puts(ambiGetErrorDetail()), 1;
    puts("ok");
}
