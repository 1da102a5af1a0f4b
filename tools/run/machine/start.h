/* What a kernel finds when it starts, as LLVM's "User Guide for AMDGPU Backend" lays it down: its arguments, the
 * dispatch packet, and each wave's first registers. */
#pragma once

#include "wave.h"

static inline int waveSizeOf(const Kernel *kernel) {
    enum { WAVE32 = 1 << 10 };
    return kernel->descriptor.properties & WAVE32 ? 32 : 64;
}

static inline bool hasDynamicStack(const Kernel *kernel) {
    enum { DYNAMIC_STACK = 1 << 11 };
    return kernel->descriptor.properties & DYNAMIC_STACK;
}

static inline bool isHidden(const Argument *argument) { return g_str_has_prefix(argument->kind, "hidden_"); }

/* Makes the kernarg segment from the program's own arguments, which lie at its start, and the packet and the queue. */
void prepareArguments(Dispatch *dispatch, const void *arguments, size_t bytes, bool cooperative);
void releaseArguments(Dispatch *dispatch);

void setStartingState(Wave *wave);
