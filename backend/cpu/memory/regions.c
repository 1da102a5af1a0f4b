#include "regions.h"

#include <pthread.h>
#include <search.h>
#include <stdatomic.h>
#include <sys/mman.h>

#include "memory_pools.h"
#include "runtime/checker.h"
#include "runtime/device.h"

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *regions;
static _Atomic size_t allocatedBytes[AMBI_CPU_MAX_DEVICES];

/* Regions that overlap compare equal. */
static int compareRegions(const void *a, const void *b) {
    const ambiRegion *left = a, *right = b;
    const uintptr_t leftStart = (uintptr_t)left->start, rightStart = (uintptr_t)right->start;
    if (leftStart < rightStart) return rightStart - leftStart < left->bytes ? 0 : -1;
    return leftStart - rightStart < right->bytes ? 0 : 1;
}

static ambiRegion *findHolder(const void *address) {
    const ambiRegion key = {.start = (char *)address, .bytes = 1};
    ambiRegion *const *node = tfind(&key, &regions, compareRegions);
    return node ? *node : NULL;
}

ambiError_t ambiAddRegion(ambiRegion region) {
    ambiRegion *added = malloc(sizeof *added);
    if (!added) return ambiErrorMemoryAllocation;
    *added = region;
    pthread_mutex_lock(&lock);
    ambiRegion *const *node = tsearch(added, &regions, compareRegions);
    const ambiError_t status = !node            ? ambiErrorMemoryAllocation
                               : *node != added ? ambiErrorHostMemoryAlreadyRegistered
                                                : ambiSuccess;
    pthread_mutex_unlock(&lock);
    if (status != ambiSuccess) free(added);
    else if (region.type == ambiMemoryTypeDevice) allocatedBytes[region.device] += region.bytes;
    return status;
}

ambiRegion ambiFindRegion(const void *address) {
    pthread_mutex_lock(&lock);
    const ambiRegion *holder = findHolder(address);
    const ambiRegion region = holder ? *holder : (ambiRegion){.type = ambiMemoryTypeUnregistered};
    pthread_mutex_unlock(&lock);
    return region;
}

bool ambiRemoveRegion(const void *start) {
    pthread_mutex_lock(&lock);
    ambiRegion *holder = findHolder(start);
    const bool found = holder && holder->start == start;
    if (found) {
        tdelete(holder, &regions, compareRegions);
        if (holder->type == ambiMemoryTypeDevice) allocatedBytes[holder->device] -= holder->bytes;
        free(holder);
    }
    pthread_mutex_unlock(&lock);
    return found;
}

ambiRegion ambiAdjustRegion(const void *start, int moreHolders, bool freed) {
    ambiRegion adjusted = {0};
    pthread_mutex_lock(&lock);
    ambiRegion *holder = findHolder(start);
    if (holder && holder->start == start && holder->holders + moreHolders >= 0) {
        holder->holders += moreHolders;
        holder->freed |= freed;
        adjusted = *holder;
    }
    pthread_mutex_unlock(&lock);
    return adjusted;
}

void ambiFreeMemory(void *start) {
    if (!ambiCheckRelease || !ambiCheckRelease(start)) free(start);
}

static int resetDevice; /* for keepOthers, under the lock */

static void keepOthers(void *owned) {
    ambiRegion *region = owned;
    if (region->device != resetDevice && tsearch(region, &regions, compareRegions)) return;
    if (region->pool) ambiReturnToPool(region->pool, region->bytes);
    if (!region->borrowed) ambiFreeMemory(region->start);
    free(region);
}

void ambiFreeRegionsOf(int device) {
    pthread_mutex_lock(&lock);
    void *all = regions;
    regions = NULL;
    resetDevice = device;
    tdestroy(all, keepOthers);
    allocatedBytes[device] = 0;
    pthread_mutex_unlock(&lock);
}

size_t ambiAllocatedBytes(int device) { return allocatedBytes[device]; }

void ambiPreferHugePages(void *start, size_t bytes) {
    enum { HUGE_PAGE = 2 << 20, FEWEST = 8 };
    const size_t before = -(uintptr_t)start % HUGE_PAGE;
    if (bytes / HUGE_PAGE >= FEWEST)
        madvise((char *)start + before, (bytes - before) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
}
