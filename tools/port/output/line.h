/* Messages that hold users' text. */
#pragma once

#include <glib.h>
#include <stdio.h>

/* With control characters escaped, so that users' text cannot start a line or move the cursor. */
void printLine(FILE *to, const char *format, ...) G_GNUC_PRINTF(2, 3);
