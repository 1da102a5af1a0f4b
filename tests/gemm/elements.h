/* The element types on the host, written apart from ambi's own conversions. */
#pragma once

#include <stdbool.h>

#include <ambi/gemm.h>

bool isInteger(ambiDataType type);
size_t bytesOf(ambiDataType type);
double epsilonOf(ambiDataType type);
double roundTo(ambiDataType type, double value);

/* `value` is one that the type holds. */
void storeElement(void *values, ambiDataType type, size_t index, double value);
double loadElement(const void *values, ambiDataType type, size_t index);
