/* What lowered PTX needs from the CPU back end. */
#pragma once

#include <ambi/portable/narrow_formats.h>

namespace ambi::ptx {

using Binary16 = SoftwareHalf;

AMBI_DEVICE unsigned short fusedBinary16(unsigned short a, unsigned short b, unsigned short c) {
    double high = (double)Binary16::widen(a) * Binary16::widen(b), low = Binary16::widen(c); /* the product is exact */
    addExactly(high, low);
    return Binary16::narrow(roundToOdd(high, low));
}

/* The checker keeps shared arrays too far apart for 32 bits, each in the middle of an aligned window of its own. A
 * shared address is then the window's number in this host thread's list, and the offset in it. */
constexpr int windowBits = 20;
constexpr unsigned mostWindows = 1024;

struct Windows {
    uintptr_t starts[mostWindows];
    unsigned count;
};

#define AMBI_UNWATCHED __attribute__((noinline, no_sanitize("thread"))) inline

AMBI_UNWATCHED Windows &windowsOfThread() {
    static thread_local Windows windows;
    return windows;
}

AMBI_UNWATCHED unsigned addressInWindows(uintptr_t pointer) {
    Windows &windows = windowsOfThread();
    const uintptr_t start = pointer >> windowBits << windowBits;
    unsigned number = 0;
    while (number < windows.count && windows.starts[number] != start) number++;
    if (number == mostWindows) ambiCpuTrap();
    if (number == windows.count) windows.starts[windows.count++] = start;
    return number << windowBits | (unsigned)(pointer - start);
}

AMBI_UNWATCHED uintptr_t pointerInWindows(unsigned address) {
    const Windows &windows = windowsOfThread();
    const unsigned number = address >> windowBits, offset = address - (number << windowBits);
    return number < windows.count ? windows.starts[number] + offset : 0;
}

#undef AMBI_UNWATCHED

/* Without the checker, a host thread's shared arrays all follow its dynamic shared memory, within 256 MiB. */
AMBI_DEVICE unsigned sharedAddressOf(uintptr_t pointer) {
    return AMBI_CHECKING ? addressInWindows(pointer) : (unsigned)(pointer - (uintptr_t)dynamicShared());
}

/* NOLINTBEGIN(performance-no-int-to-ptr): PTX holds addresses in integer registers */
AMBI_DEVICE void *sharedPointerTo(unsigned address) {
    return (void *)(AMBI_CHECKING ? pointerInWindows(address) : (uintptr_t)dynamicShared() + address);
}
AMBI_DEVICE void *globalPointerTo(uintptr_t address) { return (void *)address; }
/* NOLINTEND(performance-no-int-to-ptr) */

/* Room in which a warp's lanes can leave each other values, which is far quicker than shuffling each. The checker would
 * take the waits around it for barriers. */
constexpr bool hasWarpScratch = !AMBI_CHECKING;

template <class T> AMBI_DEVICE T &warpScratch() {
    constexpr int lanes = 32;
    static thread_local T ofWarps[AMBI_MAX_BLOCK_THREADS / lanes];
    return ofWarps[ambiThreadRank() / lanes];
}

/* Before an access by which a thread may be waiting for another. */
AMBI_DEVICE void letOthersRun() { poll(); }

AMBI_DEVICE unsigned long long globalNanoseconds() { return ambiCpuKernelClock(); }

} // namespace ambi::ptx
