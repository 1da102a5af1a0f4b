/* The findings and the summary for each back end, in each format. */
#pragma once

#include <stdio.h>

#include "findings.h"

typedef enum { FORMAT_TEXT, FORMAT_JSON, FORMAT_SARIF } Format;

/* Returns the number of findings. */
size_t printReport(const Tree *tree, Format format, FILE *to);
/* With control characters escaped, so that users' text cannot start a line or move the cursor. */
void printLine(FILE *to, const char *format, ...) G_GNUC_PRINTF(2, 3);
