/* Folders that pose as an installed CUDA and an installed ROCm, for build systems that look for one.
 *
 *     bin/       nvcc, or hipcc and hipconfig: scripts that run this ambicc
 *     include/   the dialect's headers, for the host's compiler with no other option
 *     lib/       libcudart.so and its kin as linker scripts for ambi's libraries, and CMake's packages
 *
 * On the vendor's own back end, links to its SDK's headers and other libraries fill the rest. The folders name this
 * ambi by whole paths, so they are written on demand, under the user's state folder, and never installed. */
#pragma once

#include "options.h"

/* What every compilation through the toolkit adds. */
typedef struct {
    bool check, lockstep;
    int waveSize; /* 0 for the build's */
} ToolkitOptions;

/* Writes the folder for a dialect, or brings it up to date, and returns its path. */
const char *writeToolkit(Dialect dialect, ToolkitOptions options);

/* Such as "12.0". */
const char *toolkitVersion(Dialect dialect);
/* What a link by the host's compiler needs besides the toolkit's libraries. */
Words *toolkitLinkOptions(void);

/* Whether the path is such a folder, or lies within two levels of one. */
bool isInToolkit(const char *path);
/* Whether the path is one of the libraries there that stand for what ambicc links anyway. */
bool isToolkitRuntime(const char *path);
/* Takes the toolkits out of this process's environment, so that the real compilers find their own SDK. */
void leaveToolkits(void);
