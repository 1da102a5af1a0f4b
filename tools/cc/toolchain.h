/* The back end that this ambicc drives, as CMake found it. Lists end with NULL. Once installed, the paths
 * of ambi's own files start with $PREFIX. */
#pragma once

#include "source/unsupported.h"
#include "words.h"

typedef struct {
    const char *backend, *version;
    const char *sdk; /* such as "CUDA 13.0" */
    Vendor vendor;
    const char *prefixFromProgram; /* such as ".." */
    const char *hostC, *hostCxx;
    const char *const *kernelCompiler; /* with the options that it always needs */
    const char *const *archs, *const *knownArchs;
    const char *const *options;        /* ambi's include folders and definitions */
    const char *const *dialectOptions; /* those that every dialect adds */
    const char *const *cudaOptions, *const *hipOptions;
    const char *const *ccclFolder; /* one path */
    const char *const *sdkIncludes;
    const char *objcopy;
    const char *const *checkOptions, *const *checkLibraries; /* the second is empty without the checker */
    const char *const *kernelLibraries;                      /* each is linked if it has been built */
    const char *const *sharedRuntime;                        /* its path, if the CPU's runtime is otherwise static */
    const char *const *gccPlugin;                            /* its path, if it was built */
    const char *const *libraries;
} Toolchain;

extern const Toolchain toolchain;

/* Whether it is clang that compiles kernels. */
bool isClang(void);

/* A word of the toolchain's, or a list of them, with the prefix that ambicc is now in. */
const char *located(const char *word);
void addLocated(Words *words, const char *const *list);
/* Appends ambi's libraries, and the SDK's. */
void addLibraries(Words *command);
/* The -D option that tells run-time compilation which program to start. */
const char *defineRtcCompiler(const char *path);
/* The path of one of ambi's programs, beside the running one. */
const char *siblingProgram(const char *name);
