#include "regions.h"

#include <pthread.h>
#include <search.h>
#include <stdatomic.h>

#include "heap.h"
#include "memory_pools.h"
#include "runtime/devices.h"
#include "runtime/observer.h"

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

size_t ambiRoomAt(const void *address) {
    pthread_mutex_lock(&lock);
    const ambiRegion *last = findHolder(address), *next = NULL;
    while (last && ambiIsMapping(*last) && (next = findHolder(last->start + last->bytes)) && ambiIsMapping(*next))
        last = next;
    const size_t room = last ? (size_t)(last->start + last->bytes - (const char *)address) : 0;
    pthread_mutex_unlock(&lock);
    return room;
}

bool ambiSetSharing(const void *start, ambiResource *sharing) {
    pthread_mutex_lock(&lock);
    ambiRegion *holder = findHolder(start);
    const bool found = holder && holder->start == start;
    if (found) holder->sharing = sharing;
    pthread_mutex_unlock(&lock);
    return found;
}

/* It is in the tree no more. */
static void forget(ambiRegion *region) {
    if (region->type == ambiMemoryTypeDevice) allocatedBytes[region->device] -= region->bytes;
    if (region->pool) ambiReturnToPool(region->pool, region->bytes);
    if (region->borrowed) AMBI_TELL(ambiRuntimeChecker, unregistered(region->start));
    ambiDrop(region->sharing);
    free(region);
}

bool ambiRemoveRegion(const void *start) {
    pthread_mutex_lock(&lock);
    ambiRegion *holder = findHolder(start);
    const bool found = holder && holder->start == start;
    if (found) {
        tdelete(holder, &regions, compareRegions);
        forget(holder);
    }
    pthread_mutex_unlock(&lock);
    return found;
}

static int resetDevice; /* for keepOthers, under the lock */

static void keepOthers(void *owned) {
    ambiRegion *region = owned;
    if (region->device != resetDevice || region->keeper || ambiIsMapping(*region)) {
        tsearch(region, &regions, compareRegions);
        return;
    }
    if (!region->borrowed) ambiHeapFree(region->start, region->bytes);
    forget(region);
}

void ambiFreeRegionsOf(int device) {
    pthread_mutex_lock(&lock);
    void *all = regions;
    regions = NULL;
    resetDevice = device;
    tdestroy(all, keepOthers);
    pthread_mutex_unlock(&lock);
}

size_t ambiAllocatedBytes(int device) { return allocatedBytes[device]; }
