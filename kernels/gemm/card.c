#include "card.h"

#include <string.h>

/* Properties take longer to gather than a small product takes, so each thread keeps its last device's. */
ambiError_t ambiDescribeCard(ambiCard *card) {
    static _Thread_local ambiCard known;
    static _Thread_local int knownDevice = -1;
    int device = 0;
    AMBI_TRY(ambiGetDevice(&device));
    if (device != knownDevice) {
        ambiDeviceProp properties;
        AMBI_TRY(ambiGetDeviceProperties(&properties, device));
        known = (ambiCard){.units = properties.multiProcessorCount,
                           .waveSize = properties.warpSize,
                           .emulates = strcmp(properties.arch, "cpu") == 0};
        memcpy(known.arch, properties.arch, sizeof known.arch);
        knownDevice = device;
    }
    *card = known;
    return ambiSuccess;
}

bool ambiRunsOn(const ambiVariant *variant, const ambiCard *card) {
    if (!variant->archs || card->emulates) return true;
    for (const char *prefix = variant->archs; *prefix; prefix += strspn(prefix, " ")) {
        const size_t length = strcspn(prefix, " ");
        if (strncmp(card->arch, prefix, length) == 0) return true;
        prefix += length;
    }
    return false;
}
