/* The CPU poses as one card: an H100 at wave 32, and an MI300 at wave 64. */
#pragma once

#include "backend.h"

typedef struct {
    ambiLaunchLimits launch;
    int sharedBytes, sharedBytesOptin, sharedBytesPerUnit;
} ambiCardLimits;

int ambiDeviceWaveSize(void);
const ambiCardLimits *ambiLimitsAt(int waveSize);
ambiError_t ambiCheckDevice(const char *call, int device);
