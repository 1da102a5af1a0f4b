/* Correct kernels, each with faults that the argument turns on one at a time; 0 turns on none. SEED(number, kind) is
 * true for that fault, and names the kind of report that it must draw. One is missed: a flag that is read
 * once and not waited for, which is right whenever the blocks happen to run in order. */
#include "../dialect/programs/check.h"

#define SEED(number, kind) (fault == (number))

enum { BLOCK = 128, BLOCKS = 4, N = BLOCK * BLOCKS - 7, SIDE = 24, TILE = 8, BINS = 16 };

__global__ void treeSum(const int *in, int *sum, int fault) {
    __shared__ int partial[BLOCK];
    const int t = (int)threadIdx.x, i = (int)blockIdx.x * BLOCK + t;
    if (i < N + SEED(1, out_of_bounds)) partial[t] = in[i];
    else if (!SEED(2, uninitialised_read)) partial[t] = 0;
    if (!SEED(3, race)) __syncthreads();
    for (int step = BLOCK / 2; step > 0; step /= 2) {
        if (t < step + SEED(4, out_of_bounds)) partial[t] += partial[t + step];
        if (!SEED(5, race)) __syncthreads();
    }
    if (t == 0 && SEED(6, race)) *sum += partial[0];
    else if (t == 0) atomicAdd(sum, partial[0]);
}

__global__ void tiledProduct(const int *a, int *c, int fault) {
    __shared__ int left[TILE][TILE], right[TILE][TILE];
    const int x = (int)threadIdx.x, y = (int)threadIdx.y, row = (int)blockIdx.y * TILE + y,
              column = (int)blockIdx.x * TILE + x;
    int sum = 0;
    for (int start = 0; start < SIDE + SEED(7, out_of_bounds); start += TILE) {
        left[y][x] = a[row * SIDE + start + x];
        right[y][x] = a[(start + y) * SIDE + column];
        if (!SEED(8, race)) __syncthreads();
        for (int k = 0; k < TILE + SEED(9, out_of_bounds); k++) sum += left[y][k] * right[k][x];
        if (!SEED(10, race)) __syncthreads();
    }
    c[row * (SEED(11, race) ? TILE : SIDE) + column] = sum;
}

__global__ void scan(const int *in, int *out, int fault) {
    extern __shared__ int running[];
    const int t = (int)threadIdx.x;
    running[t] = in[t];
    for (int step = 1; step < BLOCK; step *= 2) {
        if (!SEED(12, race)) __syncthreads();
        const int before = t >= step - SEED(13, out_of_bounds) ? running[t - step] : 0;
        if (!SEED(14, race)) __syncthreads();
        running[t] += before;
    }
    out[t] = running[t];
}

__global__ void histogram(const int *in, int *bins, int fault) {
    __shared__ int own[BINS];
    const int t = (int)threadIdx.x, i = (int)blockIdx.x * BLOCK + t;
    if (t < BINS && !SEED(15, uninitialised_read)) own[t] = 0;
    if (!SEED(16, race)) __syncthreads();
    if (i < N && SEED(17, race)) own[in[i] % BINS]++;
    else if (i < N) atomicAdd(&own[in[i] % (BINS + SEED(18, out_of_bounds))], 1);
    if (!SEED(19, race)) __syncthreads();
    if (t < BINS && SEED(20, race)) bins[t] += own[t];
    else if (t < BINS) atomicAdd(&bins[t], own[t]);
}

__global__ void stencil(const int *in, int *out, int fault) {
    const int i = (int)(blockIdx.x * BLOCK + threadIdx.x);
    if (i < 1 - SEED(21, out_of_bounds) || i >= N - 1 + SEED(22, out_of_bounds)) return;
    out[i] = in[i - 1] + in[i + 1];
}

__global__ void warpSum(const int *in, int *out, int fault) {
    __shared__ int partial[BLOCK];
    const int t = (int)threadIdx.x;
    partial[t] = in[t];
    if (!SEED(23, race)) __syncwarp();
    for (int step = 16; step > 0; step /= 2) {
        if (t % 32 < step) partial[t] += partial[t + step];
        __syncwarp(SEED(24, race) ? 1u << t % 32 : ~0u);
    }
    if (t % 32 < 2) { /* two lanes meet, and the rest do not */
        if (t % 32 == 1) partial[t] = partial[t - 1];
        if (!SEED(25, race)) __syncwarp(3);
        if (t % 32 == 0) out[t / 32] = partial[t + 1];
    }
}

/* The block that finishes last adds up the others' results. */
__global__ void lastBlockSum(int *partial, int *finished, int *sum, int fault) {
    __shared__ bool isLast;
    if (threadIdx.x == 0) {
        partial[blockIdx.x] = (int)blockIdx.x + 1;
        if (!SEED(26, race)) __threadfence();
        isLast = (SEED(27, race) ? (*finished)++ : atomicAdd(finished, 1)) == BLOCKS - 1;
    }
    if (!SEED(28, race)) __syncthreads();
    if (isLast && threadIdx.x < BLOCKS) atomicAdd(sum, partial[threadIdx.x]);
    if (isLast && threadIdx.x == 0) *finished = 0;
}

__global__ void lookBack(int *ticket, volatile int *ready, int *totals, int fault) {
    if (threadIdx.x != 0) return;
    const int own = atomicAdd(ticket, 1);
    while (!SEED(44, race) && own > 0 && !ready[own - 1] && !SEED(29, missed)) {}
    __threadfence();
    totals[own] = (own > 0 ? totals[own - 1] : 0) + own;
    if (!SEED(30, race)) __threadfence();
    ready[own] = 1;
}

__global__ void underLock(int *lock, int *count, int fault) {
    if (threadIdx.x == 0 && !SEED(31, race))
        while (atomicCAS(lock, 0, 1) != 0) {}
    __syncthreads();
    count[threadIdx.x]++;
    if (!SEED(32, race)) __threadfence();
    if (!SEED(33, race)) __syncthreads();
    if (threadIdx.x == 0) atomicExch(lock, 0);
}

__global__ void compact(const int *in, int *kept, int *count, int fault) {
    const int i = (int)(blockIdx.x * BLOCK + threadIdx.x);
    if (i < N && in[i] % 2) kept[SEED(34, race) ? (*count)++ : atomicAdd(count, 1)] = in[i];
}

__global__ void sumFours(const int4 *in, int *out) {
    const int4 &four = in[threadIdx.x];
    out[threadIdx.x] = four.x + four.y + four.z + four.w;
}

static int *onDevice(size_t count, bool zeroed = true) {
    int *values = nullptr;
    CHECK(cudaMalloc(&values, count * sizeof(int)));
    if (zeroed) CHECK(cudaMemset(values, 0, count * sizeof(int)));
    return values;
}

static int *upload(int count) {
    int host[SIDE * SIDE], *values = onDevice((size_t)count, false);
    for (int i = 0; i < count; i++) host[i] = i * 7 % 101 + 1;
    CHECK(cudaMemcpy(values, host, (size_t)count * sizeof(int), cudaMemcpyHostToDevice));
    return values;
}

static void pipeline(const int *in, int fault) {
    cudaStream_t first, second;
    cudaEvent_t done;
    int *middle = onDevice(N), *last = onDevice(N), *pinned = nullptr;
    CHECK(cudaMallocHost(&pinned, N * sizeof(int)));
    CHECK(cudaStreamCreate(&first));
    CHECK(cudaStreamCreate(&second));
    CHECK(cudaEventCreate(&done));
    if (SEED(35, use_after_free)) CHECK(cudaFree(middle));
    stencil<<<BLOCKS, BLOCK, 0, first>>>(in, middle, 0);
    CHECK(cudaEventRecord(done, first));
    if (!SEED(36, stream_race)) CHECK(cudaStreamWaitEvent(second, done));
    stencil<<<BLOCKS, BLOCK, 0, second>>>(middle, last, 0);
    CHECK(
        cudaMemcpyAsync(pinned, last, N * sizeof(int), cudaMemcpyDeviceToHost, SEED(37, stream_race) ? first : second));
    if (!SEED(38, host_race)) CHECK(cudaDeviceSynchronize());
    printf("%d\n", pinned[N / 2]);
}

int main(int count, char **arguments) {
    const int fault = count > 1 ? atoi(arguments[1]) : 0;
    int *in = upload(N), *out = onDevice(N);
    treeSum<<<BLOCKS, BLOCK>>>(in, onDevice(1, !SEED(39, uninitialised_read)), fault);
    tiledProduct<<<dim3(SIDE / TILE, SIDE / TILE), dim3(TILE, TILE)>>>(upload(SIDE * SIDE), onDevice(SIDE * SIDE),
                                                                       fault);
    scan<<<1, BLOCK, (BLOCK - SEED(40, out_of_bounds)) * sizeof(int)>>>(in, out, fault);
    histogram<<<BLOCKS, BLOCK>>>(in, onDevice(BINS), fault);
    stencil<<<BLOCKS, BLOCK>>>(in, SEED(41, race) ? in : out, fault);
    warpSum<<<1, BLOCK>>>(in, out, fault);
    lastBlockSum<<<BLOCKS, BLOCK>>>(onDevice(BLOCKS), onDevice(1), onDevice(1), fault);
    lookBack<<<BLOCKS, BLOCK>>>(onDevice(1), onDevice(BLOCKS), onDevice(BLOCKS), fault);
    underLock<<<BLOCKS, BLOCK>>>(onDevice(1), onDevice(BLOCK), fault);
    compact<<<BLOCKS, BLOCK>>>(in, onDevice(SEED(42, out_of_bounds) ? N / 4 : N), onDevice(1), fault);
    sumFours<<<1, 32>>>((const int4 *)(in + SEED(43, misaligned_access)), out);
    pipeline(in, fault);
    puts("ok");
}
