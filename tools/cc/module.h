/* Device code alone, for -ptx, -cubin, -fatbin and --genco: a module that the driver API loads. */
#pragma once

#include "steps.h"

/* The path of a file's module where no option gives it. */
const char *moduleName(const Options *options, const char *source);
void writeModule(const Job *job);
