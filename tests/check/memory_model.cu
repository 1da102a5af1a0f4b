/* Faults of scope, order and place, one for each argument. Each line that is to be reported names its kind and its
 * argument. With no argument, the correct form of each runs. It needs two devices. */
#include <initializer_list>
#include <mma.h>
#include <new>
#include <string.h>

#include "../dialect/programs/check.h"

static const char *chosen = "";
static bool is(const char *name) { return strcmp(chosen, name) == 0; }

alignas(8) __device__ int table[3];
template <class T> __device__ T scaled = 1;
namespace inner {
__constant__ int constants[2] = {1, 2}, *unset;
}

__global__ void useVariables(int *v, int index) {
    static int calls;
    const int *volatile hidden = table;
    *v = scaled<int> + inner::constants[index % 2] + ++calls + !inner::unset;
    if (index > 1) *v = *(const long long *)(hidden + index); // out-of-bounds: variable
}

__global__ void bytes(char *v, bool faulty) {
    v[threadIdx.x] = (char)threadIdx.x;
    if (faulty && threadIdx.x == 3) v[8] = v[0]; // race: bytes
}

__global__ void shuffleAsBarrier(int *v, bool faulty) {
    __shared__ int slots[32];
    slots[threadIdx.x] = 1;
    if (faulty) (void)__shfl_sync(~0u, 0, 0);
    else __syncwarp();
    v[threadIdx.x] = slots[threadIdx.x ^ 1]; // race: shuffle
}

__global__ void narrowFence(int *v, bool faulty) {
    if (blockIdx.x == 0) {
        v[1] = 1;
        if (faulty) __threadfence_block();
        else __threadfence();
        atomicExch(v, 1);
    } else {
        while (!atomicAdd(v, 0)) {}
        v[2] = v[1]; // race: fence
    }
}

__global__ void volatileData(volatile int *v, int *finished, bool faulty) {
    v[blockIdx.x] = 1;
    if (!faulty) __threadfence();
    if (atomicAdd(finished, 1) == 1) v[2] = v[1 - blockIdx.x]; // race: volatile
}

/* The last block may reset the counter, whatever it has done since. */
__global__ void resetCounter(int *finished) {
    __shared__ volatile int scratch[256];
    if (atomicAdd(finished, 1) < (int)gridDim.x - 1) return;
    for (volatile int &word : scratch) word = 0;
    *finished = 0;
}

/* Each word carries its own value, so it needs no fence. */
__global__ void lookBack(volatile int *status) {
    for (unsigned tile = blockIdx.x; tile < 6; tile += gridDim.x) {
        status[tile] = 1;
        for (unsigned earlier = tile; earlier-- > 0;)
            while (!status[earlier]) {}
        status[tile] = 2;
    }
}

__global__ void countForHost(int *v, bool faulty) {
    if (faulty) atomicAdd(v, 1); // narrow-scope: system
    else atomicAdd_system(v, 1);
}

__global__ void tellHost(volatile int *flag, int *data, bool faulty) {
    *data = 7;
    if (faulty) __threadfence();
    else __threadfence_system();
    *flag = 1;
}

__global__ void awaitFlag(volatile int *flag, const int *data, int *out) {
    while (!*flag) {}
    __threadfence_system();
    *out = *data;
}

__global__ void staleTicket(int *v) {
    v[1 + threadIdx.x] = *v; // race: ticket
    atomicAdd(v, 1);
}

__global__ void halfSum(float *out, bool faulty) {
    float sum = 1;
    for (int step = faulty ? 16 : 8; step > 0; step /= 2)
        sum += __shfl_down_sync(0xffff, sum, step); // absent-lane: absent
    if (threadIdx.x == 0) *out = sum;
}

__global__ void oddWidth(int *v, int width) { v[threadIdx.x] = __shfl_sync(~0u, 1, 0, width); } // precondition: width
__global__ void divide(int *v, int divisor) { *v /= divisor; } // division-by-zero: division
__global__ void addOne(int *v) { v[threadIdx.x]++; }           // stream-race: branches

__global__ void storeTile(float *to, unsigned pitch) {
    nvcuda::wmma::fragment<nvcuda::wmma::accumulator, 16, 16, 16, float> sums;
    nvcuda::wmma::fill_fragment(sums, 0);
    nvcuda::wmma::store_matrix_sync(to, sums, pitch, nvcuda::wmma::mem_row_major); // precondition: pitch
}

__global__ void copyOne(int *to, const int *from) { *to = *from; } // stream-race: upload
__global__ void setOne(int *to) { *to = 1; }                       // stream-race: devices
__global__ void readOne(const int *v) { table[0] = *v; }           // stream-race: within

struct Shape {
    __host__ __device__ virtual int sides() const { return 0; }
};

struct Triangle : Shape {
    __host__ __device__ int sides() const override { return 3; }
};

__global__ void build(void *room) { new (room) Triangle; }
__global__ void countSides(const Shape *shape, int *v) { *v = shape->sides(); } // host-pointer-in-kernel: virtual

static int *zeros() {
    int *values = nullptr;
    CHECK(cudaMalloc(&values, 256));
    CHECK(cudaMemset(values, 0, 256));
    SYNC();
    return values;
}

static cudaStream_t apart() {
    cudaStream_t stream;
    CHECK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    return stream;
}

static void signals() {
    int *shared = managed<int>(4);
    countForHost<<<1, 1>>>(shared, is("system"));
    __atomic_fetch_add(shared, 1, __ATOMIC_RELAXED);
    SYNC();

    tellHost<<<1, 1>>>(shared + 1, shared + 2, is("host"));
    while (!*(volatile int *)(shared + 1)) {}
    EXPECT(shared[2], 7); // host-race: host
    SYNC();

    shared[0] = 0;
    awaitFlag<<<1, 1>>>(shared, shared + 2, zeros());
    shared[2] = 8;
    __atomic_store_n(shared, 1, __ATOMIC_RELEASE);
    SYNC();

    int *values = zeros();
    awaitFlag<<<1, 1, 0, apart()>>>(values, values + 1, values + 2);
    tellHost<<<1, 1, 0, apart()>>>(values, values + 1, true);
    SYNC();
}

static void branches() {
    cudaStream_t first = apart(), second = apart();
    cudaEvent_t event;
    cudaGraph_t graph;
    cudaGraphExec_t executable;
    int *values = zeros();
    CHECK(cudaEventCreate(&event));
    CHECK(cudaStreamBeginCapture(first, cudaStreamCaptureModeGlobal));
    CHECK(cudaEventRecord(event, first));
    CHECK(cudaStreamWaitEvent(second, event));
    addOne<<<1, 1, 0, first>>>(values);
    addOne<<<1, 1, 0, second>>>(values + !is("branches"));
    CHECK(cudaEventRecord(event, second));
    CHECK(cudaStreamWaitEvent(first, event));
    CHECK(cudaStreamEndCapture(first, &graph));
    CHECK(cudaGraphInstantiateWithFlags(&executable, graph, 0));
    for (cudaStream_t stream : {first, second, first}) CHECK(cudaGraphLaunch(executable, stream));
    CHECK(cudaStreamSynchronize(first));
    CHECK(cudaMemset(values, 0, 8));
}

static void earlyReturns() {
    int *values = zeros(), one = 1;
    CHECK(cudaMemcpy(values, &one, sizeof one, cudaMemcpyHostToDevice));
    if (!is("upload")) CHECK(cudaStreamSynchronize(nullptr));
    copyOne<<<1, 1, 0, apart()>>>(values + 1, values);
    SYNC();
    CHECK(cudaMemcpy(values, values + 1, sizeof one, cudaMemcpyDeviceToDevice));
    readOne<<<1, 1, 0, is("within") ? apart() : nullptr>>>(values);

    int *shared = managed<int>(1);
    setOne<<<1, 1>>>(shared);
    if (!is("devices")) SYNC();
    CHECK(cudaSetDevice(1));
    setOne<<<1, 1>>>(shared);
    SYNC();
    CHECK(cudaSetDevice(0));
}

int main(int count, char **arguments) {
    if (count > 1) chosen = arguments[1];
    useVariables<<<1, 1>>>(zeros(), is("variable") ? 2 : 1);
    bytes<<<1, 8>>>((char *)zeros(), is("bytes"));
    shuffleAsBarrier<<<1, 32>>>(zeros(), is("shuffle"));
    narrowFence<<<2, 1>>>(zeros(), is("fence"));
    volatileData<<<2, 1>>>(zeros(), zeros(), is("volatile"));
    resetCounter<<<3, 1>>>(zeros());
    lookBack<<<2, 1>>>(zeros());
    staleTicket<<<1, is("ticket") ? 2 : 1>>>(zeros());
    halfSum<<<1, 16>>>((float *)zeros(), is("absent"));
    oddWidth<<<1, 32>>>(zeros(), is("width") ? 24 : 8);
    storeTile<<<1, 32>>>(managed<float>(16 * 20), is("pitch") ? 17 : 20);
    divide<<<1, 1>>>(zeros(), !is("division"));

    void *room = managed<Triangle *>(1);
    if (is("virtual")) new (room) Triangle;
    else build<<<1, 1>>>(room);
    countSides<<<1, 1>>>((Shape *)room, zeros());

    signals();
    branches();
    earlyReturns();
    SYNC();
    puts("ok");
}
