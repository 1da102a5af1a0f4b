/* Compiles kernel source for the CPU. One pass, the device's, serves the host too, unless the file can tell them apart.
 * Then each has its own, and the two objects are joined. */
#pragma once

#include "steps.h"

typedef struct {
    const Step *textSteps; /* from the source to the text that the rewriter takes */
    Words *(*compiler)(const Options *options);
} Passes;

void compilePasses(const Passes *passes, const Job *job, const char *output);
