/* What kernels need from the runtime and from the scheduler: hostcalls, variables, and waves that wait for each other.
 */
#include "check.h"

#include <hip/hip_cooperative_groups.h>

__device__ int table[4] = {1, 2, 3, 4};
__device__ int *pointerToTable = &table[2]; /* which needs a relocation */
__constant__ float factor;
__managed__ int shared = 5;

__global__ void useVariables() { shared += (int)(*pointerToTable * factor) + table[0]++; }

static void variablesAreTheHostsToo() {
    const float two = 2;
    int first = 0;
    CHECK(hipMemcpyToSymbol(HIP_SYMBOL(factor), &two, sizeof two));
    useVariables<<<1, 1>>>();
    finish();
    CHECK(hipMemcpyFromSymbol(&first, HIP_SYMBOL(table), sizeof first));
    EXPECT(shared, 5 + 3 * 2 + 1);
    EXPECT(first, 2);
    EXPECT(hipMemcpyToSymbol(HIP_SYMBOL(factor), &two, sizeof two, 1), hipErrorInvalidValue);
    (void)hipGetLastError();
}

__global__ void print(const char *word) {
    if (threadIdx.x == 70)
        printf("%s|%-5d|%+.2f|%llx|%c|%*u|%hhd|%5.2s|%%\n", word, -7, 1.5, 1ULL << 40, 'z', 4, 9u, (signed char)-1,
               "abc");
}

/* Small blocks come from the device library's slabs, and large ones from the host. */
__global__ void allocate(int **blocks, int rounds) {
    const int rank = blockIdx.x * blockDim.x + threadIdx.x, count = rank % 50 == 0 ? 2000 : 1 + rank % 9;
    for (int round = 0; round < rounds; round++) {
        if (blocks[rank]) EXPECT(blocks[rank][count - 1], rank);
        free(blocks[rank]);
        blocks[rank] = (int *)malloc(count * sizeof(int));
        for (int i = 0; i < count; i++) blocks[rank][i] = rank;
    }
}

__global__ void rotateThroughGrid(int *values) {
    const cooperative_groups::grid_group grid = cooperative_groups::this_grid();
    const int rank = (int)grid.thread_rank(), size = (int)grid.size();
    values[rank] = rank;
    for (int step = 0; step < 3; step++) {
        grid.sync();
        const int next = values[(rank + blockDim.x) % size];
        grid.sync();
        values[rank] = next;
    }
    EXPECT(values[rank], (rank + 3 * blockDim.x) % size);
}

/* Each block waits for a later one. One that counts its tries never repeats its state. */
__global__ void waitForLater(int *turn, int *tries, bool counts) {
    if (threadIdx.x > 0) return;
    int count = 0;
    while (atomicAdd(turn, 0) != (int)(gridDim.x - 1 - blockIdx.x)) count += counts;
    tries[blockIdx.x] = count;
    atomicAdd(turn, 1);
}

/* The first wave waits for the last, with no barrier between them. */
__global__ void waitWithinBlock(int *result) {
    __shared__ volatile int flag;
    if (threadIdx.x == 0) flag = 0;
    __syncthreads();
    if (threadIdx.x == 255) flag = 7;
    if (threadIdx.x != 0) return;
    while (!flag) continue;
    *result = flag;
}

__global__ void waitForHost(volatile int *flag) {
    while (*flag == 0) continue;
    *flag = 2;
}

static void wavesWaitForEachOther() {
    constexpr int BLOCKS = 40;
    int *values = managed<int>(BLOCKS * 96);
    void *arguments[] = {&values};
    CHECK(hipLaunchCooperativeKernel((const void *)rotateThroughGrid, BLOCKS, 96, arguments, 0, nullptr));
    finish();
    EXPECT(hipLaunchCooperativeKernel((const void *)rotateThroughGrid, 1 << 20, 96, arguments, 0, nullptr),
           hipErrorCooperativeLaunchTooLarge);
    (void)hipGetLastError();

    for (const int blocks : {BLOCKS, 5}) {
        int *turn = managed<int>(1);
        waitForLater<<<blocks, 64>>>(turn, values, blocks != BLOCKS);
        finish();
        EXPECT(*turn, blocks);
    }
    waitWithinBlock<<<1, 256>>>(values);
    finish();
    EXPECT(*values, 7);

    *values = 0;
    waitForHost<<<1, 1>>>(values);
    EXPECT(hipStreamQuery(nullptr), hipErrorNotReady);
    *(volatile int *)values = 1;
    CHECK(hipDeviceSynchronize());
    EXPECT(*values, 2);
}

struct Large {
    int values[1000];
};

__global__ void takeLarge(Large large, int index) { EXPECT(large.values[index], index); }

/* A pointer that may be to any of the three memories makes flat instructions. */
__global__ void throughFlat(int *global, int choice) {
    __shared__ int inLds[64];
    int onStack[3] = {1, 2, 3};
    int *volatile places[] = {global + threadIdx.x, inLds + threadIdx.x, onStack + choice};
    int *place = places[threadIdx.x % 3];
    *place = 100 + threadIdx.x;
    EXPECT(threadIdx.x % 3 == 0   ? global[threadIdx.x]
           : threadIdx.x % 3 == 1 ? inLds[threadIdx.x]
                                  : onStack[choice],
           100 + threadIdx.x);
}

__global__ void readClocks() {
    const long long start = clock();
    while (clock() == start) continue;
#if HIP_VERSION_MAJOR >= 6
    const long long wall = wall_clock64();
    while (wall_clock64() < wall + 100) continue;
#endif
}

static void theDeviceIsDescribed() {
    const hipDeviceProp_t properties = device();
    const auto attribute = [](hipDeviceAttribute_t which) {
        int value = -1;
        CHECK(hipDeviceGetAttribute(&value, which, 0));
        return value;
    };
    EXPECT(!strstr(properties.name, "emulated"), false);
    EXPECT(properties.warpSize, properties.major == 9 ? 64 : 32);
    EXPECT(properties.sharedMemPerBlock, strncmp(properties.gcnArchName, "gfx950", 6) ? 64 << 10 : 160 << 10);
    EXPECT(attribute(hipDeviceAttributeWarpSize), properties.warpSize);
    EXPECT(attribute(hipDeviceAttributeMaxSharedMemoryPerBlock), properties.sharedMemPerBlock);
    EXPECT(attribute(hipDeviceAttributeMaxSharedMemoryPerMultiprocessor), properties.maxSharedMemoryPerMultiProcessor);
    EXPECT(attribute(hipDeviceAttributeMultiprocessorCount), properties.multiProcessorCount);
    EXPECT(attribute(hipDeviceAttributeMaxBlockDimZ), properties.maxThreadsDim[2]);
    EXPECT(attribute(hipDeviceAttributeMemoryBusWidth), properties.memoryBusWidth);
    EXPECT(attribute(hipDeviceAttributeL2CacheSize), properties.l2CacheSize);
    EXPECT(attribute(hipDeviceAttributeManagedMemory) && properties.managedMemory && properties.cooperativeLaunch,
           true);
}

int main() {
    theDeviceIsDescribed();
    variablesAreTheHostsToo();
    wavesWaitForEachOther();

    char *word = strcpy(managed<char>(100), "a word that is longer than one packet of the hostcall can carry");
    print<<<1, 100>>>(word);
    int **blocks = managed<int *>(300);
    allocate<<<3, 100>>>(blocks, 2);
    static Large large;
    for (int i = 0; i < 1000; i++) large.values[i] = i;
    takeLarge<<<1, 1>>>(large, 999);
    throughFlat<<<1, 64>>>(managed<int>(64), 1);
    readClocks<<<1, 1>>>();
    finish();
    puts("ok");
}
