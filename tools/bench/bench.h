/* The benchmarks. Each appends to `results`, prints a table unless JSON is wanted, and says if all was right. */
#pragma once

#include <jansson.h>

#include "options.h"

bool benchGemm(const Options *options, json_t *results);
bool benchMemory(const Options *options, json_t *results);
bool benchOverhead(const Options *options, json_t *results);

/* False, with a message, if gnuplot or the file fails; an existing file is then left as it was. */
bool plotGemm(const json_t *results, const char *device, const char *path);

/* Rows are printed from their JSON, so the two forms cannot disagree. */
void printGemmHeading(const char *peer);
void printGemmRow(const json_t *result);
void printGemmMeans(const json_t *results);

const char *textOf(const json_t *result, const char *key);
double numberOf(const json_t *result, const char *key);   /* NaN if absent */
bool sameGroup(const json_t *first, const json_t *other); /* of one type and layout; `other` may be NULL */
