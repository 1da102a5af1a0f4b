// Host code takes the host's side of #ifdef __CUDA_ARCH__, and kernels the device's, by whatever way they come to it.
// It needs relocatable device code, and has the overloads that clang allows.
#include <algorithm>
#include <cstring>
#include <string>

#include "../../dialect/programs/check.h"
#include "elsewhere.h"
#include "shared.h"

// Initialisers of the host's run once.
static int constructed;
struct Counted {
    std::string text = "long enough to be on the heap";
    Counted() { constructed++; }
};
static Counted plain, early __attribute__((init_priority(200)));
template <class> Counted instance;
__attribute__((constructor)) static void countToo() { constructed++; }

constexpr int constantSide = THIS_SIDE;
template <int SIDE = THIS_SIDE> struct Tag { static constexpr int side = SIDE; };

__host__ int overloaded(int) { return ON_HOST; }
__device__ int overloaded(int value) {
#pragma unroll
    for (int i = 0; i < 2; i++) value += i;
    return value > 0 ? ON_DEVICE : 0;
}
template <class T> __device__ T overloadedTemplate(T) { return ON_DEVICE; }
template <class T> T overloadedTemplate(T) { return ON_HOST; }

struct Twins {
    int side;
    __host__ Twins() : side(ON_HOST) {}
    __device__ Twins() : side(ON_DEVICE) {}
    __host__ int operator()() const { return ON_HOST; }
    __device__ int operator()() const { return ON_DEVICE; }
    __host__ int outside(const char *name) const;
    __device__ int outside(const char *name) const;
    __device__ int markedOnce() const;
};
__host__ int Twins::outside(const char *) const { return ON_HOST; }
__device__ int Twins::outside(const char *) const { return ON_DEVICE; }
int Twins::markedOnce() const { return THIS_SIDE; }

__host__ __device__ int countCalls() {
    static int calls;
    return ++calls;
}

enum { WAYS = 12 };

__host__ __device__ void askEveryWay(int *out) {
    const Shape shape, *volatile pointer = &shape;
    const int one[] = {0};
    const int sides[WAYS] = {inlineSide(),
                             throughTemplate<int>(),
                             constantSide,
                             Tag<>::side,
                             pointer->side(),
                             overloaded(1),
                             overloadedTemplate(1),
                             Twins().side,
                             Twins()(),
                             Twins().outside(""),
                             externalSide(0.5, Built(), 0, 0, 0, 0, 0, 7),
                             std::any_of(one, one + 1, [](int) { return THIS_SIDE == ON_HOST; }) ? ON_HOST : ON_DEVICE};
    memcpy(out, sides, sizeof sides);
}

__global__ void everyWay(int *out) { askEveryWay(out); }

// Variables of every linkage are the same for both sides.
__device__ int global = 1;
static __constant__ int local[2];
static __managed__ int counter;
namespace {
__device__ int (*chosen)() = inlineSide;
__global__ void unnamed(int *out, int added = THIS_SIDE) { *out = global + local[1] + counter++ + chosen() + added; }
} // namespace
template <class T> __constant__ T typed;
static __global__ void readTyped(int *out) { *out = typed<int> + countCalls() + Twins().markedOnce(); }

// The host computes these as it starts, and never reads them.
static const int computed = atoi("3"), listed[] = {atoi("4"), 0};
namespace {
const int braced{atoi("5")};
}
__global__ void readComputed(int *out) { *out = computed + listed[threadIdx.x] + braced; }

template <class F> __global__ void apply(int *out, F f) { *out = f(); }

#ifndef __CUDA_ARCH__
__global__ void onlyForHost() {}
#endif

int main() {
    int *out, onHost[WAYS];
    cudaMallocManaged(&out, sizeof onHost);
    const auto result = [&](int i = 0) { return cudaDeviceSynchronize() == cudaSuccess ? out[i] : -1; };
    EXPECT(instance<int>.text.empty() ? 0 : constructed, 4);

    askEveryWay(onHost);
    everyWay<<<1, 1>>>(out);
    for (int i = 0; i < WAYS; i++) EXPECT(100 * i + 10 * onHost[i] + result(i), 100 * i + 10 * ON_HOST + ON_DEVICE);

    const int values[] = {10, 20};
    CHECK(cudaMemcpyToSymbol(global, values, sizeof(int)));
    CHECK(cudaMemcpyToSymbol(local, values, sizeof values));
    counter = 100;
    unnamed<<<1, 1>>>(out);
    EXPECT(result(), 130 + ON_DEVICE + ON_HOST);
    EXPECT(counter, 101);
    CHECK(cudaMemcpyToSymbol(typed<int>, values, sizeof(int)));
    EXPECT(countCalls(), 1);
    void *arguments[] = {&out};
    CHECK(cudaLaunchKernel((void *)readTyped, 1, 1, arguments));
    EXPECT(result(), 11 + ON_DEVICE);

    const int offset = 10;
    apply<<<1, 1>>>(out, [=] __device__() { return offset + inlineSide(); });
    EXPECT(result(), 10 + ON_DEVICE);
    const auto both = [=] __host__ __device__() { return 2 * offset + THIS_SIDE; };
    apply<<<1, 1>>>(out, both);
    EXPECT(result(), 20 + ON_DEVICE);
    EXPECT(both(), 20 + ON_HOST);

    cudaFuncAttributes attributes;
    CHECK(cudaFuncGetAttributes(&attributes, inBothFiles<64>));
    EXPECT(attributes.sharedSizeBytes, 32);
    EXPECT(attributes.maxThreadsPerBlock, 64);
    launchInOtherFile(out);
    EXPECT(result(), ON_DEVICE);

    fromFileThatCannotTell<<<1, 1>>>(out);
    for (int i = 0; i < 8; i++) EXPECT(10 * i + result(i), 10 * i + ON_DEVICE);
    const Derived derived, *volatile onTheHost = &derived;
    EXPECT(onTheHost->side(), ON_HOST);

    countInBranches<<<1, 32>>>(out);
    EXPECT(result(), 832);
    readComputed<<<1, 1>>>(out);
    EXPECT(result(), 3 + 4 + 5);

#ifndef __CUDA_ARCH__
    onlyForHost<<<1, 1>>>();
    EXPECT(cudaGetLastError(), cudaErrorInvalidDeviceFunction);
#endif
    cudaFree(out);
    puts("ok");
}
