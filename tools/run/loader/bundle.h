/* Finds one target's code in what a HIP program carries: clang's offload bundle, compressed or not, or a bare code
 * object. The bytes are not trusted. */
#pragma once

#include <glib.h>

#include "targets.h"

enum { MAX_CODE_BYTES = 1 << 30 }; /* of a code object, of its image in memory, and of an unpacked bundle */

#define LOAD_ERROR g_quark_from_static_string("ambi-run")
enum { LOAD_DAMAGED, LOAD_WRONG_TARGET };

/* Sets the error to LOAD_DAMAGED, and returns false. */
bool refuseCode(GError **error, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* `readable` may exceed the bundle's size, which HIP's calls do not give. Returns a copy of the code object. */
GBytes *extractCode(const void *bundle, size_t readable, const Target *target, GError **error);
