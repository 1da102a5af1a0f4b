/* The note in which a code object describes its kernels, in MessagePack. */
#pragma once

#include "code_object.h"

/* Appends a Kernel for each, with its names, arguments and limits. */
bool readMetadata(const char *note, size_t bytes, GPtrArray *kernels, GError **error);
void freeKernel(void *kernel);
