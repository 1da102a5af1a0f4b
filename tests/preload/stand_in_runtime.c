/* The stand-in for libcudart, which also holds what the three libraries share. */
#include "stand_in.h"

static _Thread_local Status lastError;

StandIn *standIn(void) {
    static _Thread_local StandIn state;
    return &state;
}

Status cudaMalloc(void **memory, size_t bytes) {
    (void)bytes;
    *memory = standIn();
    if (++standIn()->allocations > standIn()->refusedAllocations) return 0;
    return lastError = ERROR_MEMORY_ALLOCATION;
}

Status cudaGetLastError(void) {
    const Status error = lastError;
    lastError = 0;
    return error;
}
