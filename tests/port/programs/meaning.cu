// Places where a native call could mean something other than the CUDA that it replaces.
#include <assert.h>
#include <cuda_runtime.h>
#include <stdio.h>
#include <string.h>

const int N = 64;

// It has value semantics, and converts to its pointer at a launch. The kernel must not get a copy's.
struct Array {
    int *values;
    Array() {
        cudaMallocManaged(&values, N * sizeof(int));
        memset(values, 0, N * sizeof(int));
    }
    Array(const Array &other) : Array() { memcpy(values, other.values, N * sizeof(int)); }
    ~Array() { cudaFree(values); }
    operator int *() { return values; }
};

struct Flags {
    int small : 4;
    static const int undefined = 6;
};

__global__ void fill(int *to, int value) { to[blockIdx.x * blockDim.x + threadIdx.x] = value; }

__global__ void vote(int *to, float weight, long long wide) {
    auto any = __any_sync(0xffffffff, 1);
    any += 2;
    *to = __ballot_sync(0xffffffff, weight) | __all_sync(0xffffffff, wide) | any << 4;
}

__global__ void exchange(int *to, int distance) {
    extern __shared__ int tile[];
    const int t = threadIdx.x;
    const auto store = [t](int value) { tile[t] = value; };
    store(__shfl_xor_sync(0xffffffff, t, distance));
    to[t] = tile[t];
}

static int valueAt(const Array &array, int index) {
    cudaDeviceSynchronize();
    return array.values[index];
}

int main() {
    Array array;
    fill<<<1, 1>>>(array, 7);
    assert(valueAt(array, 0) == 7);

    Flags flags = {5};
    fill<<<1, 1>>>(array.values, flags.small);
    assert(valueAt(array, 0) == 5);
    fill<<<1, 1>>>(array.values, Flags::undefined);
    assert(valueAt(array, 0) == 6);

    int blocks = 1;
    fill<<<blocks++, 1>>>(array, blocks);
    assert(valueAt(array, 0) == 2 && valueAt(array, 1) == 0);

    vote<<<1, 32>>>(array, 0.5f, 1LL << 32);
    assert(valueAt(array, 0) == 3 << 4);

    exchange<<<1, N, N * sizeof(int)>>>(array, 33);
    assert(valueAt(array, 40) == 41);
    puts("ok");
}
