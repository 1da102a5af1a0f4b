/* Virtual memory on the CPU. A reservation is a range with no access, physical memory is a file in memory, and a
 * mapping puts the one into the other. The runtime is told of a mapping while some device may use it. */
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdbool.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <ambi/dialect/driver.h>

enum { GRANULARITY = 2 << 20 }; /* as on NVIDIA's cards */

/* A reservation or a mapping. */
typedef struct Range {
    struct Range *next;
    char *start;
    size_t bytes;
    int device;                /* whose memory a mapping shows */
    uint64_t readers, writers; /* a bit for each device */
} Range;

struct ambiPhysicalMemory {
    struct ambiPhysicalMemory *next;
    int file, device;
    size_t bytes;
    ambiMemAllocationHandleType handleTypes;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Range *reservations, *mappings;
static struct ambiPhysicalMemory *memories;

/* Returns the status of a call that is made under the lock. */
#define LOCKED(...) (pthread_mutex_lock(&lock), unlock(__VA_ARGS__))
static ambiError_t unlock(ambiError_t status) {
    pthread_mutex_unlock(&lock);
    return status;
}

static ambiError_t refuse(const char *call, const char *reason) {
    return ambiFail(ambiErrorInvalidValue, "%s: %s", call, reason);
}

static ambiError_t refuseForSystem(const char *call) {
    return ambiFail(ambiErrorMemoryAllocation, "%s: %s", call, strerror(errno));
}

static ambiError_t checkRange(const char *call, const void *start, size_t bytes, unsigned long long flags) {
    if (flags) return refuse(call, "flags must be 0");
    if (bytes == 0 || (bytes | (uintptr_t)start) % GRANULARITY != 0 || bytes > PTRDIFF_MAX - (uintptr_t)start)
        return refuse(call, "the size and the address must be multiples of the granularity, 2 MiB");
    return ambiSuccess;
}

/* The link to the first range of a list that overlaps these bytes, or to its end. */
static Range **findOverlap(Range **list, const char *start, size_t bytes) {
    const uintptr_t low = (uintptr_t)start;
    while (*list && ((uintptr_t)(*list)->start >= low + bytes || (uintptr_t)(*list)->start + (*list)->bytes <= low))
        list = &(*list)->next;
    return list;
}

static bool addRange(Range **list, Range range) {
    Range *added = malloc(sizeof *added);
    if (!added) return false;
    range.next = *list;
    *added = range;
    *list = added;
    return true;
}

static void removeRange(Range **link) {
    Range *range = *link;
    *link = range->next;
    free(range);
}

static char *mapNothing(void *start, size_t bytes, int placement) {
    return mmap(start, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | placement, -1, 0);
}

ambiError_t ambiHasVirtualMemory(int *has, int device) {
    AMBI_TRY(ambiDeviceGet(has, device));
    *has = 1;
    return ambiSuccess;
}

ambiError_t ambiMemGetAllocationGranularity(size_t *bytes, const ambiMemAllocationProp *properties,
                                            ambiMemGranularity kind) {
    AMBI_TRY(ambiCheckAllocationProp(__func__, properties));
    if (!bytes || kind > ambiMemGranularityRecommended) return refuse(__func__, "bytes is NULL, or the kind unknown");
    *bytes = GRANULARITY;
    return ambiSuccess;
}

/* Takes more than is asked for, and gives back what lies outside the aligned part. */
static char *reserveAligned(char *wanted, size_t bytes, size_t alignment) {
    char *whole = mapNothing(wanted, bytes + alignment, 0);
    if (whole == MAP_FAILED) return NULL;
    const size_t before = -(uintptr_t)whole % alignment;
    if (before > 0) munmap(whole, before);
    munmap(whole + before + bytes, alignment - before);
    return whole + before;
}

ambiError_t ambiMemAddressReserve(void **start, size_t bytes, size_t alignment, void *wanted,
                                  unsigned long long flags) {
    AMBI_TRY(checkRange(__func__, wanted, bytes, flags));
    if (!start || alignment & (alignment - 1))
        return refuse(__func__, "start is NULL, or the alignment no power of two");
    char *reserved = reserveAligned(wanted, bytes, alignment > GRANULARITY ? alignment : GRANULARITY);
    if (!reserved) return refuseForSystem(__func__);
    const Range range = {.start = reserved, .bytes = bytes};
    const ambiError_t status = LOCKED(addRange(&reservations, range) ? ambiSuccess : refuseForSystem(__func__));
    if (status == ambiSuccess) *start = reserved;
    else munmap(reserved, bytes);
    return status;
}

static ambiError_t freeReservation(const char *call, char *start, size_t bytes) {
    Range **link = findOverlap(&reservations, start, 1);
    if (!*link || (*link)->start != start || (*link)->bytes != bytes) return refuse(call, "that is no reservation");
    if (*findOverlap(&mappings, start, bytes)) return refuse(call, "part of it is still mapped");
    munmap(start, bytes);
    removeRange(link);
    return ambiSuccess;
}

ambiError_t ambiMemAddressFree(void *start, size_t bytes) { return LOCKED(freeReservation(__func__, start, bytes)); }

static ambiError_t checkRoom(const char *call, size_t bytes, int device) {
    int current = 0;
    size_t available = 0;
    AMBI_TRY(ambiGetDevice(&current));
    AMBI_TRY(ambiSetDevice(device));
    AMBI_TRY(ambiMemGetInfo(&available, NULL));
    AMBI_TRY(ambiSetDevice(current));
    if (bytes <= available) return ambiSuccess;
    return ambiFail(ambiErrorMemoryAllocation, "%s: out of memory: %zu bytes asked for, %zu free", call, bytes,
                    available);
}

/* The memory takes the file, which on failure is closed. */
static ambiError_t addMemory(const char *call, ambiPhysicalMemory_t *memory, struct ambiPhysicalMemory made) {
    ambiPhysicalMemory_t added = made.file >= 0 ? malloc(sizeof *added) : NULL;
    if (!added) {
        const ambiError_t status = refuseForSystem(call);
        if (made.file >= 0) close(made.file);
        return status;
    }
    pthread_mutex_lock(&lock);
    made.next = memories;
    *added = made;
    *memory = memories = added;
    return unlock(ambiSuccess);
}

/* The seals keep its size, and tell it from any other file that is imported. */
enum { SEALS = F_SEAL_GROW | F_SEAL_SHRINK | F_SEAL_SEAL };

static int createFile(size_t bytes) {
    const int file = memfd_create("ambi", MFD_CLOEXEC | MFD_ALLOW_SEALING);
    if (file < 0 || (ftruncate(file, (off_t)bytes) == 0 && fcntl(file, F_ADD_SEALS, SEALS) == 0)) return file;
    close(file);
    return -1;
}

ambiError_t ambiMemCreate(ambiPhysicalMemory_t *memory, size_t bytes, const ambiMemAllocationProp *properties,
                          unsigned long long flags) {
    AMBI_TRY(ambiCheckAllocationProp(__func__, properties));
    AMBI_TRY(checkRange(__func__, NULL, bytes, flags));
    if (!memory) return refuse(__func__, "memory is NULL");
    AMBI_TRY(checkRoom(__func__, bytes, properties->location.id));
    return addMemory(__func__, memory,
                     (struct ambiPhysicalMemory){.file = createFile(bytes),
                                                 .device = properties->location.id,
                                                 .bytes = bytes,
                                                 .handleTypes = properties->requestedHandleTypes});
}

ambiError_t ambiImportPhysicalMemory(ambiPhysicalMemory_t *memory, int file) {
    struct stat status;
    if (fcntl(file, F_GET_SEALS) != SEALS || fstat(file, &status) != 0)
        return refuse(__func__, "that is no file descriptor of exported memory");
    struct ambiPhysicalMemory made = {.bytes = (size_t)status.st_size,
                                      .handleTypes = ambiMemHandleTypePosixFileDescriptor};
    AMBI_TRY(ambiGetDevice(&made.device));
    made.file = fcntl(file, F_DUPFD_CLOEXEC, 0);
    return addMemory(__func__, memory, made);
}

static ambiPhysicalMemory_t *findMemory(ambiPhysicalMemory_t memory) {
    ambiPhysicalMemory_t *link = &memories;
    while (*link && *link != memory) link = &(*link)->next;
    return link;
}

ambiError_t ambiExportPhysicalMemory(int *file, ambiPhysicalMemory_t memory) {
    pthread_mutex_lock(&lock);
    if (!*findMemory(memory)) return unlock(refuse(__func__, "the handle was released or never created"));
    if (!memory->handleTypes) return unlock(refuse(__func__, "the memory was created with no type of handle"));
    *file = dup(memory->file);
    return unlock(*file >= 0 ? ambiSuccess : refuseForSystem(__func__));
}

ambiError_t ambiMemGetAllocationPropertiesFromHandle(ambiMemAllocationProp *properties, ambiPhysicalMemory_t memory) {
    if (!properties) return refuse(__func__, "properties is NULL");
    pthread_mutex_lock(&lock);
    if (!*findMemory(memory)) return unlock(refuse(__func__, "the handle was released or never created"));
    *properties = (ambiMemAllocationProp){.type = ambiMemAllocationTypePinned,
                                          .requestedHandleTypes = memory->handleTypes,
                                          .location = {ambiMemLocationTypeDevice, memory->device}};
    return unlock(ambiSuccess);
}

ambiError_t ambiMemRelease(ambiPhysicalMemory_t memory) {
    pthread_mutex_lock(&lock);
    ambiPhysicalMemory_t *link = findMemory(memory);
    if (!*link) return unlock(refuse(__func__, "the handle was released or never created"));
    *link = memory->next;
    close(memory->file);
    free(memory);
    return unlock(ambiSuccess);
}

/* Whether ranges of the list cover these bytes with no gap; with `isExact`, also with nothing left over. */
static bool isCovered(Range **list, const char *start, size_t bytes, bool isExact) {
    const char *at = start;
    for (const Range *range; at < start + bytes; at = range->start + range->bytes)
        if (!(range = *findOverlap(list, at, 1)) || (isExact && range->start != at)) return false;
    return !isExact || at == start + bytes;
}

static ambiError_t map(const char *call, char *start, size_t bytes, ambiPhysicalMemory_t memory) {
    if (!*findMemory(memory)) return refuse(call, "the handle was released or never created");
    if (bytes > memory->bytes) return refuse(call, "the memory is smaller than the range");
    if (!isCovered(&reservations, start, bytes, false)) return refuse(call, "the range is not reserved");
    if (*findOverlap(&mappings, start, bytes)) return refuse(call, "part of the range is mapped already");
    if (!addRange(&mappings, (Range){.start = start, .bytes = bytes, .device = memory->device}))
        return refuseForSystem(call);
    if (mmap(start, bytes, PROT_NONE, MAP_SHARED | MAP_FIXED, memory->file, 0) != MAP_FAILED) return ambiSuccess;
    const ambiError_t status = refuseForSystem(call);
    removeRange(&mappings);
    return status;
}

ambiError_t ambiMemMap(void *start, size_t bytes, size_t offset, ambiPhysicalMemory_t memory,
                       unsigned long long flags) {
    AMBI_TRY(checkRange(__func__, start, bytes, flags));
    if (offset != 0) return ambiFail(ambiErrorNotSupported, "%s: the offset must be 0, as in CUDA", __func__);
    return LOCKED(map(__func__, start, bytes, memory));
}

static ambiError_t unmap(const char *call, char *start, size_t bytes) {
    if (!isCovered(&mappings, start, bytes, true)) return refuse(call, "the range is not made of whole mappings");
    for (Range **link; *(link = findOverlap(&mappings, start, bytes));) {
        if ((*link)->readers) ambiCpuRemoveMapping((*link)->start);
        removeRange(link);
    }
    return mapNothing(start, bytes, MAP_FIXED) == MAP_FAILED ? refuseForSystem(call) : ambiSuccess;
}

ambiError_t ambiMemUnmap(void *start, size_t bytes) {
    AMBI_TRY(checkRange(__func__, start, bytes, 0));
    return LOCKED(unmap(__func__, start, bytes));
}

static uint64_t withBit(uint64_t bits, int place, bool isSet) {
    return (bits & ~((uint64_t)1 << place)) | (uint64_t)isSet << place;
}

/* The devices share one address space, so what any of them may do, all can. */
static ambiError_t protect(const char *call, Range *mapping, const ambiMemAccessDesc *access, size_t count) {
    uint64_t readers = mapping->readers, writers = mapping->writers;
    for (size_t i = 0; i < count; i++) {
        readers = withBit(readers, access[i].location.id, access[i].flags != ambiMemAccessFlagsProtNone);
        writers = withBit(writers, access[i].location.id, access[i].flags == ambiMemAccessFlagsProtReadWrite);
    }
    if (readers && !mapping->readers) AMBI_TRY(ambiCpuAddMapping(mapping->start, mapping->bytes, mapping->device));
    if (!readers && mapping->readers) ambiCpuRemoveMapping(mapping->start);
    mapping->readers = readers;
    mapping->writers = writers;
    const int protection = (readers ? PROT_READ : PROT_NONE) | (writers ? PROT_WRITE : PROT_NONE);
    return mprotect(mapping->start, mapping->bytes, protection) == 0 ? ambiSuccess : refuseForSystem(call);
}

static ambiError_t setAccess(const char *call, char *start, size_t bytes, const ambiMemAccessDesc *access,
                             size_t count) {
    if (!isCovered(&mappings, start, bytes, true)) return refuse(call, "the range is not made of whole mappings");
    for (Range **link = &mappings; *(link = findOverlap(link, start, bytes)); link = &(*link)->next)
        AMBI_TRY(protect(call, *link, access, count));
    return ambiSuccess;
}

ambiError_t ambiMemSetAccess(void *start, size_t bytes, const ambiMemAccessDesc *access, size_t count) {
    AMBI_TRY(checkRange(__func__, start, bytes, 0));
    if (!access || count == 0) return refuse(__func__, "no access is given");
    for (size_t i = 0; i < count; i++) {
        int device = 0;
        const ambiMemAccessFlags flags = access[i].flags;
        if (access[i].location.type != ambiMemLocationTypeDevice) return refuse(__func__, "a location is no device");
        if (flags != ambiMemAccessFlagsProtNone && flags != ambiMemAccessFlagsProtRead &&
            flags != ambiMemAccessFlagsProtReadWrite)
            return refuse(__func__, "unknown flags");
        AMBI_TRY(ambiDeviceGet(&device, access[i].location.id));
    }
    return LOCKED(setAccess(__func__, start, bytes, access, count));
}
