/* The devices share the cores and any fault. Each has its own memory, streams, events and peers. The environment gives
 * their number in AMBI_CPU_DEVICES, and the memory of each in AMBI_CPU_MEMORY. */
#pragma once

#include "backend.h"

enum { AMBI_CPU_MAX_DEVICES = 64 };

int ambiDeviceTotal(void); /* 0 if a setting is wrong */
size_t ambiDeviceMemoryBytes(void);
int ambiCurrentDevice(void);
ambiError_t ambiCheckDevice(const char *call, int device);
bool ambiCanReach(int device, int owner);
void ambiForgetPeers(int device);
