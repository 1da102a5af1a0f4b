/* What the dialects' test programs share. Each prints "ok", or the first thing that is wrong. */
#pragma once

#include <stdio.h>
#include <stdlib.h>

#ifdef AMBI_DIALECT_HIP
#define RUNTIME(name) hip##name
#else
#define RUNTIME(name) cuda##name
#endif

static inline void expectSame(double got, double wanted, const char *what, int line) {
    if (got == wanted) return;
    printf("line %d: %s is %.17g, not %.17g\n", line, what, got, wanted);
    exit(1);
}

#define EXPECT(got, wanted) expectSame((double)(got), (double)(wanted), #got, __LINE__)
#define CHECK(...) expectSame((double)(__VA_ARGS__), 0, #__VA_ARGS__, __LINE__)
#define SYNC() (CHECK(RUNTIME(GetLastError)()), CHECK(RUNTIME(DeviceSynchronize)()))

#ifdef __cplusplus
/* Zeroed, and the host's too. It lasts until the program ends. */
template <class T> T *managed(size_t count) {
    T *values = nullptr;
    CHECK(RUNTIME(MallocManaged)(&values, count * sizeof(T)));
    memset((void *)values, 0, count * sizeof(T));
    return values;
}

/* In a kernel whose parameter `failed` points to an int, which gets the lowest line that fails. */
#define REQUIRE(...) ((__VA_ARGS__) ? (void)0 : (void)atomicMin(failed, __LINE__))

static inline void runRequirements(void (*kernel)(int *), dim3 block) {
    enum { NONE = 1 << 30 };
    int *failedLine = managed<int>(1);
    *failedLine = NONE;
    kernel<<<2, block>>>(failedLine);
    SYNC();
    EXPECT(*failedLine, NONE);
}
#endif
