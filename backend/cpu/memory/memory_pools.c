#include "memory_pools.h"

#include <pthread.h>

#include "runtime/devices.h"
#include "runtime/handles.h"

struct ambiCpuMemPool {
    uint64_t values[ambiMemPoolAttrUsedMemHigh + 1]; /* by attribute */
    size_t limit;
    bool destroyed; /* it lasts until its last allocation is freed */
};

static const char kind[] = "memory pool";
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static ambiMemPool_t defaultPools[AMBI_CPU_MAX_DEVICES], currentPools[AMBI_CPU_MAX_DEVICES];

static ambiMemPool_t createPool(size_t limit) {
    ambiMemPool_t pool = ambiCreateObject(kind, sizeof *pool);
    if (!pool) return NULL;
    for (int i = ambiMemPoolReuseFollowEventDependencies; i <= ambiMemPoolReuseAllowInternalDependencies; i++)
        pool->values[i] = 1;
    pool->limit = limit ? limit : SIZE_MAX;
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
    if (!defaultPools[device]) defaultPools[device] = createPool(0);
    *pool = current && currentPools[device] ? currentPools[device] : defaultPools[device];
    pthread_mutex_unlock(&lock);
    return *pool ? ambiSuccess : ambiRecordFailure(ambiErrorMemoryAllocation, call);
}

ambiError_t ambiDeviceGetDefaultMemPool(ambiMemPool_t *pool, int device) {
    return getPool(__func__, pool, device, false);
}
ambiError_t ambiDeviceGetMemPool(ambiMemPool_t *pool, int device) { return getPool(__func__, pool, device, true); }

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
    if (properties->allocType != ambiMemAllocationTypePinned || properties->handleTypes != ambiMemHandleTypeNone)
        return ambiFail(ambiErrorInvalidValue, "%s: a pool must be pinned, and not shared between processes", __func__);
    *pool = createPool(properties->maxSize);
    return *pool ? ambiSuccess : ambiRecordFailure(ambiErrorMemoryAllocation, __func__);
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
    return checkPool(__func__, pool);
}

ambiError_t ambiMemPoolTrimTo(ambiMemPool_t pool, size_t keptBytes) {
    (void)keptBytes;
    return checkPool(__func__, pool);
}
