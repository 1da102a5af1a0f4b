/* Pools on the CPU keep accounts, and no memory: the heap is the cache. */
#pragma once

#include <stdbool.h>

#include <ambi/runtime.h>

typedef struct {
    uint64_t identity; /* among all processes' pools; 0 if it cannot be shared */
    bool isImported;
} ambiPoolSharing;

ambiError_t ambiSharingOfPool(const char *call, ambiPoolSharing *sharing, ambiMemPool_t pool);
/* Makes a pool that stands for another process's. */
ambiError_t ambiImportPool(const char *call, ambiMemPool_t *pool, uint64_t identity);
/* The one that keeps account of what a device's graphs allocate. */
ambiError_t ambiPoolOfGraphs(const char *call, ambiMemPool_t *pool, int device);

ambiError_t ambiTakeFromPool(const char *call, ambiMemPool_t pool, size_t bytes);
/* The pool may have been destroyed. */
void ambiReturnToPool(ambiMemPool_t pool, size_t bytes);
