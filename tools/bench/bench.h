/* The benchmarks. Each appends to `results`, prints a table unless JSON is wanted, and says if all was right. */
#pragma once

#include <jansson.h>

#include "options.h"

bool benchGemm(const Options *options, json_t *results);
bool benchOverhead(const Options *options, json_t *results);

/* Rows are printed from their JSON, so the two forms cannot disagree. */
void printGemmHeading(const char *peer);
void printGemmRow(const json_t *result);
void printGemmMeans(const json_t *results);
