/* How many devices there are, which is this thread's, and which may reach each other's memory. */
#include "devices.h"

#include <pthread.h>
#include <string.h>
#include <unistd.h>

#include "twins.h"

static int total;
static size_t memoryBytes;
static const char *problem;
static _Thread_local int current;
static _Atomic uint64_t peers[AMBI_CPU_MAX_DEVICES];

/* A whole number, with K, M or G for a power of 1024. 0 if it is anything else. */
static unsigned long long readSetting(const char *name, unsigned long long absent) {
    const char *text = getenv(name), *const units = "KMG";
    if (!text || !*text) return absent;
    char *end = NULL;
    const unsigned long long number = *text >= '0' && *text <= '9' ? strtoull(text, &end, 10) : 0;
    const char *unit = end && *end ? strchr(units, *end) : NULL;
    const int shift = unit ? 10 * (int)(unit - units + 1) : 0;
    return !end || end[unit != NULL] || number > (SIZE_MAX / 2) >> shift ? 0 : number << shift;
}

static void readSettings(void) {
    const unsigned long long devices = readSetting("AMBI_CPU_DEVICES", 1);
    memoryBytes = readSetting("AMBI_CPU_MEMORY", (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE));
    if (devices < 1 || devices > AMBI_CPU_MAX_DEVICES) problem = "AMBI_CPU_DEVICES must be a number from 1 to 64";
    else if (memoryBytes == 0) problem = "AMBI_CPU_MEMORY must be a number of bytes, such as 512M or 2G";
    else total = (int)devices;
}

static void start(void) {
    readSettings();
    ambiWarnOfSecondRuntime();
}

int ambiDeviceTotal(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start);
    return total;
}

size_t ambiDeviceMemoryBytes(void) { return ambiDeviceTotal() ? memoryBytes : 0; }
int ambiCurrentDevice(void) { return current; }

ambiError_t ambiCheckDevice(const char *call, int device) {
    if (ambiDeviceTotal() == 0) return ambiFail(ambiErrorInitializationError, "%s: %s", call, problem);
    if (device >= 0 && device < total) return ambiSuccess;
    return ambiFail(ambiErrorInvalidDevice, "%s: there is no device %d; AMBI_CPU_DEVICES is %d", call, device, total);
}

ambiError_t ambiGetDeviceCount(int *count) {
    AMBI_REQUIRE(count);
    *count = ambiDeviceTotal();
    return ambiCheckDevice(__func__, 0);
}

ambiError_t ambiGetDevice(int *device) {
    AMBI_REQUIRE(device);
    *device = current;
    return ambiCheckDevice(__func__, current);
}

ambiError_t ambiSetDevice(int device) {
    AMBI_TRY(ambiCheckDevice(__func__, device));
    current = device;
    return ambiSuccess;
}

bool ambiCanReach(int device, int owner) { return device == owner || (peers[device] >> owner & 1); }
void ambiForgetPeers(int device) { peers[device] = 0; }

ambiError_t ambiDeviceCanAccessPeer(int *canAccess, int device, int peer) {
    AMBI_REQUIRE(canAccess);
    AMBI_TRY(ambiCheckDevice(__func__, device));
    AMBI_TRY(ambiCheckDevice(__func__, peer));
    *canAccess = device != peer;
    return ambiSuccess;
}

ambiError_t ambiDeviceEnablePeerAccess(int peer, unsigned flags) {
    AMBI_TRY(ambiCheckDevice(__func__, peer));
    if (peer == current) return ambiFail(ambiErrorInvalidDevice, "%s: device %d is not its own peer", __func__, peer);
    if (flags) return ambiFail(ambiErrorInvalidValue, "%s: flags must be 0", __func__);
    if (ambiCanReach(current, peer)) return ambiRecordFailure(ambiErrorPeerAccessAlreadyEnabled, __func__);
    peers[current] |= 1ULL << peer;
    return ambiSuccess;
}

ambiError_t ambiDeviceDisablePeerAccess(int peer) {
    AMBI_TRY(ambiCheckDevice(__func__, peer));
    if (peer == current || !ambiCanReach(current, peer))
        return ambiRecordFailure(ambiErrorPeerAccessNotEnabled, __func__);
    peers[current] &= ~(1ULL << peer);
    return ambiSuccess;
}
