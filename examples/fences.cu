/* Memory fences: dependent writes in one thread, then a reduction that is wrong without them. */
#include "example.h"

constexpr int blocks = 120, blockThreads = 256, count = blocks * blockThreads;

/* Any thread that sees the second write also sees the first; one in this block that sees the third, both. */
static __global__ void writeInOrder(int *first, int *second, int *third) {
    const int i = (int)(blockIdx.x * blockDim.x + threadIdx.x);
    first[i] = i;
    __threadfence();
    second[i] = first[i] + 1;
    __threadfence_block();
    third[i] = first[i] + second[i];
}

/* Each block publishes its sum and takes a ticket. The block with the last ticket adds the sums. */
static __global__ void sumInOnePass(long long *total, volatile long long *blockSums, unsigned *tickets,
                                    const int *values) {
    __shared__ bool isLast;
    const long long sum = ambiBlockReduce((long long)values[blockIdx.x * blockDim.x + threadIdx.x]);
    if (threadIdx.x == 0) {
        blockSums[blockIdx.x] = sum;
        __threadfence();                                             /* or the ticket could be seen before the sum */
        isLast = atomicInc(tickets, gridDim.x - 1) == gridDim.x - 1; /* which wraps to 0 for the next launch */
    }
    __syncthreads();
    if (!isLast) return;
    __threadfence(); /* the reader needs one too, or on AMD it may read an old sum from its cache */
    const long long all = ambiBlockReduce(threadIdx.x < gridDim.x ? blockSums[threadIdx.x] : 0);
    if (threadIdx.x == 0) *total = all;
}

struct Data {
    int first[count], second[count], third[count];
    long long blockSums[blocks], total;
    unsigned tickets;
};

int main() {
    openDevice();
    auto *data = static_cast<Data *>(allocateShared(sizeof(Data)));
    data->tickets = 0;

    AMBI_CHECK(ambiLaunch(writeInOrder, blocks, blockThreads, 0, nullptr, data->first, data->second, data->third));
    AMBI_CHECK(ambiDeviceSynchronize());
    long wrong = 0;
    for (int i = 0; i < count; i++)
        wrong += data->first[i] != i || data->second[i] != i + 1 || data->third[i] != 2 * i + 1;
    printf("Dependent writes: %ld of %d wrong\n", wrong, count);

    /* The data changes each round, so a sum left from the round before would show. */
    for (int round = 0; round < 9; round++) {
        const int *values = round % 3 == 0 ? data->first : round % 3 == 1 ? data->second : data->third;
        long long expected = 0;
        for (int i = 0; i < count; i++) expected += values[i];
        AMBI_CHECK(ambiLaunch(sumInOnePass, blocks, blockThreads, 0, nullptr, &data->total, data->blockSums,
                              &data->tickets, values));
        AMBI_CHECK(ambiDeviceSynchronize());
        wrong += data->total != expected;
        if (round < 3) printf("Last-block sum: %lld, expected %lld\n", data->total, expected);
    }
    AMBI_CHECK(ambiFree(data));
    return verdict(wrong);
}
