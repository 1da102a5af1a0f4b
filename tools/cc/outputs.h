/* The names of the files that ambicc writes, and the check that none of them is a file that it reads. */
#pragma once

#include "options.h"

const char *withExtension(const char *path, const char *extension);

/* What -o names; else `name` in the folder that -odir names, or in the current one. */
const char *outputNamed(const Options *options, const char *name);
/* The file that a command which links writes. */
const char *linkedOutput(const Options *options);
/* The file of dependencies that comes with `target`, or NULL. */
const char *dependencyOutput(const Options *options, const char *target);

/* Ends ambicc if `output`, which may be NULL, is one of the files by any name or link. */
void refuseOverwriting(const char *output, const Words *files);
/* Also for any file named as source is: `-o main.cu other.cu` has only forgotten the output's name. */
void refuseOverwritingSource(const char *output, const Words *files);
