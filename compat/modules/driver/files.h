/* Reading a module, or the compiler's messages. */
#pragma once

#include <stddef.h>

/* The caller frees the text, which ends with a zero that `bytes` does not count. NULL leaves the cause in errno. */
char *ambiReadWholeFile(const char *path, size_t *bytes);
