/* Turns preprocessed kernel source into C++ for the CPU back end; its rewritten.h and paths.h show the forms. Every
 * token keeps its line. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    bool forChecker;
    bool isRelocatable; /* other files may use its device variables */
    bool lockstep;      /* at every access to shared memory, and not only at volatile ones */
} RewriteOptions;

/* The caller frees the result, or if that is NULL, *error. */
GString *rewriteForCpu(const char *text, size_t bytes, RewriteOptions options, char **error);
