/* A command line written for nvcc, hipcc or gcc, sorted by what each part is for. */
#pragma once

#include "process.h"

typedef enum { DIALECT_NONE, DIALECT_AMBI, DIALECT_CUDA, DIALECT_HIP } Dialect;
typedef enum { LANGUAGE_LINKED, LANGUAGE_C, LANGUAGE_CXX, LANGUAGE_CUDA, LANGUAGE_HIP } Language;
typedef enum { GOAL_PROGRAM, GOAL_OBJECT, GOAL_PREPROCESSED, GOAL_DEVICE_LINK, GOAL_ARCHIVE } Goal;

/* A file, or an option whose place among the files matters to the linker. */
typedef struct {
    const char *text;
    Language language;
} Input;

typedef struct {
    Goal goal;
    const char *output, *hostCompiler;
    const char *cStandard, *cxxStandard, *optimisation;
    Dialect dialect; /* DIALECT_NONE to find each file's own */
    int waveSize;    /* 0 for the build's */
    bool check, deviceLambdas, nativeWave, relocatable, fastMath, debugDevice, perThreadStream;
    GArray *inputs;
    Words *includeFolders;
    Words *preprocessor; /* as gcc takes them */
    Words *dependencies; /* -M and its kin */
    Words *host;         /* for the host's compiler, and its linker */
    Words *vendor;       /* for this back end's kernel compiler */
    Words *archs;        /* likewise */
} Options;

Options readOptions(int count, char **arguments);
