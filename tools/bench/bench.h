/* The benchmarks. Each appends to `results`, prints a table unless JSON is wanted, and says if all was right. */
#pragma once

#include <jansson.h>

#include "options.h"

bool benchGemm(const Options *options, json_t *results);
bool tuneGemm(const Options *options, json_t *results);
bool benchMemory(const Options *options, json_t *results);
bool benchOverhead(const Options *options, json_t *results);

/* False, with a message, if gnuplot or the file fails; an existing file is then left as it was. */
bool plotGemm(const json_t *results, const char *device, const char *path);

/* Rows are printed from their JSON, so the two forms cannot disagree. */
void printGemmHeading(const char *peer);
void printGemmRow(const json_t *result);

/* A mean and the worst shape for each file of shapes, and for each type and layout of the other results. */
json_t *summariseGemm(const json_t *results);
void printGemmSummary(const json_t *summary);

const char *textOf(const json_t *result, const char *key);
double numberOf(const json_t *result, const char *key);                     /* NaN if absent */
bool sameMember(const json_t *first, const json_t *other, const char *key); /* false if `other` is NULL */
