#include "card.h"

#include <string.h>

#include "tuning.h"

/* The first row that matches serves. Only the last was measured, on an H100. */
static const ambiCostModel models[] = {
    /* From data sheets: CDNA 3 has 64 bytes a cycle from L2 for each compute unit, and 5.3 TB/s for 304 of them. */
    {.archs = "gfx",
     .cacheBytesPerCycle = 48,
     .memoryBytesPerCycle = 7,
     .sliceBytesPerCycle = 5,
     .sliceCycles = 20,
     .loneBytesPerCycle = 48,
     .cachedBytes = 32 << 20,
     .memoryLatency = 5,
     .offLineCost = 1.34,
     .offSectorCost = 1.34,
     .scalarStoreCost = 3.75,
     .loneBlockRate = 0.73,
     .kernelCycles = 6000,
     .workspaceCycles = 1500,
     .guardCycles = 30000},
    {.archs = NULL,
     .cacheBytesPerCycle = 55,
     .memoryBytesPerCycle = 12.5,
     .sliceBytesPerCycle = 9,
     .sliceCycles = 20,
     .loneBytesPerCycle = 55,
     .cachedBytes = 32 << 20,
     .memoryLatency = 5,
     .offLineCost = 1.34,
     .offSectorCost = 2.43,
     .scalarStoreCost = 3.75,
     .loneBlockRate = 0.73,
     .keepsPairs = true,
     .kernelCycles = 4300,
     .workspaceCycles = 1500,
     .guardCycles = 22600},
};

static bool isAmong(const char *arch, const char *prefixes) {
    if (!prefixes) return true;
    for (const char *prefix = prefixes; *prefix; prefix += strspn(prefix, " ")) {
        const size_t length = strcspn(prefix, " ");
        if (strncmp(arch, prefix, length) == 0) return true;
        prefix += length;
    }
    return false;
}

/* No runtime reports this, but each partition of an MI300 or MI350 is a whole number of equal chiplets. */
static int countChiplets(const char *arch, int units) {
    static const struct {
        const char *archs;
        int units;
    } chiplets[] = {{"gfx94", 38}, {"gfx95", 32}};
    for (size_t i = 0; i < sizeof chiplets / sizeof *chiplets; i++)
        if (isAmong(arch, chiplets[i].archs) && units % chiplets[i].units == 0) return units / chiplets[i].units;
    return 1;
}

/* From the vendors' tables of throughputs. An RDNA unit is a work-group processor. */
static int slowFp64RateOf(const char *arch) {
    if (isAmong(arch, "sm_75 sm_86 sm_87 sm_89 sm_12")) return 2;
    return isAmong(arch, "gfx11 gfx120") ? 4 : 0;
}

ambiCard ambiMakeCard(const char *arch, const char *matrixInstruction, int units, int waveSize) {
    ambiCard card = {.units = units, .waveSize = waveSize, .emulates = strcmp(arch, "cpu") == 0, .model = models};
    card.chiplets = countChiplets(arch, units);
    card.slowFp64Rate = slowFp64RateOf(arch);
    snprintf(card.arch, sizeof card.arch, "%s", arch);
    snprintf(card.matrixInstruction, sizeof card.matrixInstruction, "%s", matrixInstruction);
    while (!isAmong(arch, card.model->archs)) card.model++;
    return card;
}

/* Properties take longer to gather than a small product takes, so each thread keeps its last device's. */
ambiError_t ambiDescribeCard(const ambiCard **card) {
    static _Thread_local ambiCard known;
    static _Thread_local int knownDevice = -1;
    int device = 0;
    AMBI_TRY(ambiGetDevice(&device));
    if (device != knownDevice) {
        ambiDeviceProp properties;
        AMBI_TRY(ambiGetDeviceProperties(&properties, device));
        known = ambiMakeCard(properties.arch, properties.matrixInstruction, properties.multiProcessorCount,
                             properties.warpSize);
        /* By name, since the H20 has the same architecture and much slower matrix units. */
        known.fitsModel = strstr(properties.name, "H100") || strstr(properties.name, "H200");
        known.corrections = ambiLoadCorrections(&properties, &known);
        knownDevice = device;
    }
    *card = &known;
    return ambiSuccess;
}

bool ambiRunsOn(const ambiVariant *variant, const ambiCard *card) {
    if (variant->kind->isUsable && !variant->kind->isUsable()) return false;
    return card->emulates || isAmong(card->arch, variant->archs) || isAmong(card->matrixInstruction, variant->archs);
}
