/* Pools on the CPU keep accounts, and no memory: the heap is the cache. */
#pragma once

#include <ambi/runtime.h>

ambiError_t ambiTakeFromPool(const char *call, ambiMemPool_t pool, size_t bytes);
/* The pool may have been destroyed. */
void ambiReturnToPool(ambiMemPool_t pool, size_t bytes);
