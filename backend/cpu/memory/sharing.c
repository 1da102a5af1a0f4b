/* Device memory that is not the heap's alone: the program's own mappings, and allocations that processes share. */
#include "sharing.h"

#include <errno.h>
#include <pthread.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "heap.h"
#include "regions.h"
#include "runtime/devices.h"
#include "runtime/observer.h"
#include "runtime/queue.h"

ambiError_t ambiCpuAddMapping(void *start, size_t bytes, int device) {
    AMBI_TRY(ambiCheckDevice(__func__, device));
    const ambiRegion region = {start, bytes, ambiMemoryTypeDevice, device, .borrowed = true};
    AMBI_TRY(ambiRecord(ambiAddRegion(region), __func__));
    AMBI_TELL(ambiRuntimeChecker, registered(start, bytes));
    return ambiSuccess;
}

void ambiCpuRemoveMapping(void *start) {
    ambiAwaitAllDevices();
    if (ambiIsMapping(ambiFindRegion(start))) ambiRemoveRegion(start);
}

typedef struct {
    ambiResource resource;
    ambiSharedFile shared;
    char *pages;     /* of an import; NULL for an export */
    bool isFromPool; /* an import that is freed as an allocation is */
} Sharing;

static void releaseSharing(ambiResource *resource) {
    Sharing *sharing = (Sharing *)resource;
    if (sharing->pages) munmap(sharing->pages, sharing->shared.offset + sharing->shared.bytes);
    else close(sharing->shared.file);
    free(sharing);
}

/* Puts a file with the same contents in place of the pages. A sanitizer must not see the copy, which takes in its own
 * margins. */
static bool moveToFile(char *pages, size_t bytes, int file) {
    for (size_t copied = 0; copied < bytes;) {
        const long written = syscall(SYS_pwrite64, file, pages + copied, bytes - copied, copied);
        if (written < 0 && errno != EINTR) return false;
        copied += written > 0 ? (size_t)written : 0;
    }
    return mmap(pages, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_FIXED, file, 0) != MAP_FAILED;
}

static ambiError_t export(const char *call, ambiRegion region) {
    const size_t pageBytes = (size_t)sysconf(_SC_PAGESIZE), offset = (uintptr_t)region.start % pageBytes;
    const size_t wholeBytes = (offset + region.bytes + pageBytes - 1) / pageBytes * pageBytes;
    ambiSharedFile shared = {AMBI_SHARES_MEMORY, .device = region.device, .offset = offset, .bytes = region.bytes};
    AMBI_TRY(ambiCreateSharedFile(call, &shared));
    Sharing *sharing = malloc(sizeof *sharing);
    if (sharing) *sharing = (Sharing){{1, releaseSharing}, .shared = shared};
    ambiAwaitAllDevices(); /* a write during the move would be lost */
    if (sharing && moveToFile(region.start - offset, wholeBytes, shared.file) &&
        ambiSetSharing(region.start, &sharing->resource))
        return ambiSuccess; /* NOLINT(clang-analyzer-unix.Malloc): the region holds it */
    close(shared.file);
    free(sharing);
    return ambiRecordFailure(ambiErrorMemoryAllocation, call);
}

static ambiError_t findExport(const char *call, ambiSharedFile *shared, void *pointer) {
    ambiRegion region = ambiFindRegion(pointer);
    if (&ambiRuntimeChecker) return ambiFail(ambiErrorNotSupported, "%s: the checker sees only one process", call);
    if (!ambiHasOwnPages(region.bytes))
        return ambiFail(ambiErrorNotSupported, "%s: on the CPU, shared memory must be an allocation of over 256 KiB",
                        call);
    if (!region.sharing) AMBI_TRY(export(call, region));
    region = ambiFindRegion(pointer);
    if (!region.sharing) return ambiFail(ambiErrorInvalidValue, "%s: %p has been freed", call, pointer);
    *shared = ((Sharing *)region.sharing)->shared;
    return ambiSuccess;
}

ambiError_t ambiExportAllocation(const char *call, ambiSharedFile *shared, void *pointer) {
    static pthread_mutex_t exporting = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&exporting);
    const ambiError_t status = findExport(call, shared, pointer);
    pthread_mutex_unlock(&exporting);
    return status;
}

ambiError_t ambiIpcGetMemHandle(ambiIpcMemHandle_t *handle, void *pointer) {
    AMBI_REQUIRE(handle);
    const ambiRegion region = ambiFindRegion(pointer);
    if (region.type != ambiMemoryTypeDevice || region.borrowed || region.pool)
        return ambiFail(ambiErrorInvalidValue, "%s: %p is not from ambiMalloc", __func__, pointer);
    ambiSharedFile shared;
    AMBI_TRY(ambiExportAllocation(__func__, &shared, pointer));
    *handle = (ambiIpcMemHandle_t){0};
    memcpy(handle, &shared, sizeof shared);
    return ambiSuccess;
}

ambiError_t ambiImportAllocation(const char *call, void **pointer, const void *handle, bool isFromPool) {
    Sharing opened = {.resource = {1, releaseSharing}, .isFromPool = isFromPool};
    AMBI_TRY(ambiMapSharedFile(call, &opened.pages, &opened.shared, handle, AMBI_SHARES_MEMORY));
    char *start = opened.pages + opened.shared.offset;
    Sharing *sharing = malloc(sizeof *sharing);
    const ambiError_t status = sharing ? ambiCpuAddMapping(start, opened.shared.bytes, ambiCurrentDevice())
                                       : ambiRecordFailure(ambiErrorMemoryAllocation, call);
    if (!sharing || status != ambiSuccess) {
        munmap(opened.pages, opened.shared.offset + opened.shared.bytes);
        free(sharing);
        return status;
    }
    *sharing = opened;
    ambiSetSharing(start, &sharing->resource);
    *pointer = start;
    return ambiSuccess;
}

bool ambiIsImportFromPool(const void *pointer) {
    const ambiRegion region = ambiFindRegion(pointer);
    return region.start == pointer && region.sharing && ((Sharing *)region.sharing)->isFromPool;
}

ambiError_t ambiIpcOpenMemHandle(void **pointer, ambiIpcMemHandle_t handle, unsigned flags) {
    AMBI_REQUIRE(pointer);
    if (flags & ~ambiIpcMemLazyEnablePeerAccess)
        return ambiFail(ambiErrorInvalidValue, "%s: unknown flags %#x", __func__, flags);
    return ambiImportAllocation(__func__, pointer, &handle, false);
}

ambiError_t ambiIpcCloseMemHandle(void *pointer) {
    const ambiRegion region = ambiFindRegion(pointer);
    if (region.start != pointer || !ambiIsMapping(region) || !region.sharing)
        return ambiFail(ambiErrorInvalidValue, "%s: %p is not from ambiIpcOpenMemHandle", __func__, pointer);
    ambiCpuRemoveMapping(pointer);
    return ambiSuccess;
}
