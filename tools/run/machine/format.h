/* Formats what a kernel's printf sends: the format string, and then each argument in 8 bytes. A string is sent whole,
 * and padded like the format to a multiple of 8 bytes. The bytes are not trusted. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* False if the arguments run out, or a conversion is not one of C's; `text` then has all that came before. */
bool formatMessage(GString *text, const char *message, size_t bytes);
