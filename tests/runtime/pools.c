/* Pools of stream-ordered memory. */
#include "support/support.h"

static void requirePools(void) {
    requireDevice();
    if (!deviceAttribute(ambiDevAttrMemoryPoolsSupported)) cr_skip_test("the device has no memory pools");
}

TestSuite(pools, .init = requirePools);

static const ambiMemLocation firstDevice = {ambiMemLocationTypeDevice, 0};

static uint64_t attributeOf(ambiMemPool_t pool, ambiMemPoolAttr attribute) {
    uint64_t value = UINT64_MAX;
    ASSERT_OK(ambiMemPoolGetAttribute(pool, attribute, &value));
    return value;
}

static ambiMemPool_t createPool(void) {
    ambiMemPool_t pool = NULL;
    ASSERT_OK(ambiMemPoolCreate(
        &pool, &(ambiMemPoolProps){.allocType = ambiMemAllocationTypePinned, .location = firstDevice}));
    return pool;
}

Test(pools, the_current_pool_serves_allocations_until_it_is_destroyed) {
    ambiMemPool_t standard = NULL, current = NULL, own = createPool();
    void *memory = NULL;
    ASSERT_OK(ambiDeviceGetDefaultMemPool(&standard, 0));
    ASSERT_OK(ambiDeviceSetMemPool(0, own));
    ASSERT_OK(ambiDeviceGetMemPool(&current, 0));
    cr_assert(current == own && own != standard);
    ASSERT_OK(ambiMallocAsync(&memory, 4096, NULL));
    cr_assert_eq(attributeOf(own, ambiMemPoolAttrUsedMemCurrent), 4096);
    cr_assert_eq(attributeOf(standard, ambiMemPoolAttrUsedMemCurrent), 0);
    ASSERT_OK(ambiFreeAsync(memory, NULL));
    ASSERT_OK(ambiMemPoolDestroy(own));
    ASSERT_OK(ambiDeviceGetMemPool(&current, 0));
    cr_assert_eq(current, standard);
}

Test(pools, a_trimmed_pool_keeps_nothing_whatever_its_threshold) {
    ambiMemPool_t pool = createPool();
    uint64_t threshold = 1 << 30;
    void *memory = NULL;
    ASSERT_OK(ambiMemPoolSetAttribute(pool, ambiMemPoolAttrReleaseThreshold, &threshold));
    cr_assert_eq(attributeOf(pool, ambiMemPoolAttrReleaseThreshold), threshold);
    ASSERT_OK(ambiMemPoolSetAccess(pool, &(ambiMemAccessDesc){firstDevice, ambiMemAccessFlagsProtReadWrite}, 1));
    ASSERT_OK(ambiMallocFromPoolAsync(&memory, 4096, pool, NULL));
    ASSERT_OK(ambiFreeAsync(memory, NULL));
    ASSERT_OK(ambiStreamSynchronize(NULL));
    ASSERT_OK(ambiMemPoolTrimTo(pool, 0));
    cr_assert_eq(attributeOf(pool, ambiMemPoolAttrReservedMemCurrent), 0);
    cr_assert_geq(attributeOf(pool, ambiMemPoolAttrUsedMemHigh), 4096);
    ASSERT_STATUS(ambiErrorInvalidValue, ambiMemPoolSetAttribute(pool, ambiMemPoolAttrUsedMemHigh, &threshold));
}
