/* The findings and the summary for each back end, in each format. */
#pragma once

#include <stdio.h>

#include "port/rules/findings.h"

typedef enum { FORMAT_TEXT, FORMAT_JSON, FORMAT_SARIF } Format;

/* Returns the number of findings. */
size_t printReport(const Tree *tree, Format format, FILE *to);
