#include "shared_memory.h"

#include <pthread.h>
#include <sys/mman.h>

#include "fault.h"
#include "observer.h"

enum {
    RANGE_BYTES = 256 << 20, /* pages cost nothing until they are used */
    MARGIN_BYTES = 1 << 20,  /* at each end */
    GAP_BYTES = 1 << 10,     /* between arrays, and their alignment: the most that a tensor map asks for */
};

static pthread_key_t rangeKey;
static _Thread_local char *range;
static _Thread_local size_t usedBytes;

static void releaseRange(void *start) { munmap(start, RANGE_BYTES); }
static void createKey(void) { pthread_key_create(&rangeKey, releaseRange); }

void *ambiDynamicSharedMemory(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (!range) {
        char *start =
            mmap(NULL, RANGE_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
        if (start == MAP_FAILED) return NULL;
        madvise(start, RANGE_BYTES, MADV_NOHUGEPAGE);
        pthread_once(&once, createKey);
        pthread_setspecific(rangeKey, start);
        range = start;
        usedBytes = MARGIN_BYTES + AMBI_CPU_MAX_SHARED_BYTES + GAP_BYTES;
    }
    return range + MARGIN_BYTES;
}

void *ambiCpuSharedArray(const char *name, size_t bytes, bool isChecked) {
    if (isChecked && &ambiBlockChecker) return ambiBlockChecker.createSharedArray(name, bytes);
    const size_t room = (bytes / GAP_BYTES + 2) * GAP_BYTES;
    if (!ambiDynamicSharedMemory() || room > RANGE_BYTES - MARGIN_BYTES - usedBytes) {
        ambiRaiseFault(ambiErrorLaunchOutOfResources, "no room for %s: the program's __shared__ arrays may take %d MiB",
                       name, (RANGE_BYTES - 3 * MARGIN_BYTES) >> 20);
        return NULL;
    }
    usedBytes += room;
    return range + usedBytes - room;
}

bool ambiCpuIsShared(const void *address) {
    if (range && (uintptr_t)address - (uintptr_t)range < RANGE_BYTES) return true;
    return &ambiBlockChecker && ambiBlockChecker.isShared(address);
}
