/* Writes rows of a result that TMA cannot take, since they do not start or end on 16-byte boundaries. The L2 cache is
 * slow to take part of a sector, so each row goes as one long run, cut where the result's own boundaries are.
 *
 * A tray holds a run of 512 bytes of each of 8 rows. Their units of 16 bytes are swizzled by the row's number. */
#pragma once

#include "pipeline.h"

namespace ambi::hopper {

constexpr int trayRows = 8, runBytes = AMBI_HOPPER_TRAY_BYTES / trayRows, unitBytes = AMBI_WIDE_ACCESS;
static_assert(runBytes == warpThreads * unitBytes, "a lane writes one unit of a run");

AMBI_DEVICE char *placeInRuns(char *tray, int row, int byte) {
    return tray + row * runBytes + (byte ^ row * unitBytes);
}

/* The unit that starts an even number of bytes into the first of two. */
AMBI_DEVICE uint4 unitAt(int offset, uint4 first, uint4 second) {
    unsigned words[] = {first.x, first.y, first.z, first.w, second.x, second.y, second.z, second.w};
    AMBI_UNROLL
    for (int i = 0; i < 6; i++) words[i] = offset & 8 ? words[i + 2] : words[i];
    AMBI_UNROLL
    for (int i = 0; i < 5; i++) words[i] = offset & 4 ? words[i + 1] : words[i];
    const auto wordAt = [&](int i) { return __funnelshift_r(words[i], words[i + 1], 8 * offset); };
    return make_uint4(wordAt(0), wordAt(1), wordAt(2), wordAt(3));
}

/* Half the warp also writes what lies before the first whole unit and after the last, two bytes for each lane. */
AMBI_DEVICE void sendRun(char *to, char *tray, int row, int bytes, int lane) {
    constexpr int lanesOfEnd = unitBytes / sizeof(uint16_t);
    const int head = min((int)(-(uintptr_t)to % unitBytes), bytes), units = (bytes - head) / unitBytes;
    const auto unit = [&](int number) {
        return *reinterpret_cast<const uint4 *>(placeInRuns(tray, row, number % warpThreads * unitBytes));
    };
    const uint4 own = unitAt(head, unit(lane), unit(lane + 1));
    if (lane < units) reinterpret_cast<uint4 *>(to + head)[lane] = own;

    const bool isOfHead = lane < lanesOfEnd;
    const int byte = (isOfHead ? 0 : head + (units - 1) * unitBytes) + lane * (int)sizeof(uint16_t);
    const uint16_t end = *reinterpret_cast<const uint16_t *>(placeInRuns(tray, row, byte % runBytes));
    if (byte < (isOfHead ? head : bytes)) *reinterpret_cast<uint16_t *>(to + byte) = end;
    ambiSyncWave(); /* so that the compiler still knows the warp to be whole */
}

} // namespace ambi::hopper
