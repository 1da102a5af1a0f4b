/* nvcc takes `<< <` and `>> >` for a launch's brackets, and tells them from a template's. clang needs them whole,
 * and apart from their neighbours, and needs a type before a braced list between them. */
#pragma once

#include <glib.h>

/* The raw source as clang needs it, with the same lines; or NULL if it is so already. The caller frees it. */
GString *respaceChevrons(const char *text, size_t bytes);
