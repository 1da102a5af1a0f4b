#include "checks.h"

AMBI_KERNEL(checkAtomicResults, checks) {
    Totals &t = *static_cast<Totals *>(checks.data);
    EXPECT_EQ(atomicExch(&t.sum, 5), 0);
    EXPECT_EQ(atomicSub_block(&t.sum, 7), 5);
    EXPECT_EQ(atomicMin_system(&t.sum, 1), -2);
    EXPECT_EQ(atomicAnd(&t.sum, 6), -2);
    EXPECT_EQ(atomicCAS(&t.sum, 0, 9), 6);
    EXPECT_EQ(t.sum, 6);
    EXPECT_EQ(atomicDec(&t.wrapped, 3u), 0);
    EXPECT_EQ(atomicInc(&t.wrapped, 3u), 3);
    EXPECT_EQ(t.wrapped, 0);
    EXPECT_EQ(atomicMin(&t.floatMin, -1.5f), 0.0f);
    EXPECT_EQ(atomicMax(&t.floatMin, -2.0f), -1.5f);
    EXPECT_EQ(atomicCAS(&t.floatMin, -1.5f, 2.0f), -1.5f);
    EXPECT_EQ(atomicSub(&t.floatMin, 0.5f), 2.0f);
    EXPECT_EQ(atomicExch(&t.doubleSum, 0.1), 0.0);
    EXPECT_EQ(t.doubleSum, 0.1);
    EXPECT_EQ(atomicCAS(&t.shorts[1], (unsigned short)0, (unsigned short)7), 0);
    EXPECT_EQ(t.shorts[0] + 10 * t.shorts[1], 70);
}

AMBI_KERNEL(contendForAtomics, checks) {
    Totals &t = *static_cast<Totals *>(checks.data);
    const int id = (int)(blockIdx.x * blockDim.x + threadIdx.x);
    EXPECT_EQ(atomicAdd(&t.sum, 1) < (int)(gridDim.x * blockDim.x), true);
    atomicSub(&t.difference, 2);
    atomicMax(&t.max, id);
    atomicMin(&t.longMin, -((long long)id << 32));
    atomicAdd(&t.longSum, 1ULL << 32);
    atomicAdd(&t.floatSum, 0.5f);
    atomicAdd(&t.doubleSum, 0.25);
    atomicMin(&t.floatMin, (float)-id);
    atomicMax(&t.doubleMax, (double)id);
    atomicOr(&t.ors, 1u << id % 31);
    atomicXor(&t.xors, (unsigned)id + 1);
    atomicInc(&t.wrapped, 99u);
    for (int guess = 0, seen; (seen = atomicCAS(&t.byCas, guess, guess + 1)) != guess;) guess = seen;

    if (ambiLaneId() != 0) return; /* lanes of one wave must not share a spin lock on AMD */
    while (atomicCAS(&t.lock, 0, 1) != 0) {}
    __threadfence();
    *(volatile int *)&t.locked = *(volatile int *)&t.locked + 1;
    __threadfence();
    atomicExch(&t.lock, 0);
}

/* Each wave waits for the one after it, which on the CPU has not started yet. */
AMBI_KERNEL(passTokenBackwards, checks) {
    __shared__ int turn;
    if (threadIdx.x == 0) turn = ambiWaveCount() - 1;
    __syncthreads();
    if (ambiLaneId() != 0) return;
    while (atomicAdd(&turn, 0) != ambiWaveId()) {}
    EXPECT_EQ(atomicSub(&turn, 1), ambiWaveId());
}

AMBI_KERNEL(lookBack, checks) {
    int *tickets = static_cast<int *>(checks.data), *sums = tickets + 1;
    const int ticket = atomicAdd(tickets, 1);
    int before = 0;
    while (ticket > 0 && (before = atomicAdd(&sums[ticket], 0)) == 0) {}
    EXPECT_EQ(before, ticket * (ticket + 1) / 2);
    atomicExch(&sums[ticket + 1], before + ticket + 1);
}
