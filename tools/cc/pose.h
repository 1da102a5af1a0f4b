/* The answers by which a build system takes ambicc for nvcc, or for ROCm's clang. CMake reads them from the verbose
 * output of its own probes, and from the macros with which it finds its probe compiled. */
#pragma once

#include "options.h"

/* Answers a command that only asks about the compiler, and returns true. */
bool answerProbe(const Options *options);

/* Adds what those of CMake's probes need that are compiled as any other file. */
void prepareProbe(const Options *options);
