/* Pools that processes share. A pool's file holds only its identity, and each allocation is shared on its own. */
#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "backend.h"
#include "memory_pools.h"
#include "regions.h"
#include "sharing.h"

typedef struct {
    char mark[8];
    uint64_t identity;
} PoolFile;

static const PoolFile blankFile = {.mark = "ambipool"};

typedef struct {
    ambiSharedFile allocation;
    uint64_t poolIdentity;
} ExportedPointer;

_Static_assert(sizeof(ExportedPointer) <= sizeof(ambiMemPoolPtrExportData), "it must fit the program's bytes");

static ambiError_t checkHandleType(const char *call, ambiMemAllocationHandleType type, unsigned flags) {
    if (type == ambiMemHandleTypePosixFileDescriptor && flags == 0) return ambiSuccess;
    return ambiFail(ambiErrorInvalidValue, "%s: the handle must be a file descriptor, and flags 0", call);
}

static ambiError_t identityOfShareable(const char *call, uint64_t *identity, ambiMemPool_t pool) {
    ambiPoolSharing sharing;
    AMBI_TRY(ambiSharingOfPool(call, &sharing, pool));
    *identity = sharing.identity;
    if (sharing.identity) return ambiSuccess;
    return ambiFail(ambiErrorInvalidValue, "%s: the pool was created with no type of handle", call);
}

ambiError_t ambiMemPoolExportToShareableHandle(void *file, ambiMemPool_t pool, ambiMemAllocationHandleType type,
                                               unsigned flags) {
    AMBI_REQUIRE(file);
    AMBI_TRY(checkHandleType(__func__, type, flags));
    PoolFile contents = blankFile;
    AMBI_TRY(identityOfShareable(__func__, &contents.identity, pool));
    const int created = memfd_create("ambi", 0);
    if (created < 0 || write(created, &contents, sizeof contents) != sizeof contents) {
        const ambiError_t status = ambiFail(ambiErrorMemoryAllocation, "%s: %s", __func__, strerror(errno));
        if (created >= 0) close(created);
        return status;
    }
    *(int *)file = created;
    return ambiSuccess;
}

ambiError_t ambiMemPoolImportFromShareableHandle(ambiMemPool_t *pool, void *file, ambiMemAllocationHandleType type,
                                                 unsigned flags) {
    AMBI_REQUIRE(pool);
    AMBI_TRY(checkHandleType(__func__, type, flags));
    PoolFile contents;
    if (pread((int)(intptr_t)file, &contents, sizeof contents, 0) != sizeof contents ||
        memcmp(contents.mark, blankFile.mark, sizeof contents.mark) != 0)
        return ambiFail(ambiErrorInvalidValue, "%s: that is no pool's file descriptor", __func__);
    return ambiImportPool(__func__, pool, contents.identity);
}

ambiError_t ambiMemPoolExportPointer(ambiMemPoolPtrExportData *data, void *pointer) {
    AMBI_REQUIRE(data);
    const ambiRegion region = ambiFindRegion(pointer);
    if (region.start != pointer || !region.pool)
        return ambiFail(ambiErrorInvalidValue, "%s: %p is not the start of a pool's allocation", __func__, pointer);
    ExportedPointer exported = {0};
    AMBI_TRY(identityOfShareable(__func__, &exported.poolIdentity, region.pool));
    AMBI_TRY(ambiExportAllocation(__func__, &exported.allocation, pointer));
    *data = (ambiMemPoolPtrExportData){0};
    memcpy(data, &exported, sizeof exported);
    return ambiSuccess;
}

ambiError_t ambiMemPoolImportPointer(void **pointer, ambiMemPool_t pool, ambiMemPoolPtrExportData *data) {
    AMBI_REQUIRE(pointer);
    AMBI_REQUIRE(data);
    ExportedPointer exported;
    memcpy(&exported, data, sizeof exported);
    ambiPoolSharing sharing;
    AMBI_TRY(ambiSharingOfPool(__func__, &sharing, pool));
    if (!sharing.isImported || sharing.identity != exported.poolIdentity)
        return ambiFail(ambiErrorInvalidValue, "%s: the pool is not an import of the allocation's", __func__);
    return ambiImportAllocation(__func__, pointer, &exported.allocation, true);
}
