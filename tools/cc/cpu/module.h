/* The CPU's modules: shared libraries that take the runtime from the program that loads them. */
#pragma once

#include "steps.h"

void compileCpuModule(const Job *job, const char *output);
