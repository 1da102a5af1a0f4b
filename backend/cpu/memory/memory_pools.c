#include "memory_pools.h"

#include <pthread.h>
#include <unistd.h>

#include "runtime/devices.h"
#include "runtime/handles.h"

struct ambiCpuMemPool {
    uint64_t values[ambiMemPoolAttrUsedMemHigh + 1]; /* by attribute */
    size_t limit;
    bool destroyed;                                  /* it lasts until its last allocation is freed */
    ambiMemAccessFlags access[AMBI_CPU_MAX_DEVICES]; /* as it was asked for */
    ambiPoolSharing sharing;
};

static const char kind[] = "memory pool";
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static ambiMemPool_t defaultPools[AMBI_CPU_MAX_DEVICES], currentPools[AMBI_CPU_MAX_DEVICES];
static ambiMemPool_t graphPools[AMBI_CPU_MAX_DEVICES];

static ambiMemPool_t createPool(size_t limit, int device) {
    ambiMemPool_t pool = ambiCreateObject(kind, sizeof *pool);
    if (!pool) return NULL;
    for (int i = ambiMemPoolReuseFollowEventDependencies; i <= ambiMemPoolReuseAllowInternalDependencies; i++)
        pool->values[i] = 1;
    pool->limit = limit ? limit : SIZE_MAX;
    pool->access[device] = ambiMemAccessFlagsProtReadWrite;
    return pool;
}

static ambiError_t checkPool(const char *call, ambiMemPool_t pool) {
    return ambiCheckObject(call, kind, ambiIsObject(kind, pool) && !pool->destroyed ? pool : NULL);
}

static void setUse(ambiMemPool_t pool, uint64_t bytes) {
    uint64_t *values = pool->values;
    values[ambiMemPoolAttrUsedMemCurrent] = values[ambiMemPoolAttrReservedMemCurrent] = bytes;
    if (bytes > values[ambiMemPoolAttrUsedMemHigh]) values[ambiMemPoolAttrUsedMemHigh] = bytes;
    if (bytes > values[ambiMemPoolAttrReservedMemHigh]) values[ambiMemPoolAttrReservedMemHigh] = bytes;
}

ambiError_t ambiTakeFromPool(const char *call, ambiMemPool_t pool, size_t bytes) {
    AMBI_TRY(checkPool(call, pool));
    if (pool->sharing.isImported)
        return ambiFail(ambiErrorInvalidValue, "%s: only its own process may allocate from a pool", call);
    pthread_mutex_lock(&lock);
    const uint64_t used = pool->values[ambiMemPoolAttrUsedMemCurrent];
    const bool fits = bytes <= pool->limit - used;
    if (fits) setUse(pool, used + bytes);
    pthread_mutex_unlock(&lock);
    return fits ? ambiSuccess
                : ambiFail(ambiErrorMemoryAllocation, "%s: out of memory: the pool cannot give %zu bytes", call, bytes);
}

void ambiReturnToPool(ambiMemPool_t pool, size_t bytes) {
    pthread_mutex_lock(&lock);
    setUse(pool, pool->values[ambiMemPoolAttrUsedMemCurrent] - bytes);
    if (pool->destroyed && pool->values[ambiMemPoolAttrUsedMemCurrent] == 0) ambiDestroyObject(pool);
    pthread_mutex_unlock(&lock);
}

static ambiError_t getPool(const char *call, ambiMemPool_t *pool, int device, bool current) {
    if (!pool) return ambiFail(ambiErrorInvalidValue, "%s: pool is NULL", call);
    AMBI_TRY(ambiCheckDevice(call, device));
    pthread_mutex_lock(&lock);
    if (!defaultPools[device]) defaultPools[device] = createPool(0, device);
    *pool = current && currentPools[device] ? currentPools[device] : defaultPools[device];
    pthread_mutex_unlock(&lock);
    return *pool ? ambiSuccess : ambiRecordFailure(ambiErrorMemoryAllocation, call);
}

ambiError_t ambiDeviceGetDefaultMemPool(ambiMemPool_t *pool, int device) {
    return getPool(__func__, pool, device, false);
}
ambiError_t ambiDeviceGetMemPool(ambiMemPool_t *pool, int device) { return getPool(__func__, pool, device, true); }

ambiError_t ambiPoolOfGraphs(const char *call, ambiMemPool_t *pool, int device) {
    AMBI_TRY(ambiCheckDevice(call, device));
    pthread_mutex_lock(&lock);
    if (!graphPools[device]) graphPools[device] = createPool(0, device);
    *pool = graphPools[device];
    pthread_mutex_unlock(&lock);
    return *pool ? ambiSuccess : ambiRecordFailure(ambiErrorMemoryAllocation, call);
}

ambiError_t ambiDeviceSetMemPool(int device, ambiMemPool_t pool) {
    AMBI_TRY(ambiCheckDevice(__func__, device));
    AMBI_TRY(checkPool(__func__, pool));
    pthread_mutex_lock(&lock);
    currentPools[device] = pool;
    pthread_mutex_unlock(&lock);
    return ambiSuccess;
}

static ambiError_t checkLocation(const char *call, ambiMemLocation location) {
    if (location.type == ambiMemLocationTypeDevice) return ambiCheckDevice(call, location.id);
    return ambiFail(ambiErrorInvalidValue, "%s: the location must be a device", call);
}

ambiError_t ambiMemPoolCreate(ambiMemPool_t *pool, const ambiMemPoolProps *properties) {
    AMBI_REQUIRE(pool);
    AMBI_REQUIRE(properties);
    AMBI_TRY(checkLocation(__func__, properties->location));
    if (properties->allocType != ambiMemAllocationTypePinned)
        return ambiFail(ambiErrorInvalidValue, "%s: a pool must be pinned", __func__);
    if (properties->handleTypes & ~ambiMemHandleTypePosixFileDescriptor)
        return ambiFail(ambiErrorInvalidValue, "%s: a pool can be shared only by a file descriptor", __func__);
    *pool = createPool(properties->maxSize, properties->location.id);
    if (!*pool) return ambiRecordFailure(ambiErrorMemoryAllocation, __func__);
    if (properties->handleTypes != ambiMemHandleTypeNone) {
        static _Atomic uint32_t created;
        (*pool)->sharing.identity = (uint64_t)getpid() << 32 | ++created;
    }
    return ambiSuccess;
}

ambiError_t ambiImportPool(const char *call, ambiMemPool_t *pool, uint64_t identity) {
    *pool = createPool(0, ambiCurrentDevice());
    if (!*pool) return ambiRecordFailure(ambiErrorMemoryAllocation, call);
    (*pool)->sharing = (ambiPoolSharing){identity, .isImported = true};
    return ambiSuccess;
}

ambiError_t ambiSharingOfPool(const char *call, ambiPoolSharing *sharing, ambiMemPool_t pool) {
    AMBI_TRY(checkPool(call, pool));
    *sharing = pool->sharing;
    return ambiSuccess;
}

ambiError_t ambiMemPoolDestroy(ambiMemPool_t pool) {
    AMBI_TRY(checkPool(__func__, pool));
    for (int i = 0; i < AMBI_CPU_MAX_DEVICES; i++)
        if (pool == defaultPools[i])
            return ambiFail(ambiErrorInvalidValue, "%s: this is the device's own pool", __func__);
    pthread_mutex_lock(&lock);
    for (int i = 0; i < AMBI_CPU_MAX_DEVICES; i++)
        if (pool == currentPools[i]) currentPools[i] = NULL;
    pool->destroyed = true;
    if (pool->values[ambiMemPoolAttrUsedMemCurrent] == 0) ambiDestroyObject(pool);
    pthread_mutex_unlock(&lock);
    return ambiSuccess;
}

static ambiError_t checkAttribute(const char *call, ambiMemPool_t pool, ambiMemPoolAttr attribute, const void *value) {
    if (attribute < ambiMemPoolReuseFollowEventDependencies || attribute > ambiMemPoolAttrUsedMemHigh)
        return ambiFail(ambiErrorInvalidValue, "%s: unknown attribute %d", call, (int)attribute);
    return value ? checkPool(call, pool) : ambiFail(ambiErrorInvalidValue, "%s: value is NULL", call);
}

/* The reuse switches are ints, and the rest 64 bits. */
static bool isSwitch(ambiMemPoolAttr attribute) { return attribute < ambiMemPoolAttrReleaseThreshold; }

ambiError_t ambiMemPoolSetAttribute(ambiMemPool_t pool, ambiMemPoolAttr attribute, void *value) {
    AMBI_TRY(checkAttribute(__func__, pool, attribute, value));
    const uint64_t wanted = isSwitch(attribute) ? *(int *)value != 0 : *(uint64_t *)value;
    const bool isPeak = attribute == ambiMemPoolAttrReservedMemHigh || attribute == ambiMemPoolAttrUsedMemHigh;
    if (attribute > ambiMemPoolAttrReleaseThreshold && (!isPeak || wanted != 0))
        return ambiFail(ambiErrorInvalidValue, "%s: use cannot be set, and its peak only to 0", __func__);
    pthread_mutex_lock(&lock);
    pool->values[attribute] = wanted;
    setUse(pool, pool->values[ambiMemPoolAttrUsedMemCurrent]);
    pthread_mutex_unlock(&lock);
    return ambiSuccess;
}

ambiError_t ambiMemPoolGetAttribute(ambiMemPool_t pool, ambiMemPoolAttr attribute, void *value) {
    AMBI_TRY(checkAttribute(__func__, pool, attribute, value));
    pthread_mutex_lock(&lock);
    if (isSwitch(attribute)) *(int *)value = (int)pool->values[attribute];
    else *(uint64_t *)value = pool->values[attribute];
    pthread_mutex_unlock(&lock);
    return ambiSuccess;
}

/* The checker lets every device reach a pool's memory. */
ambiError_t ambiMemPoolSetAccess(ambiMemPool_t pool, const ambiMemAccessDesc *access, size_t count) {
    AMBI_REQUIRE(access);
    for (size_t i = 0; i < count; i++) AMBI_TRY(checkLocation(__func__, access[i].location));
    AMBI_TRY(checkPool(__func__, pool));
    pthread_mutex_lock(&lock);
    for (size_t i = 0; i < count; i++) pool->access[access[i].location.id] = access[i].flags;
    pthread_mutex_unlock(&lock);
    return ambiSuccess;
}

ambiError_t ambiMemPoolGetAccess(ambiMemAccessFlags *flags, ambiMemPool_t pool, ambiMemLocation *location) {
    AMBI_REQUIRE(flags);
    AMBI_REQUIRE(location);
    AMBI_TRY(checkLocation(__func__, *location));
    AMBI_TRY(checkPool(__func__, pool));
    pthread_mutex_lock(&lock);
    *flags = pool->access[location->id];
    pthread_mutex_unlock(&lock);
    return ambiSuccess;
}

ambiError_t ambiMemPoolTrimTo(ambiMemPool_t pool, size_t keptBytes) {
    (void)keptBytes;
    return checkPool(__func__, pool);
}

typedef ambiError_t AttributeCall(ambiMemPool_t pool, ambiMemPoolAttr attribute, void *value);

static ambiError_t callOnGraphs(const char *call, AttributeCall *onPool, int device,
                                ambiGraphMemAttributeType attribute, void *bytes) {
    static const ambiMemPoolAttr ofPool[] = {[ambiGraphMemAttrUsedMemCurrent] = ambiMemPoolAttrUsedMemCurrent,
                                             [ambiGraphMemAttrUsedMemHigh] = ambiMemPoolAttrUsedMemHigh,
                                             [ambiGraphMemAttrReservedMemCurrent] = ambiMemPoolAttrReservedMemCurrent,
                                             [ambiGraphMemAttrReservedMemHigh] = ambiMemPoolAttrReservedMemHigh};
    if (attribute > ambiGraphMemAttrReservedMemHigh)
        return ambiFail(ambiErrorInvalidValue, "%s: unknown attribute %d", call, (int)attribute);
    ambiMemPool_t pool = NULL;
    const ambiError_t status = ambiPoolOfGraphs(call, &pool, device);
    return pool ? onPool(pool, ofPool[attribute], bytes) : status;
}

ambiError_t ambiDeviceGetGraphMemAttribute(int device, ambiGraphMemAttributeType attribute, void *bytes) {
    return callOnGraphs(__func__, ambiMemPoolGetAttribute, device, attribute, bytes);
}

ambiError_t ambiDeviceSetGraphMemAttribute(int device, ambiGraphMemAttributeType attribute, void *bytes) {
    return callOnGraphs(__func__, ambiMemPoolSetAttribute, device, attribute, bytes);
}

/* Nothing is kept that no graph holds. */
ambiError_t ambiDeviceGraphMemTrim(int device) { return ambiCheckDevice(__func__, device); }
