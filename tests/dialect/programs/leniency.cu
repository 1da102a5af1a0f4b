/* What nvcc accepts, and clang by itself does not. */
#include <cuda_runtime.h>

#include "check.h"

struct Packet;
static __device__ int rank(long) { return 1; }
template <int scale> __device__ int weigh(const Packet *packet, const Packet &same) {
    return scale * packet->length + same.length + rank(0);
}
[[maybe_unused]] static __device__ int rank(int) { return 100; } /* comes too late for weigh */
struct Packet {
    int length;
};

template <class T> struct Pair {
    T sum, count;
    __host__ __device__ Pair() : sum(0), count(0) {}
    __host__ __device__ Pair(T value) : sum(value), count(1) {}
};

template <class T> __device__ T swapped(T value) {
    static __shared__ Pair<T> pairs[64], first;
    const auto put = [=] { pairs[threadIdx.x] = Pair<T>(value); }; /* in shared memory, and not in a copy */
    put();
    if (threadIdx.x == 0) first = Pair<T>(7);
    __syncthreads();
    return pairs[threadIdx.x ^ 1].sum + first.sum;
}

/* Nothing uses the functions that name what does not exist, and the host's pass does not see them. */
template <int width> struct Counter {
    static __device__ int used() { return width; }
#ifdef __CUDA_ARCH__
    static __device__ int unused() { return misspelt + 1; }
    __device__ int alsoUnused();
#endif
};
#ifdef __CUDA_ARCH__
template <int width> __device__ int Counter<width>::alsoUnused() {
#pragma unroll
    for (int i = 0; i < width; i++) neverDeclared += i;
    return width;
}
#endif

/* Each side has a class of its own, and the host's is not for kernels. */
#ifdef __CUDA_ARCH__
struct Context {
    __device__ int side() const { return 1; }
};
#else
struct Context {
    int side() const { return 0; }
};
#endif
__device__ int sideOfKernel() { return Context().side(); }

__global__ void lenient(int *failed) {
    REQUIRE(sideOfKernel() == 1 && Context().side() == 1);
    REQUIRE(Counter<5>::used() == 5);
    const Packet packet = {7};
    REQUIRE(weigh<3>(&packet, packet) == 29);
    REQUIRE(swapped<int>(threadIdx.x) == (threadIdx.x ^ 1) + 7);
    REQUIRE(swapped<float>(threadIdx.x) == (threadIdx.x ^ 1) + 7);
    __shared__ __align__(64) Pair<short> sum;
    if (threadIdx.x == 0) sum.sum = 3;
    __syncthreads();
    REQUIRE(sum.sum == 3 && (size_t)&sum % 64 == 0);
}

int main() {
    runRequirements(lenient, 64);
    puts("ok");
}
