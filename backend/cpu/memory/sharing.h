/* Allocations that processes share. */
#pragma once

#include <stdbool.h>

#include "runtime/shared_files.h"

/* Moves a device allocation into a file, unless it is in one already. */
ambiError_t ambiExportAllocation(const char *call, ambiSharedFile *shared, void *pointer);
/* `handle` is the bytes of another process's ambiSharedFile. The result is a mapping. */
ambiError_t ambiImportAllocation(const char *call, void **pointer, const void *handle, bool isFromPool);
bool ambiIsImportFromPool(const void *pointer);
