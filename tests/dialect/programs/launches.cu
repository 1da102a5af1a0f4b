/* Launches as people write them. The file includes no runtime header. */
#include "check.h"

namespace outer::inner {
template <class T, int factor, class = void> __global__ void scale(T *value) { *value *= factor; }
} // namespace outer::inner

template <class T> struct Box { T value; };
template <class T> int operator<<(Box<T> box, int bits) { return box.value << bits; }
template <int n> constexpr int one = 1;

__device__ int calls;
__constant__ int table[3] = {5, 6, 7};

__global__ void count() { calls++; }
__global__ void add(int *sum, int amount = 1) { *sum += amount; }
__global__ void overloaded(int *to) { *to = 1; }
__global__ void overloaded(float *to) { *to = 2; }
__global__ void sum(int *sum, Box<Box<int>> box, const int *absent) { *sum = box.value.value + (absent == nullptr); }
extern "C" __global__ void __launch_bounds__(64, 2) ownCopy(int *to, const __grid_constant__ Box<int> box, int mine) {
    mine += (int)threadIdx.x;
    __syncthreads();
    atomicAdd(to, mine + box.value + table[1]);
}
template <class F, class... A> __global__ void apply(F f, A... arguments) { f(arguments...); }

static __device__ int negated(int x) { return -x; }
template <int (*operation)(int), class T, unsigned step = (1 > 0)> __global__ void map(T *value) {
    *value = operation(*value) + step;
}

static void launchByAddress(int *v) {
    void *arguments[] = {&v};
    cudaFuncAttributes attributes;
    CHECK(cudaLaunchKernel((const void *)static_cast<void (*)(int *)>(overloaded), 1, 1, arguments, 0, 0));
    CHECK(cudaLaunchKernel((const void *)map<negated, int, 5>, 1, 1, arguments, 0, 0));
    SYNC();
    EXPECT(*v, 4);
    CHECK(cudaFuncGetAttributes(&attributes, map<negated, int, 5>));
    EXPECT(attributes.ptxVersion * 10, __CUDA_ARCH_LIST__);
}

extern __shared__ int everywhere[];
template <class T> __global__ void reverse(T *values) {
    extern __shared__ __align__(16) unsigned char bytes[];
    ((T *)bytes)[threadIdx.x] = values[threadIdx.x];
    __syncthreads();
    values[threadIdx.x] = everywhere[blockDim.x - 1 - threadIdx.x];
}

static __device__ __noinline__ int addressKinds(const int *global) {
    __shared__ int shared;
    return (int)(__isShared(&shared) + 2 * __isShared(global) + 4 * __isGlobal(global));
}
__global__ void classify(int *kinds) {
    __nanosleep(1);
    *kinds = addressKinds(kinds);
}

#define LAUNCH(kernel, ...) kernel<<<1, 1>>>(__VA_ARGS__)

// clang-format off
static void launchEachWay(int *v) {
    *v = 1;
    outer::inner::scale<int, 2><<<1, 1>>>(v);
    ::outer::inner::scale<int, (5 > 4) + 2> << < dim3(1),
        one<one<3>>>>>(
        v);
    SYNC();
    EXPECT(*v, 6);

    void (*pointers[])(int *, int) = {add};
    int next = 0;
    pointers[next++]<<<1, 1>>>(v, 10);
    if (next == 1) (*pointers[0])<<<1, 1, 0, 0>>>(v, 100);
    else add<<<1, 1>>>(v, 5000);
    next == 1 ? add<<<1, 1>>>(v) : add<<<1, 1>>>(v, 5000);
    LAUNCH(add, v, 1000L);
    SYNC();
    EXPECT(*v, 1117);
    EXPECT(operator<<<int>(Box<int>{3}, 1), 6);
    EXPECT(sizeof "k<<<1, 1>>>()" + sizeof R"x(")k<<<)x", 21); // k<<<
}
// clang-format on

int main() {
    int *v = managed<int>(64), got = 0;
    launchEachWay(v);
    launchByAddress(v);

    overloaded<<<1, 1>>>(v);
    overloaded<<<1, 1>>>((float *)v + 1);
    sum<<<1, 1>>>(v + 2, {{41}}, NULL);
    ownCopy<<<1, 4>>>(v + 3, {100}, 10);
    apply<<<1, 1>>>([=] __device__(int a, int b) { v[4] = a * b; }, 6, 7);
    classify<<<1, 1>>>(v + 5);
    SYNC();
    EXPECT(v[0] + ((float *)v)[1], 3);
    EXPECT(v[2], 42);
    EXPECT(v[3], 4 * 116 + 6);
    EXPECT(v[4], 42);
    EXPECT(v[5], 5);

    for (int i = 0; i < 64; i++) v[i] = i;
    void *arguments[] = {&v};
    CHECK(cudaLaunchKernel((const void *)reverse<int>, 1, 64, arguments, 64 * sizeof(int), 0));
    CHECK(cudaLaunchKernel(outer::inner::scale<int, 2>, 1, 1, arguments));
    CHECK(cudaLaunchKernel((const void *)count, 1, 1, nullptr, 0, cudaStreamPerThread));
    count<<<1, 1>>>();
    CHECK(cudaThreadSynchronize());
    CHECK(cudaMemcpyFromSymbol(&got, calls, sizeof got));
    EXPECT(v[0] + v[63], 126);
    EXPECT(got, 2);

    count<<<1, 2048>>>();
    EXPECT(cudaGetLastError() != cudaSuccess, true);

    struct cudaDeviceProp properties;
    CHECK(cudaGetDeviceProperties(&properties, 0));
    EXPECT(properties.warpSize, 32);
    EXPECT(properties.clockRate > 0 && properties.computeMode == cudaComputeModeDefault, true);
    EXPECT(strcmp(cudaGetErrorName(cudaErrorInvalidValue), "cudaErrorInvalidValue"), 0);
    puts("ok");
}
