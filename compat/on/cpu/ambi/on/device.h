/* What the dialects' device side needs from the CPU back end. There is one pass, and it poses as the device's. */
#pragma once

#include <ambi/on/gpu_math.h>

#define AMBI_IN_DEVICE_PASS 1

/* In a kernel it counts as clock64() does. */
extern "C" clock_t clock() noexcept asm("ambiCpuClock"); /* NOLINT(readability-redundant-declaration) */

namespace ambi {

AMBI_DEVICE void requireCaller(ambiLaneMask, int) {} /* the scheduler does */
AMBI_DEVICE bool isShared(const void *address) { return ambiCpuIsShared(address); }
AMBI_DEVICE bool isLocal(const void *address) { return ambiCpuIsOnStack(address); }
AMBI_DEVICE bool isCooperative() { return ambiCpuIsCooperative(); }

AMBI_DEVICE void syncGrid() {
    __syncthreads();
    if (ambiThreadRank() == 0) ambiCpuMeetGrid();
    __syncthreads();
}

} // namespace ambi

#ifdef AMBI_DIALECT_HIP
#include <ambi/on/amd_builtins.h>
#endif
