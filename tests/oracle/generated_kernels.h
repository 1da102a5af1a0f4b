/* What generate_kernels' output includes. As HIP source its wave calls have no mask. As CUDA source each names the
 * lanes that structured control flow brings to it, which is what the maskless ones must find by themselves. */
#pragma once

#include <stdio.h>

#ifdef MASKLESS
#include <hip/hip_runtime.h>
#define RUNTIME(name) hip##name
typedef unsigned long long Mask;
#define APART
#define ALL_LANES 0
#define NARROWED(mask, condition) 0
#define BALLOT(mask, vote) __ballot(vote)
#define ANY(mask, vote) __any(vote)
#define SHUFFLE(mask, value, lane) __shfl(value, lane)
#else
#include <cuda_runtime.h>
#define RUNTIME(name) cuda##name
typedef unsigned Mask;
#define APART __noinline__ /* which spares nvcc most of its time */
#define ALL_LANES ~0u
#define NARROWED(mask, condition) __ballot_sync(mask, condition)
#define BALLOT(mask, vote) __ballot_sync(mask, vote)
#define ANY(mask, vote) __any_sync(mask, vote)
#define SHUFFLE(mask, value, lane) __shfl_sync(mask, value, lane)
#endif

enum { THREADS = 96 }; /* so that the second of 64-lane waves is half full */

static __device__ inline unsigned mix(unsigned value, unsigned long long more) {
    const unsigned product = (value ^ (unsigned)more ^ (unsigned)(more >> 32) * 3) * 0x9e3779b1u;
    return product ^ product >> 15;
}

/* The value of the next lane above that is here too, or else of the lowest. */
static __device__ APART unsigned fromNextLane(Mask mask, unsigned value) {
    const unsigned long long here = BALLOT(mask, 1), above = here & ~1ULL << threadIdx.x % warpSize;
    return SHUFFLE(mask, value, __ffsll((long long)(above ? above : here)) - 1);
}

static __device__ inline unsigned fromThread(unsigned value, unsigned distance) {
    __shared__ unsigned values[THREADS];
    values[threadIdx.x] = value;
    __syncthreads();
    value = values[(threadIdx.x + distance) % THREADS];
    __syncthreads();
    return value;
}

/* Prints the seed, and a hash of the threads' results. */
static void run(int seed, void (*kernel)(unsigned *)) {
    static unsigned *results;
    unsigned values[THREADS], hash = 0;
    if (!results) (void)RUNTIME(Malloc)((void **)&results, sizeof values);
    kernel<<<1, THREADS>>>(results);
    const int status = RUNTIME(Memcpy)(values, results, sizeof values, RUNTIME(MemcpyDeviceToHost));
    for (unsigned value : values) hash = hash * 31 + value;
    if (status == 0) printf("%d: %08x\n", seed, hash);
    else printf("%d: error %d\n", seed, status);
}
