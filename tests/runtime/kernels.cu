#include "kernels.h"

static AMBI_DEVICE void applyUpdate(Update args) {
    int &element = args.target[blockIdx.x * blockDim.x + threadIdx.x];
    element = element * args.multiplier + args.addend;
}

AMBI_KERNEL(update, args) { applyUpdate(args); }
AMBI_BOUNDED_KERNEL(updateInSmallBlocks, args, 64) { applyUpdate(args); }

AMBI_KERNEL(waitAtGate, gate) {
    /* Only reads: across PCIe an atomic may be a read and a write, which could undo the host's store. */
    while (*gate.flag == 0) __nanosleep(1000);
}

AMBI_KERNEL(openGate, gate) { *gate.flag = 1; }

AMBI_KERNEL(spinOnVolatile, gate) {
    if (ambiWaveId() == ambiWaveCount() - 1) *gate.flag = 1;
    while (*gate.flag == 0) {}
}

AMBI_KERNEL(meetByAtomics, gate) {
    int *arrived = const_cast<int *>(gate.flag);
    if (threadIdx.x == 0) {
        atomicAdd(arrived, 1);
        while (atomicAdd(arrived, 0) < (int)gridDim.x) {}
    }
    __syncthreads();
}

AMBI_KERNEL(meetByVolatile, gate) {
    if (threadIdx.x == 0) {
        atomicAdd(const_cast<int *>(gate.flag), 1);
        while (*gate.flag < (int)gridDim.x) {}
    }
    __syncthreads();
}

#ifdef AMBI_BACKEND_CPU
template <class T> __attribute__((no_sanitize("undefined"))) static __device__ T quotient(T a, T b) { return a / b; }
template <class T> __attribute__((no_sanitize("undefined"))) static __device__ T rest(T a, T b) { return a % b; }

template <class T> static AMBI_DEVICE void divide(T dividend, const T *divisor) {
    opaque(quotient(opaque(dividend), *divisor));
    opaque(rest(opaque(dividend), opaque(*divisor)));
}

AMBI_KERNEL(divideByZero, checks) {
    divide<unsigned char>(200, static_cast<unsigned char *>(checks.data) + threadIdx.x % 8);
    divide<unsigned short>(200, static_cast<unsigned short *>(checks.data));
    divide<int>(-7, static_cast<int *>(checks.data) + 1);
    divide<unsigned long long>(1ULL << 40, static_cast<unsigned long long *>(checks.data) + threadIdx.x % 2);
    EXPECT_EQ(quotient(opaque(INT32_MIN), opaque(-1)), INT32_MIN);
    EXPECT_EQ(rest(opaque(INT32_MIN), opaque(-1)), 0);
}
#else
AMBI_KERNEL(divideByZero, checks) { EXPECT_EQ(0, 1); }
#endif

AMBI_KERNEL(trapAtOnce, thread) {
    if ((int)threadIdx.x == thread) __trap();
    __syncthreads();
}

AMBI_KERNEL(countVisits, checks) {
    const uint3 thread = threadIdx;
    const dim3 size = blockDim;
    const unsigned block = blockIdx.x + gridDim.x * (blockIdx.y + gridDim.y * blockIdx.z);
    EXPECT_EQ(thread.x < size.x && thread.y < size.y && thread.z < size.z, true);
    if (thread.x % 3 == 1) ambiActiveMask(); /* on the CPU, some threads wait and others do not */
    EXPECT_EQ(ambiThreadRank(), thread.x + size.x * (thread.y + size.y * thread.z));
    atomicAdd(static_cast<int *>(checks.data) + block * ambiBlockThreads() + ambiThreadRank(), 1);
}

AMBI_KERNEL(reverseInShared, checks) {
    __shared__ int beside[64];
    const int count = *static_cast<int *>(checks.data);
    int *values = ambiDynamicShared<int>();
    beside[threadIdx.x] = -(int)threadIdx.x;
    for (int i = (int)threadIdx.x; i < count; i += 64) values[i] = i + (int)blockIdx.x;
    __syncthreads();
    for (int i = (int)threadIdx.x; i < count; i += 64)
        EXPECT_EQ(values[count - 1 - i], count - 1 - i + (int)blockIdx.x);
    EXPECT_EQ(beside[63 - threadIdx.x], (int)threadIdx.x - 63);
    EXPECT_EQ((uintptr_t)values % 16, 0);
}

AMBI_KERNEL(omitOwnLane, checks) { EXPECT_EQ(ambiBallotSync(1, true), 1); }

AMBI_KERNEL(waitForAbsentLane, checks) {
    if (threadIdx.x == 0) EXPECT_EQ(ambiBallotSync(3, true), 3);
    __syncthreads();
}

AMBI_KERNEL(useLargeStack, checks) {
    constexpr int count = 8 << 10;
    volatile int local[count];
    for (int i = 0; i < count; i++) local[i] = i ^ (int)threadIdx.x;
    __syncthreads();
    for (int i = 0; i < count; i += 97) EXPECT_EQ(local[i], i ^ (int)threadIdx.x);
}

/* These three run only on the CPU. ptxas warns of recursion. */
#ifdef AMBI_BACKEND_CPU
static __device__ int descend(int depth) { /* NOLINT(misc-no-recursion) */
    volatile int frame[64] = {depth};
    return depth == 0 ? 0 : descend(depth - 1) + frame[0];
}

AMBI_KERNEL(overflowStack, checks) { EXPECT_EQ(descend(opaque(1 << 20)), 0); }
#else
AMBI_KERNEL(overflowStack, checks) { EXPECT_EQ(0, 1); }
#endif

AMBI_KERNEL(writeNowhere, checks) { *(int *)((char *)checks.verdict + opaque(1ULL << 46)) = 1; }

#undef NDEBUG
#include <assert.h>
AMBI_KERNEL(failAssertion, checks) { assert(!checks.verdict); }

struct Pair {
    char small;
    double large;
};

static __global__ void takeMany(double *results, char a, long long b, float c, Pair d) {
    results[0] = a;
    results[1] = (double)b;
    results[2] = c;
    results[3] = d.small + d.large;
}

static __global__ void takeNone() {}

ambiError_t launchVariadic(double *results, bool byTemplate) {
    const Pair pair = {4, 0.5};
    const ambiError_t status =
        byTemplate ? ambiLaunch<takeNone>(1, 1, 0, nullptr) : ambiLaunch(takeNone, 1, 1, 0, nullptr);
    if (status != ambiSuccess) return status;
    /* The ints must convert to the parameters' types, not pass as raw bytes. */
    return byTemplate ? ambiLaunch<takeMany>(1, 1, 0, nullptr, results, 1, -2, 3, pair)
                      : ambiLaunch(takeMany, 1, 1, 0, nullptr, results, 1, -2, 3, pair);
}

__constant__ int constantInputs[4];
__device__ int globalOutputs[4];

static __global__ void doubleSymbol() { globalOutputs[threadIdx.x] = 2 * constantInputs[threadIdx.x]; }

ambiError_t roundTripSymbols(int doubled[4]) {
    const int inputs[4] = {1, 2, 3, 4};
    constexpr size_t half = 2 * sizeof(int);
    int *address = nullptr;
    ambiError_t status = ambiMemcpyToSymbol(constantInputs, inputs, half);
    if (!status) status = ambiMemcpyToSymbolAsync(constantInputs, inputs + 2, half, half, ambiMemcpyHostToDevice);
    if (!status) status = ambiLaunch(doubleSymbol, 1, 4, 0, nullptr);
    if (!status) status = ambiMemcpyFromSymbolAsync(doubled, globalOutputs, sizeof(int), 0, ambiMemcpyDeviceToHost);
    if (!status) status = ambiMemcpyFromSymbol(doubled + 1, globalOutputs, sizeof(int), sizeof(int));
    if (!status) status = ambiGetSymbolAddress(&address, globalOutputs);
    return status ? status : ambiMemcpy(doubled + 2, address + 2, half, ambiMemcpyDeviceToHost);
}

ambiError_t overrunSymbol(void) {
    const int inputs[4] = {};
    return ambiMemcpyToSymbol(constantInputs, inputs, sizeof inputs, sizeof(int));
}

ambiError_t useTypedOverloads(int *blockSize) {
    float *device = nullptr, *pinned = nullptr;
    int gridSize = 0;
    ambiError_t status = ambiMalloc(&device, sizeof(float));
    if (!status) status = ambiMallocHost(&pinned, sizeof(float));
    if (!status) status = ambiFuncSetAttribute(takeMany, ambiFuncAttributeMaxDynamicSharedMemorySize, 1024);
    if (!status) status = ambiOccupancyMaxPotentialBlockSize(&gridSize, blockSize, takeMany);
    if (!status) status = ambiFree(device);
    return status ? status : ambiFreeHost(pinned);
}
