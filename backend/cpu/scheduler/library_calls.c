/* What kernel files call in place of two functions of the C library, and a question about addresses. */
#undef NDEBUG
#include <assert.h>
#include <link.h>
#include <time.h>

#include <ambi/backend/scheduler.h>

#include "runtime/checker.h"

void ambiCpuAssertFailed(const char *condition, const char *file, unsigned line, const char *function) {
    if (!ambiCpuThread.inKernel) __assert_fail(condition, file, line, function);
    char cause[256];
    snprintf(cause, sizeof cause, "%s:%u: assertion `%s` failed", file, line, condition);
    fprintf(stderr, "%s, in block (%u, %u, %u), thread (%u, %u, %u)\n", cause, blockIdx.x, blockIdx.y, blockIdx.z,
            threadIdx.x, threadIdx.y, threadIdx.z);
    ambiAbandonBlock(ambiErrorAssert, cause);
}

long long ambiCpuNanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000000LL + now.tv_nsec;
}

clock_t ambiCpuClock(void) { return ambiCpuThread.inKernel ? (clock_t)ambiCpuNanoseconds() : clock(); }

static int holdsThreadLocal(struct dl_phdr_info *module, size_t size, void *address) {
    (void)size;
    for (int i = 0; i < module->dlpi_phnum && module->dlpi_tls_data; i++)
        if (module->dlpi_phdr[i].p_type == PT_TLS)
            return (uintptr_t)address - (uintptr_t)module->dlpi_tls_data < module->dlpi_phdr[i].p_memsz;
    return 0;
}

bool ambiCpuIsShared(const void *address) {
    if (ambiCheckIsShared && ambiCheckIsShared(address)) return true;
    return (uintptr_t)address - (uintptr_t)ambiCpuThread.dynamicShared < AMBI_CPU_MAX_SHARED_BYTES ||
           dl_iterate_phdr(holdsThreadLocal, (void *)address);
}
