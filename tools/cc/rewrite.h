/* Turns preprocessed kernel source into C++ for the CPU back end; its rewritten.h shows the forms. Every token
 * keeps its line. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* The caller frees the result, or if that is NULL, *error. */
GString *rewriteForCpu(const char *text, size_t bytes, bool forChecker, char **error);
