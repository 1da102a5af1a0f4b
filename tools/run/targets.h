/* The AMD processors that ambi-run emulates. */
#pragma once

#include <stdbool.h>

typedef enum { CDNA2, CDNA3, CDNA4, RDNA3, RDNA4 } Generation;

typedef struct {
    const char *name, *features;
    const char *genericName; /* the family whose code also runs here, or "" */
    Generation generation;
    unsigned machine, genericMachine; /* EF_AMDGPU_MACH, in a code object's ELF header */
    int major, minor;
    int waveSize, ldsBytes; /* the latter for each workgroup */
    int wavesPerUnit;
    /* Those of the target's largest card, so that a program plans its launches as it would there. HIP counts an
     * RDNA work-group processor as one unit. The clocks say nothing of how fast anything runs here. */
    int units, l2Bytes, clockKilohertz, memoryKilohertz, memoryBusBits;
} Target;

enum { TARGET_COUNT = 5 };
extern const Target targets[TARGET_COUNT];

/* NULL if there is none. Features after a colon are ignored. */
const Target *findTarget(const char *name);

static inline bool isRdna(const Target *target) { return target->generation >= RDNA3; }
