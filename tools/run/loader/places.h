/* Words for a place in a code object. The caller frees each result. */
#pragma once

#include "code_object.h"

char *demangle(const char *name);

/* The function and the offset in it, such as "scale(float*)+0x40". */
char *describeOffset(const CodeObject *object, uint64_t offset);

/* "file:line", then ", inlined at file:line" for each call around it. NULL if the code was compiled without -g. */
char *describeSource(const CodeObject *object, uint64_t offset);
