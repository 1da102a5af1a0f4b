/* The CPU poses as one card: an H100 at wave 32, and an MI300 at wave 64. */
#pragma once

#include "backend.h"

typedef struct {
    ambiLaunchLimits launch;
    int sharedBytes;      /* of a block that has not opted in for more */
    int sharedBytesOptin; /* of one that has */
    int sharedBytesPerUnit;
} ambiCardLimits;

int ambiDeviceWaveSize(void);
const ambiCardLimits *ambiLimitsAt(int waveSize);
/* Undoes ambiDeviceSetLimit. */
void ambiRestoreLimits(void);
