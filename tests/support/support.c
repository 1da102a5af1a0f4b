#include "support.h"

void requireDevice(void) {
    int count = 0;
    if (ambiGetDeviceCount(&count) == ambiSuccess) return;
    const char *required = getenv("AMBI_REQUIRE_DEVICE");
    cr_assert(!required || strcmp(required, "1") != 0, "AMBI_REQUIRE_DEVICE is 1, but %s", ambiGetErrorDetail());
    cr_skip_test("needs a device");
}

bool onBackend(const char *name) { return strcmp(ambiGetBuildInfo()->backend, name) == 0; }

bool isEmulated(void) {
    ambiDeviceProp properties;
    return onBackend("cpu") ||
           (ambiGetDeviceProperties(&properties, 0) == ambiSuccess && strstr(properties.name, "emulated"));
}

int deviceAttribute(ambiDeviceAttr attribute) {
    int value = 0;
    ASSERT_OK(ambiDeviceGetAttribute(&value, attribute, 0));
    return value;
}

void *deviceMemory(size_t bytes) {
    void *memory = NULL;
    ASSERT_OK(ambiMalloc(&memory, bytes));
    ASSERT_OK(ambiMemset(memory, 0, bytes));
    ASSERT_OK(ambiDeviceSynchronize());
    return memory;
}

void *managedMemory(size_t bytes) {
    void *memory = NULL;
    ASSERT_OK(ambiMallocManaged(&memory, bytes, ambiMemAttachGlobal));
    return memset(memory, 0, bytes);
}

uint64_t randomBits(void) { return (uint64_t)mrand48() << 32 | (uint32_t)mrand48(); }
double randomUniform(void) { return 2 * drand48() - 1; }

void runChecksOn(const ambiKernel *kernel, dim3 grid, dim3 block, size_t sharedBytes, void *data) {
    Checks checks = {managedMemory(sizeof(Verdict)), data};
    void *arguments = &checks;
    ASSERT_OK(ambiLaunchDescribed(kernel, grid, block, sharedBytes, NULL, &arguments));
    ASSERT_OK(ambiDeviceSynchronize());
    const Verdict verdict = *checks.verdict;
    cr_assert(verdict.checked, "%s checked nothing", kernel->name);
    cr_assert(verdict.failures == 0,
              "%s, in blocks of %u x %u x %u: %u failures; at line %d, thread %d got %lld (%#llx), not %lld (%#llx)",
              kernel->name, block.x, block.y, block.z, verdict.failures, verdict.line, verdict.thread,
              (long long)verdict.got, verdict.got, (long long)verdict.wanted, verdict.wanted);
    ASSERT_OK(ambiFree(checks.verdict));
}

void runChecks(const ambiKernel *kernel, unsigned threads) {
    runChecksOn(kernel, ambiDim3(1, 1, 1), ambiDim3(threads, 1, 1), 0, NULL);
}
