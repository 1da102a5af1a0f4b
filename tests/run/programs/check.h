/* For programs in plain HIP that check themselves, and end by printing "ok". */
#pragma once

#include <hip/hip_runtime.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* On the host or in a kernel. */
#define EXPECT(got, wanted) expectEqual((double)(got), (double)(wanted), #got, __LINE__)
#define CHECK(call) EXPECT(call, hipSuccess)

__device__ inline void fail() { __builtin_trap(); }
__host__ inline void fail() { exit(1); }

__host__ __device__ __attribute__((noinline)) inline void expectEqual(double got, double wanted, const char *text,
                                                                      int line) {
    if (got == wanted) return;
    printf("line %d: %s is %.17g, not %.17g\n", line, text, got, wanted);
    fail();
}

/* Zeroed, and the host's too. */
template <class T> T *managed(size_t count) {
    T *memory = nullptr;
    CHECK(hipMallocManaged((void **)&memory, count * sizeof(T)));
    return (T *)memset((void *)memory, 0, count * sizeof(T));
}

inline void finish() {
    CHECK(hipGetLastError());
    CHECK(hipDeviceSynchronize());
}

inline hipDeviceProp_t device() {
    hipDeviceProp_t properties;
    CHECK(hipGetDeviceProperties(&properties, 0));
    return properties;
}

#if defined(__GFX9__)
constexpr int lanes = 64;
#else
constexpr int lanes = 32; /* in kernels only */
#endif
