/* Under clang, gives kernels a GPU's casts from floating point to integers, as backend/cpu/gcc_plugin.cpp does under
 * gcc. clang's own saturate at the type's width, where a GPU's do at 32 bits, and they change the host's casts too. */
#pragma once

#include <glib.h>

/* Takes the text of unoptimised LLVM IR, compiled with -fno-strict-float-cast-overflow. */
GString *withGpuCasts(const GString *module);
