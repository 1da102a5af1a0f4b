/* What lowered PTX needs from the HIP back end. */
#pragma once

#include <ambi/portable/narrow_formats.h>

namespace ambi::ptx {

struct Binary16 {
    static AMBI_DEVICE unsigned short narrow(float value) { return bitCast<unsigned short>((_Float16)value); }
    static AMBI_DEVICE float widen(unsigned short bits) { return (float)bitCast<_Float16>(bits); }
};

AMBI_DEVICE unsigned short fusedBinary16(unsigned short a, unsigned short b, unsigned short c) {
    return bitCast<unsigned short>(__ocml_fma_f16(bitCast<_Float16>(a), bitCast<_Float16>(b), bitCast<_Float16>(c)));
}

/* A shared address is LDS's own. The casts tell the compiler which kind of access to choose. */
using GlobalPointer = __attribute__((address_space(1))) char *;
using LdsPointer = __attribute__((address_space(3))) char *;

AMBI_DEVICE unsigned sharedAddressOf(uintptr_t pointer) { return (unsigned)(uintptr_t)(LdsPointer)(char *)pointer; }
AMBI_DEVICE void *sharedPointerTo(unsigned address) { return (char *)(LdsPointer)(uintptr_t)address; }
AMBI_DEVICE void *globalPointerTo(uintptr_t address) { return (char *)(GlobalPointer)address; }

constexpr bool hasWarpScratch = false; /* LDS is the program's */
template <class T> __device__ T &warpScratch();

AMBI_DEVICE void letOthersRun() {} /* waves take turns by themselves */

/* From the constant 100 MHz counter. */
AMBI_DEVICE unsigned long long globalNanoseconds() {
    constexpr unsigned long long nanosecondsPerTick = 10;
#if defined(__GFX11__) || defined(__GFX12__)
    constexpr unsigned getRealTime = 0x83;
    return nanosecondsPerTick * __builtin_amdgcn_s_sendmsg_rtnl(getRealTime);
#else
    return nanosecondsPerTick * __builtin_amdgcn_s_memrealtime();
#endif
}

} // namespace ambi::ptx
