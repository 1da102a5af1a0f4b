/* What the dialects' device side needs from the CPU back end. A file that has one pass has the device's. */
#pragma once

#include <ambi/on/math.h>

#ifdef AMBI_HOST_PASS
#define AMBI_IN_DEVICE_PASS 0
#else
#define AMBI_IN_DEVICE_PASS 1
#endif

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
#define __AMDGCN_WAVEFRONT_SIZE AMBI_CPU_WAVE_SIZE
#define __AMDGCN_WAVEFRONT_SIZE__ AMBI_CPU_WAVE_SIZE
#endif

/* Two of clang's extensions. gcc would ignore the attribute and leave a scalar, so ambicc's rewriter replaces it. */
#ifndef __clang__
#define __builtin_assume(condition) ((void)sizeof((condition) ? 1 : 0))
#define ext_vector_type(count) __ambi_vector_of(count)
#define __ext_vector_type__(count) __ambi_vector_of(count)

namespace ambi {
/* clang pads a vector to a power of two. */
constexpr size_t vectorBytes(size_t elementBytes, size_t count) {
    size_t padded = 1;
    while (padded < count) padded *= 2;
    return elementBytes * padded;
}
} // namespace ambi
#endif
