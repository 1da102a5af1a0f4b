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

/* The devices share the cores and the null stream, and each has its own memory, streams and events. The environment
 * gives their number in AMBI_CPU_DEVICES, and the memory of each in AMBI_CPU_MEMORY. */
enum { AMBI_CPU_MAX_DEVICES = 64 };

int ambiDeviceTotal(void); /* 0 if a setting is wrong */
size_t ambiDeviceMemoryBytes(void);
int ambiCurrentDevice(void);
bool ambiCanReach(int device, int owner);
ambiError_t ambiCheckStreamsDevice(const char *call, ambiStream_t stream, int device);
void ambiForgetPeers(int device);
