/* What programs do that nvcc lets pass: its headers beside the C++ library's, names that ambi might take, and the many
 * ways to declare a kernel. */
#include <cuda.h>
#include <device_launch_parameters.h>

#include <algorithm>
#include <atomic>
#include <complex>
#include <functional>
#include <memory>
#include <thread>
#include <vector>

#include "check.h"

using namespace std;

#if !defined(__CUDACC__) || defined(__HIPCC__) || defined(__HIP_PLATFORM_AMD__) || CUDA_VERSION < 12000
#error "CUDA source sees CUDA"
#endif

struct Shape {
    int sides;
    __host__ __device__ int corners() const { return sides; }
    template <int n> friend __global__ void peek(Shape shape, int *to);
};

template <int n> __global__ void peek(Shape shape, int *to) { *to += n * shape.corners(); }
template __global__ void peek<2>(Shape, int *);

template <class T> __global__ void special(T *) {}
template <> __global__ void special<int>(int *to) { *to += 10; }

namespace {
template <class T, typename std::enable_if<(sizeof(T) > 2), int>::type = 0>
static __global__ __launch_bounds__(32) void rows(T grid[][2], const size_t row) {
    static __shared__ struct { T first, second; } pair;
    __shared__ volatile T one, many[2][2], *pointer;
    pair.first = grid[row][0], one = 100, many[1][1] = 0, pointer = &one;
    grid[row][0] = pair.first + *pointer + many[1][1];
}
} // namespace

extern "C" {
__global__ void byReference(int &to, [[maybe_unused]] float) { to += 1000; }
}

static __device__ __forceinline__ float clampTo(float x, float half) { return max(min(x, half), -half); }

__managed__ float clamped;
__global__ void library(void) {
    const dim3 at = threadIdx;
    int *own = (int *)malloc(sizeof(int));
    memset(own, 0, sizeof(int));
    clamped = clampTo(std::max(3.0f, std::sqrt(4.0f)), 2.5f) + (float)(at.x + (unsigned)*own + (unsigned)abs(-1)) +
              (float)isnan(1.0f);
    free(own);
}

/* Both point to one word. */
__global__ void pun(int *word, short *half) {
    *word = 0;
    *half = 7;
    *word += 1;
}

__constant__ int taps[2];

/* In C++, only a symbol's first three arguments are needed. */
static void copySymbolBriefly() {
    const int given[2] = {3, 4};
    int taken[2] = {};
    CHECK(cudaMemcpyToSymbolAsync(taps, given, sizeof given));
    CHECK(cudaMemcpyFromSymbolAsync(taken, taps, sizeof taken));
    SYNC();
    EXPECT(taken[0] * 10 + taken[1], 34);
}

int main() {
    int *v = managed<int>(2);
    peek<2><<<1, 1>>>(Shape{3}, v);
    special<<<1, 1>>>(v);
    rows<<<1, 1>>>((int(*)[2])v, 0);
    byReference<<<1, 1>>>(*v, 0);
    thread([] { library<<<1, 1>>>(); }).join();
    SYNC();
    EXPECT(*v, 1116);
    EXPECT(clamped, 3.5);
#if defined(AMBI_BACKEND_CPU) || defined(AMBI_BACKEND_HIP) /* nvcc promises nothing */
    pun<<<1, 1>>>(v, (short *)v);
    SYNC();
    EXPECT(*v, 8);
#endif
    EXPECT(abs(*make_shared<complex<double>>(3, 4)), 5);
    copySymbolBriefly();
    puts("ok");
}
